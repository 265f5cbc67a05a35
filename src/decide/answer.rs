//! One student's answer to one problem, and the facts about it that a decision rests on.

use serde::{Deserialize, Serialize};

use crate::model::{ProblemResult, Student};
use crate::store::digest;

#[derive(Clone, Copy)]
pub struct Answer<'r> {
    pub student: &'r Student,
    pub result: &'r ProblemResult,
}

/// What its marker saw when a decision was made. A fact that is left out never counts as changed.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    /// Of the student's files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// Of those among them that were graded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// The share of their points that the tests gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tests: Option<f64>,
    /// The problem's points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_of: Option<f64>,
}

impl Seen {
    /// For what holds whatever becomes of the answer.
    pub fn nothing(_: &ProblemResult) -> Self {
        Self::default()
    }

    /// For a choice of file, which decides what the program is.
    pub fn hand_in(result: &ProblemResult) -> Self {
        Self { fingerprint: Some(result.fingerprint.clone()), ..Self::default() }
    }

    /// For what is said of the code.
    pub fn code(result: &ProblemResult) -> Self {
        Self { program: Some(program(result)), ..Self::hand_in(result) }
    }

    /// For what takes the place of the tests' score.
    pub fn score(result: &ProblemResult) -> Self {
        Self {
            tests: Some(result.tests_share),
            out_of: Some(result.max_score),
            ..Self::code(result)
        }
    }

    /// Whether a score was set for certain files, with no word of what their tests gave.
    pub fn is_partial(&self) -> bool {
        self.fingerprint.is_some() && self.tests.is_none()
    }

    pub fn has_other_files_than(&self, result: &ProblemResult) -> bool {
        self.fingerprint.as_ref().is_some_and(|then| *then != result.fingerprint)
            || self.program.as_ref().is_some_and(|then| *then != program(result))
    }
}

/// Of contents only, as a learning system may rename a file.
fn program(result: &ProblemResult) -> String {
    let files = result.program.iter().flat_map(|program| &program.files);
    digest(&files.map(|file| &file.text).collect::<Vec<_>>()).to_hex()[..8].into()
}
