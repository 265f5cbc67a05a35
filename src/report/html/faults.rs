//! What went wrong in one program: its line, its failing inputs and its fix.

use std::fmt::Display;

use askama::Template;

use super::highlight;
use crate::model::{CaseResult, Detail, ExamSummary, ProblemResult};
use crate::report::problem_view::ProblemView;
use crate::report::{Disclosure, wording};

#[derive(Template)]
#[template(path = "faults.html")]
pub struct Faults<'a> {
    view: ProblemView<'a>,
    reader: Reader,
}

#[derive(Clone, Copy)]
pub enum Reader {
    Instructor,
    Student(Disclosure),
}

/// For a marker, who may see hidden cases.
pub fn faults<'a>(exam: &'a ExamSummary, result: &'a ProblemResult) -> Option<impl Display> {
    Faults::of(ProblemView { exam, result }, Reader::Instructor)
}

impl Reader {
    pub fn is_instructor(self) -> bool {
        matches!(self, Self::Instructor)
    }
}

impl<'a> Faults<'a> {
    /// `None` where there is nothing to tell.
    pub fn of(view: ProblemView<'a>, reader: Reader) -> Option<Self> {
        let is_explained = view.result.diagnosis.is_some() || view.result.fix.is_some();
        (view.has_faults() || is_explained).then_some(Self { view, reader })
    }

    fn reveals_hidden_cases(&self) -> bool {
        matches!(self.reader, Reader::Student(Disclosure { hidden_cases: true, .. }))
    }

    /// Even a hidden case's name can say what is in it.
    fn case_title(&self, case: &CaseResult) -> String {
        match self.reader.is_instructor() || self.reveals_hidden_cases() {
            _ if case.is_sample() => format!("The public case {}", case.name),
            _ if !case.is_hidden() => format!("The test {}", case.name),
            true => format!("The hidden case {}", case.name),
            false => "A hidden case".into(),
        }
    }
}
