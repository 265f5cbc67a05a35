//! What the judge knows of one program, laid out for a marker. Hidden cases are shown too.

use std::sync::LazyLock;

use askama::Template;
use regex::Regex;
use similar::{ChangeTag, TextDiff};

use super::listing::Piece;
use crate::model::text::{head, points};
use crate::model::{CaseResult, Comparison, Counterexample, ProblemResult, Results, SimilarPair};
use crate::store::digest;

/// How much of an input or an output is shown.
const MOST_LINES: usize = 40;
const MOST_CHARS: usize = 2000;

#[derive(Template)]
#[template(path = "mark/evidence.html")]
pub struct Evidence<'r> {
    result: &'r ProblemResult,
    examples: Vec<Example<'r>>,
    groups: Vec<&'r [CaseResult]>,
}

/// A failing input, with the words marked in which the output and the answer differ.
struct Example<'r> {
    of: &'r Counterexample,
    input: String,
    expected: Vec<Piece>,
    actual: Vec<Piece>,
}

#[derive(Template)]
#[template(path = "mark/trial.html")]
struct Trial<'r> {
    evidence: Evidence<'r>,
    changes: &'r str,
    /// Of the tests' points. `None` where the copy got no grade.
    share: Option<f64>,
}

impl<'r> Evidence<'r> {
    pub fn new(result: &'r ProblemResult) -> Self {
        let examples = result.counterexample.iter().chain(&result.other_counterexamples);
        let groups = result.cases.chunk_by(|a, b| a.group == b.group).collect();
        Self { result, examples: examples.map(Example::new).collect(), groups }
    }

    fn passed(cases: &[CaseResult]) -> usize {
        cases.iter().filter(|case| case.passed).count()
    }
}

impl<'r> Example<'r> {
    fn new(of: &'r Counterexample) -> Self {
        let [input, expected, actual] =
            [&of.input, &of.expected, &of.actual].map(|text| head(text, MOST_LINES, MOST_CHARS));
        let (expected, actual) = (words(&expected), words(&actual));
        let diff = TextDiff::from_slices(&expected, &actual);
        let without = |other: ChangeTag| {
            let changes = diff.iter_all_changes().filter(|change| change.tag() != other);
            let class = |tag| if tag == ChangeTag::Equal { "" } else { "differs" };
            changes.map(|own| Piece { class: class(own.tag()), text: own.value().into() }).collect()
        };
        Self { of, input, expected: without(ChangeTag::Insert), actual: without(ChangeTag::Delete) }
    }
}

/// Each run of letters and digits, and each other character.
fn words(text: &str) -> Vec<&str> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+|\W").expect("valid"));
    WORD.find_iter(text).map(|found| found.as_str()).collect()
}

/// How a corrected copy did, with the form that counts it.
pub fn trial(result: &ProblemResult, changes: &str) -> askama::Result<String> {
    let share = result.score.map(|score| (score / result.max_score).min(1.0));
    Trial { evidence: Evidence::new(result), changes, share }.render()
}

pub fn flagged_pairs(results: &Results) -> impl Iterator<Item = (&Comparison, &SimilarPair)> {
    let comparisons = results.insights.similarity.comparisons.iter();
    let pairs = comparisons.flat_map(|all| all.pairs.iter().map(move |pair| (all, pair)));
    pairs.filter(|(_, pair)| pair.is_flagged)
}

pub fn pair_key(comparison: &Comparison, pair: &SimilarPair) -> String {
    digest(&(&comparison.problem, &pair.students)).to_hex()[..16].into()
}

/// "62.5", or a dash where there is no grade.
pub fn score_text(score: Option<f64>) -> String {
    score.map_or("–".into(), points)
}
