//! Divides a program into its functions, less the code that plays no part in it.
//!
//! Unused code is both the easiest disguise and the commonest innocent likeness, since many people
//! paste the same helpers into all that they write. Names are matched without regard to scope, which
//! errs towards keeping code.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::lexeme::Lexeme;
use super::purpose::Purpose;
use super::statement::{Statement, Syntax, statements};
use crate::language::Kind;

/// Where a program starts. The class around one is used too.
const ENTRY_POINTS: &[&str] = &["main", "Main", "_tmain", "wmain"];

/// Each round removes what only the last round's removals used.
const ROUNDS: usize = 8;

/// Blocks and modifiers can be added and removed with no change of meaning.
const OPTIONAL: &[&str] = &[
    "{",
    "}",
    "begin",
    "end",
    "public",
    "private",
    "protected",
    "static",
    "final",
    "const",
    "inline",
];

/// Which definitions count as used whether or not the program uses them.
#[derive(Clone, Copy)]
pub enum Keep<'a> {
    /// The functions and types of these names.
    Names(&'a HashSet<String>),
    Functions,
    All,
}

pub struct Outline {
    /// For each token of the code, whether it plays a part.
    pub is_used: Vec<bool>,
    /// The places of the tokens to compare, cut wherever a file, function or type starts or ends.
    pub sections: Vec<Vec<usize>>,
}

impl Outline {
    pub fn new(code: &[Lexeme], syntax: Syntax, keep: Keep) -> Self {
        let with_purpose = |statement: Statement| {
            (Purpose::of(&code[statement.head], statement.has_block), statement.whole)
        };
        let statements: Vec<_> = statements(code, syntax).into_iter().map(with_purpose).collect();
        let mut is_used = used(code, &statements, keep);
        if is_library(&statements, &is_used) {
            is_used = used(code, &statements, Keep::Functions);
        }

        let mut is_border = vec![false; code.len() + 1];
        for (purpose, whole) in &statements {
            if matches!(purpose, Purpose::Defines(_)) && is_used[whole.start] {
                (is_border[whole.start], is_border[whole.end]) = (true, true);
            }
        }
        let mut sections = vec![Vec::new()];
        for (at, lexeme) in code.iter().enumerate() {
            if is_border[at] || at > 0 && code[at - 1].file != lexeme.file {
                sections.push(Vec::new());
            }
            let is_optional = lexeme.is_any(OPTIONAL)
                || lexeme.text == ";" && syntax != Syntax::SemicolonsAndBraces;
            if let Some(section) = sections.last_mut().filter(|_| is_used[at] && !is_optional) {
                section.push(at);
            }
        }
        Self { is_used, sections }
    }
}

/// Code that is mostly functions, and calls none of them, is there to be called from outside.
fn is_library(statements: &[(Purpose, Range<usize>)], is_used: &[bool]) -> bool {
    let is_used_function = |(purpose, whole): &(Purpose, Range<usize>)| {
        matches!(purpose, Purpose::Defines(_)) && is_used[whole.start]
    };
    let used = is_used.iter().filter(|&&is_used| is_used).count();
    used * 2 < is_used.len() && !statements.iter().any(is_used_function)
}

fn used(code: &[Lexeme], statements: &[(Purpose, Range<usize>)], keep: Keep) -> Vec<bool> {
    let mut idle = Vec::new();
    let mut definitions: HashMap<&str, Vec<Range<usize>>> = HashMap::new();
    for (purpose, whole) in statements {
        match (*purpose, keep) {
            (Purpose::Import | Purpose::Nothing, _) => idle.push(whole.clone()),
            (Purpose::Defines(name), Keep::Names(kept)) if kept.contains(name) => {}
            // A thread's `run` and Python's `__init__` are called without being named.
            (Purpose::Defines(name), _) if name == "run" || name.starts_with("__") => {}
            (Purpose::Defines(_), Keep::Functions) | (_, Keep::All) => {}
            (Purpose::Defines(name) | Purpose::Sets(name), _) => {
                definitions.entry(name).or_default().push(whole.clone());
            }
            (Purpose::Other, _) => {}
        }
    }

    let mut mentions: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut entries = Vec::new();
    for (at, lexeme) in code.iter().enumerate().filter(|(_, lexeme)| lexeme.kind == Kind::Name) {
        mentions.entry(lexeme.text).or_default().push(at);
        entries.extend(lexeme.is_any(ENTRY_POINTS).then_some(at));
    }
    let holds_entry = |range: &Range<usize>| {
        let next = entries.get(entries.partition_point(|&at| at < range.start));
        next.is_some_and(|at| range.contains(at))
    };
    let mut candidates: Vec<_> = definitions
        .into_iter()
        .filter(|(_, ranges)| !ranges.iter().any(holds_entry))
        .filter_map(|(name, ranges)| Some((mentions.remove(name)?, merged(ranges))))
        .collect();

    let mut is_used = vec![true; code.len()];
    for _ in 0..ROUNDS {
        for range in merged(std::mem::take(&mut idle)) {
            is_used[range].fill(false);
        }
        candidates.retain(|(mentions, ranges)| {
            let is_needed = mentions.iter().any(|&at| is_used[at] && !covers(ranges, at));
            if !is_needed {
                idle.extend_from_slice(ranges);
            }
            is_needed
        });
    }
    is_used
}

/// The same places, as ranges in order that do not overlap.
fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let overlaps = next.start <= last.end;
        if overlaps {
            last.end = last.end.max(next.end);
        }
        overlaps
    });
    ranges
}

fn covers(merged: &[Range<usize>], at: usize) -> bool {
    let next = merged.get(merged.partition_point(|range| range.end <= at));
    next.is_some_and(|range| range.contains(&at))
}
