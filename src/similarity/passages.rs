//! Finds where in two programs their shared code lies, for a person to read.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::fingerprint::{Feature, LONG_RUN, Prepared, Symbol, long_run};
use crate::model::{Passage, Span};

/// Long passages are paired first, so that a stock phrase cannot take a piece out of one.
const LENGTHS: [usize; 3] = [60, 24, LONG_RUN];

/// How many places in the second program are tried for each in the first. It keeps a table of
/// numbers from taking quadratic time.
const TRIES: usize = 16;

/// A program's symbols in one list, and which of them can still join a passage.
struct Side<'a> {
    program: &'a Prepared<'a>,
    symbols: Vec<Symbol>,
    /// The long run that starts at each symbol, where its section has room for one.
    runs: Vec<Option<Feature>>,
    is_free: Vec<bool>,
}

impl<'a> Side<'a> {
    fn new(program: &'a Prepared, starter: &HashSet<Feature>) -> Self {
        let symbols = program.sections.concat();
        let runs_of = |section: &'a Vec<Symbol>| {
            (0..section.len()).map(|at| section.get(at..at + LONG_RUN).map(long_run))
        };
        let runs: Vec<_> = program.sections.iter().flat_map(runs_of).collect();
        let mut is_free = vec![true; symbols.len()];
        for (at, run) in runs.iter().enumerate() {
            if run.is_some_and(|run| starter.contains(&run)) {
                is_free[at..at + LONG_RUN].fill(false);
            }
        }
        Self { program, symbols, runs, is_free }
    }

    /// The shapes from `start` to the end of its section, or to the first that is taken.
    fn free_shapes(&self, start: usize) -> impl Iterator<Item = u64> {
        let in_section =
            move |&at: &usize| self.runs[start.max((at + 1).saturating_sub(LONG_RUN))].is_some();
        let places = (start..).take_while(in_section);
        places.take_while(|&at| self.is_free[at]).map(|at| self.symbols[at].shape)
    }

    fn spans(&self, places: Range<usize>) -> Vec<Span> {
        let Prepared { lexemes, is_used, .. } = self.program;
        let comments_before = |at: usize| {
            let place = (lexemes.code[at].file, lexemes.code[at].start);
            lexemes.comments.partition_point(|comment| (comment.file, comment.start) < place)
        };
        let adjoin = |a: &Symbol, b: &Symbol| {
            !is_used[a.at..b.at].contains(&false) && comments_before(a.at) == comments_before(b.at)
        };
        let span = |part: &[Symbol]| {
            let (first, last) = (lexemes.code[part[0].at], lexemes.code[part[part.len() - 1].at]);
            Span { file: first.file, bytes: first.start..last.bytes().end }
        };
        self.symbols[places].chunk_by(adjoin).map(span).collect()
    }
}

/// No two passages overlap, and none holds starter code.
pub fn passages(
    programs: [&Prepared; 2],
    starter: &HashSet<Feature>,
    is_common: impl Fn(Feature) -> bool,
) -> Vec<Passage> {
    let [mut left, mut right] = programs.map(|program| Side::new(program, starter));
    let mut starts: HashMap<Feature, VecDeque<usize>> = HashMap::new();
    for (at, run) in right.runs.iter().enumerate() {
        run.inspect(|&run| starts.entry(run).or_default().push_back(at));
    }

    let mut found = Vec::new();
    for shortest in LENGTHS {
        for here in 0..left.symbols.len() {
            let Some(places) = left.runs[here].and_then(|run| starts.get_mut(&run)) else {
                continue;
            };
            while places.pop_front_if(|at| !right.is_free[*at]).is_some() {}
            let length_at = |there| {
                let pairs = left.free_shapes(here).zip(right.free_shapes(there));
                pairs.take_while(|(ours, theirs)| ours == theirs).count()
            };
            // Of equally long ones, `max_by_key` takes the last, and the first is wanted.
            let tried = places.iter().take(TRIES).rev().map(|&there| (there, length_at(there)));
            let longest = tried.max_by_key(|&(_, length)| length);
            let Some((there, length)) = longest.filter(|&(_, length)| length >= shortest) else {
                continue;
            };
            left.is_free[here..here + length].fill(false);
            right.is_free[there..there + length].fill(false);
            let runs = &left.runs[here..=here + length - LONG_RUN];
            let common = runs.iter().flatten().filter(|&&run| is_common(run)).count();
            found.push(Passage {
                spans: [left.spans(here..here + length), right.spans(there..there + length)],
                is_common: common * 3 >= runs.len() * 2,
            });
        }
    }
    found.sort_by_key(|passage| (passage.spans[0][0].file, passage.spans[0][0].bytes.start));
    found
}
