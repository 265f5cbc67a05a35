//! Divides a program into its functions, less the code that plays no part in it.
//!
//! Unused code is both the easiest disguise and the commonest innocent likeness, since many people
//! paste the same helpers into all that they write. Names are matched without regard to scope, which
//! errs towards keeping code.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::lexeme::Lexeme;
use crate::language::Language;
use crate::model::SourceText;
use crate::syntax::{Purpose, TokenKind};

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

pub struct Sections {
    /// For each token of the code, whether it plays a part.
    pub is_used: Vec<bool>,
    /// The places of the tokens to compare, cut wherever a file, function or type starts or ends.
    pub places: Vec<Vec<usize>>,
}

/// A statement that may play no part.
struct Candidate<'s> {
    tokens: Range<usize>,
    /// What it defines or sets. With no name, it does nothing.
    name: Option<&'s str>,
    is_definition: bool,
}

impl Sections {
    pub fn new(language: &Language, files: &[SourceText], code: &[Lexeme], keep: Keep) -> Self {
        let candidates = candidates(language, files, code);
        let mut is_used = used(code, &candidates, keep);
        let used_definitions = |is_used: &[bool]| -> Vec<_> {
            candidates.iter().filter(|it| it.is_definition && is_used[it.tokens.start]).collect()
        };
        // Code that is mostly functions, and calls none of them, is there to be called from outside.
        let is_mostly_unused = is_used.iter().filter(|&&is_used| is_used).count() * 2 < code.len();
        if is_mostly_unused && used_definitions(&is_used).is_empty() {
            is_used = used(code, &candidates, Keep::Functions);
        }

        let definitions = used_definitions(&is_used).into_iter();
        let borders: HashSet<_> =
            definitions.flat_map(|it| [it.tokens.start, it.tokens.end]).collect();
        let needs_no_semicolons = matches!(
            &*language.id,
            "python" | "python2" | "ruby" | "go" | "javascript" | "executable"
        );
        let mut places = vec![Vec::new()];
        for (at, lexeme) in code.iter().enumerate() {
            if borders.contains(&at) || at > 0 && code[at - 1].file != lexeme.file {
                places.push(Vec::new());
            }
            let is_optional = lexeme.is_any(OPTIONAL) || lexeme.text == ";" && needs_no_semicolons;
            if let Some(section) = places.last_mut().filter(|_| is_used[at] && !is_optional) {
                section.push(at);
            }
        }
        Self { is_used, places }
    }
}

fn candidates<'s>(
    language: &Language,
    files: &'s [SourceText],
    code: &[Lexeme],
) -> Vec<Candidate<'s>> {
    let mut found = Vec::new();
    for (file, SourceText { text, .. }) in files.iter().enumerate() {
        let source = language.read(text);
        let place =
            |byte| code.partition_point(|lexeme| (lexeme.file, lexeme.start) < (file, byte));
        for statement in &source.statements {
            let (name, is_definition) = match statement.purpose {
                Purpose::Import | Purpose::Nothing => (None, false),
                // A library calls it.
                Purpose::Defines(at) if source.definitions[at].is_marked("Override") => continue,
                Purpose::Defines(at) => (Some(source.definitions[at].name), true),
                Purpose::Sets(name) => (Some(name), false),
                Purpose::Other => continue,
            };
            let tokens = place(statement.span.bytes.start)..place(statement.span.bytes.end);
            found.extend((!tokens.is_empty()).then_some(Candidate { tokens, name, is_definition }));
        }
    }
    found
}

fn used(code: &[Lexeme], candidates: &[Candidate], keep: Keep) -> Vec<bool> {
    let mut idle = Vec::new();
    let mut definitions: HashMap<&str, Vec<Range<usize>>> = HashMap::new();
    for Candidate { tokens, name, is_definition } in candidates {
        let Some(name) = *name else {
            idle.push(tokens.clone());
            continue;
        };
        let is_kept = match keep {
            // A thread's `run` and Python's `__init__` are called without being named.
            Keep::Names(kept) => {
                *is_definition && (kept.contains(name) || name == "run" || name.starts_with("__"))
            }
            Keep::Functions => *is_definition,
            Keep::All => true,
        };
        if !is_kept {
            definitions.entry(name).or_default().push(tokens.clone());
        }
    }

    let mut mentions: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut entries = Vec::new();
    for (at, lexeme) in code.iter().enumerate().filter(|(_, lexeme)| lexeme.kind == TokenKind::Name)
    {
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
