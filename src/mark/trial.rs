//! Grading a copy of a program with a marker's correction, or with the judge's one-edit fix.

use anyhow::ensure;
use askama::Template;

use super::evidence::Evidence;
use crate::decide::Answer;
use crate::decide::patch::{self, with_plain_line_ends};
use crate::exam::{Copy, Exam};
use crate::grade::earned_share;
use crate::model::{Doubt, ExamSummary, Fix, SourceText};
use crate::report::html::highlight;
use crate::report::wording;

const NO_FIX: &str = "<p>None of the edits that the judge tried makes this program pass every case. \
    To correct it yourself, close this and press t.</p>";

/// A graded program. It borrows nothing, so that other pages are served while its copies run.
pub struct Original {
    exam: ExamSummary,
    student: String,
    problem: String,
    files: Vec<SourceText>,
    fix: Option<Fix>,
}

/// How a copy did, with the form that counts it.
#[derive(Template)]
#[template(path = "mark/trial.html")]
struct Trial<'r> {
    evidence: Evidence<'r>,
    /// As a diff.
    changes: String,
    fix: Option<&'r Fix>,
    /// Of the tests' points. `None` where the copy got no grade.
    share: Option<f64>,
    doubts: &'r [Doubt],
}

impl Original {
    pub fn new(exam: &ExamSummary, Answer { student, result }: Answer) -> Self {
        Self {
            exam: exam.clone(),
            student: student.id.clone(),
            problem: result.problem.clone(),
            files: result.program.iter().flat_map(|program| program.files.clone()).collect(),
            fix: result.fix.clone(),
        }
    }

    /// `texts` has one for each file.
    pub fn try_texts(&self, exam: &Exam, texts: Vec<String>) -> anyhow::Result<String> {
        ensure!(texts.len() == self.files.len(), "a file is missing");
        self.trial(exam, texts, None)
    }

    /// Searches for a fix, unless the grading found one.
    pub fn try_fix(&self, exam: &Exam) -> anyhow::Result<String> {
        let texts = || self.files.iter().map(|file| with_plain_line_ends(&file.text));
        let fix = match self.fix.clone() {
            None => exam.find_fix(&self.exam, self.copy(texts()))?,
            known => known,
        };
        let Some(fix) = fix else { return Ok(NO_FIX.into()) };
        let mut is_found = false;
        let mended = |(file, text): (&SourceText, String)| {
            let line = |(number, line): (usize, &str)| {
                let is_it = file.path == fix.file && number == fix.line && line == fix.before;
                is_found |= is_it;
                format!("{}\n", if is_it { &fix.after } else { line })
            };
            (1..).zip(text.lines()).map(line).collect()
        };
        let texts = self.files.iter().zip(texts()).map(mended).collect();
        ensure!(
            is_found,
            "line {} is not the one that the fix is for; press t to make the edit yourself",
            fix.line
        );
        self.trial(exam, texts, Some(&fix))
    }

    fn copy(&self, texts: impl Iterator<Item = String>) -> Copy {
        let file = |(file, text): (&SourceText, _)| SourceText { path: file.path.clone(), text };
        let files = self.files.iter().zip(texts).map(file).collect();
        Copy { student: self.student.clone(), problem: self.problem.clone(), files }
    }

    fn trial(&self, exam: &Exam, texts: Vec<String>, fix: Option<&Fix>) -> anyhow::Result<String> {
        ensure!(
            !self.files.iter().any(|file| file.text.ends_with('…')),
            "this program is too long to be shown whole; run `judge test` on a corrected copy"
        );
        let changes = patch::between(&self.files, &texts);
        let result = exam.grade_copy(
            &self.exam,
            self.copy(texts.iter().map(|text| with_plain_line_ends(text))),
        )?;
        let problem = self.exam.problems.iter().find(|problem| problem.id == self.problem);
        let share = problem.filter(|_| result.status.is_judged()).map(|problem| {
            let share =
                earned_share(&problem.groups, &result.cases, self.exam.format_credit(&problem.id));
            (share * 1e6).round().min(1e6) / 1e6
        });
        let evidence = Evidence::new(&self.exam, &result);
        Ok(Trial { evidence, changes, fix, share, doubts: &result.doubts }.render()?)
    }
}
