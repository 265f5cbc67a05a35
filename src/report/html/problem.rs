//! One student's result on one problem, as the report and the feedback page both tell it.

use askama::Template;

use super::faults::{Faults, Reader};
use super::highlight;
use crate::language::Languages;
use crate::model::text::count;
use crate::model::{Detail, ExamSummary, Student, Verdict};
use crate::report::numbered::{NumberedFile, Speaker};
use crate::report::problem_view::{ProblemView, problem_views};
use crate::report::{replay, wording};

/// Later failures of a group get their one-line summary alone, which keeps the report small.
const DIFFS_PER_GROUP: usize = 2;

#[derive(Template)]
#[template(path = "problem.html")]
pub struct ProblemSection<'a> {
    view: ProblemView<'a>,
    student: &'a Student,
    reader: Reader,
    languages: &'a Languages,
}

impl<'a> ProblemSection<'a> {
    /// One for each problem. For a student to read, the results must have been redacted.
    pub fn all(
        exam: &'a ExamSummary,
        student: &'a Student,
        reader: Reader,
        languages: &'a Languages,
    ) -> impl Iterator<Item = Self> {
        problem_views(exam, student).map(move |view| Self { view, student, reader, languages })
    }

    fn faults(&self) -> Option<Faults<'a>> {
        Faults::of(self.view, self.reader)
    }

    /// The graded files or, where none could be chosen, those that a person must look at.
    fn files(&self) -> Vec<NumberedFile<'a>> {
        let result = self.view.result;
        let graded = result.program.iter().flat_map(|program| &program.files);
        let numbered = |file| NumberedFile::new(file, result, self.languages);
        graded.chain(&result.candidate_files).map(numbered).collect()
    }
}
