//! The text of the failed cases that pages show, kept once for the whole class.

use std::collections::{BTreeMap, HashSet};

use crate::case::Case;
use crate::evaluate::PreparedProblem;
use crate::model::{ProblemResult, QuotedCase, text};

const MOST_LINES: usize = 60;
const MOST_CHARS: usize = 3000;

/// Each program's first failures in each group, so that the results stay small.
pub fn quoted_cases<'r>(
    prepared: &PreparedProblem,
    results: impl Iterator<Item = &'r ProblemResult>,
) -> BTreeMap<String, QuotedCase> {
    let shown: HashSet<_> =
        results.flat_map(ProblemResult::leading_failures).map(|case| &case.name).collect();
    let start = |whole: &str| text::head(whole, MOST_LINES, MOST_CHARS).into();
    let quote = |case: &Case| {
        let input = case.input.to_string();
        QuotedCase {
            input: start(&input),
            answer: start(&prepared.problem.question.shown_answer(case)),
            input_lines: input.lines().count(),
            input_chars: input.chars().count(),
        }
    };
    let cases = prepared.suite.cases.iter().filter(|case| shown.contains(&case.name));
    cases.map(|case| (case.name.to_string(), quote(case))).collect()
}
