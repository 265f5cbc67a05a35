//! What the judge knows of one program, laid out for a marker. Hidden cases are shown too.

use askama::Template;

use crate::model::{CaseResult, Detail, ExamSummary, ProblemResult};
use crate::report::html::{self, highlight};
use crate::report::outcome::is_excused;
use crate::report::wording;

#[derive(Template)]
#[template(path = "mark/evidence.html")]
pub struct Evidence<'r> {
    exam: &'r ExamSummary,
    result: &'r ProblemResult,
    groups: Vec<&'r [CaseResult]>,
}

impl<'r> Evidence<'r> {
    pub fn new(exam: &'r ExamSummary, result: &'r ProblemResult) -> Self {
        Self { exam, result, groups: result.cases.chunk_by(|a, b| a.group == b.group).collect() }
    }

    fn passed(cases: &[CaseResult]) -> usize {
        cases.iter().filter(|case| case.passed).count()
    }
}
