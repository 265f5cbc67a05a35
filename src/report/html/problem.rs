//! One student's result on one problem, as the report and the feedback page both tell it.

use askama::Template;

use super::highlight;
use crate::model::text::count;
use crate::model::{CaseResult, Detail, Student, Verdict};
use crate::report::numbered::{NumberedFile, Speaker};
use crate::report::problem_view::ProblemView;
use crate::report::{Disclosure, replay, wording};

/// Later failures of a group get their one-line summary alone, which keeps the report small.
const DIFFS_PER_GROUP: usize = 2;

#[derive(Template)]
#[template(path = "problem.html")]
pub struct ProblemSection<'a> {
    view: ProblemView<'a>,
    student: &'a Student,
    reader: Reader,
}

#[derive(Clone, Copy)]
enum Reader {
    Instructor,
    Student(Disclosure),
}

impl<'a> ProblemSection<'a> {
    pub fn for_instructor(view: &ProblemView<'a>, student: &'a Student) -> Self {
        Self { view: *view, student, reader: Reader::Instructor }
    }

    /// `view` must be of results that have been redacted.
    pub fn for_student(view: &ProblemView<'a>, student: &'a Student, shown: &Disclosure) -> Self {
        Self { view: *view, student, reader: Reader::Student(*shown) }
    }

    fn is_for_instructor(&self) -> bool {
        matches!(self.reader, Reader::Instructor)
    }

    fn reveals_hidden_cases(&self) -> bool {
        matches!(self.reader, Reader::Student(Disclosure { hidden_cases: true, .. }))
    }

    /// Even a hidden case's name can say what is in it.
    fn case_title(&self, case: &CaseResult) -> String {
        match self.is_for_instructor() || self.reveals_hidden_cases() {
            _ if case.is_sample() => format!("The public case {}", case.name),
            _ if !case.is_hidden() => format!("The test {}", case.name),
            true => format!("The hidden case {}", case.name),
            false => "A hidden case".into(),
        }
    }

    /// The graded files or, where none could be chosen, those that a person must look at.
    fn files(&self) -> Vec<NumberedFile<'a>> {
        let result = self.view.result;
        let graded = result.program.iter().flat_map(|program| &program.files);
        graded.chain(&result.candidate_files).map(|file| NumberedFile::new(file, result)).collect()
    }
}
