//! Grading a copy of a program with a marker's correction, or with the judge's one-edit fix.

use anyhow::ensure;
use askama::Template;
use similar::TextDiff;

use super::evidence::Evidence;
use crate::exam::Exam;
use crate::grade::review::Member;
use crate::model::{ExamSummary, File, Fix, SourceText};
use crate::report::colouring::lines;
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
}

impl Original {
    pub fn new(exam: &ExamSummary, Member { student, result, .. }: Member) -> Self {
        let files = result.program.iter().flat_map(|program| &program.files);
        let plain = |own: &SourceText| SourceText {
            path: own.path.clone(),
            text: with_plain_line_ends(&own.text),
        };
        Self {
            exam: exam.clone(),
            student: student.id.clone(),
            problem: result.problem.clone(),
            files: files.map(plain).collect(),
            fix: result.fix.clone(),
        }
    }

    /// `texts` has one for each file.
    pub fn try_texts(&self, exam: &Exam, texts: &[&String]) -> anyhow::Result<String> {
        ensure!(texts.len() == self.files.len(), "a file is missing");
        self.trial(exam, texts.iter().map(|text| with_plain_line_ends(text)).collect(), None)
    }

    /// Searches for a fix, unless the grading found one.
    pub fn try_fix(&self, exam: &Exam) -> anyhow::Result<String> {
        let copy = self.files.iter().map(|own| File::new(&own.path, own.text.clone()));
        let fix = match self.fix.clone() {
            None => exam.find_fix(&self.exam, &self.student, &self.problem, copy.collect())?,
            known => known,
        };
        let Some(fix) = fix else { return Ok(NO_FIX.into()) };
        let file = self.files.iter().find(|file| file.path == fix.file);
        let line = file.and_then(|file| file.text.lines().nth(fix.line.saturating_sub(1)));
        ensure!(
            line == Some(&fix.before),
            "line {} is not the one that the fix is for; press t to make the edit yourself",
            fix.line
        );
        let mended = |file: &SourceText| {
            let line = |(number, line)| match file.path == fix.file && number == fix.line {
                true => &*fix.after,
                false => line,
            };
            (1..).zip(file.text.split('\n')).map(line).collect::<Vec<_>>().join("\n")
        };
        self.trial(exam, self.files.iter().map(mended).collect(), Some(&fix))
    }

    fn trial(&self, exam: &Exam, texts: Vec<String>, fix: Option<&Fix>) -> anyhow::Result<String> {
        ensure!(
            !self.files.iter().any(|file| file.text.ends_with("…\n")),
            "this program is too long to be shown whole; run `judge test` on a corrected copy"
        );
        let (mut copy, mut changes) = (Vec::new(), String::new());
        for (file, text) in self.files.iter().zip(texts) {
            changes += &TextDiff::from_lines(&file.text, &text)
                .unified_diff()
                .context_radius(0)
                .to_string();
            copy.push(File::new(&file.path, text));
        }
        let result = exam.grade_copy(&self.exam, &self.student, &self.problem, copy)?;
        let share = result.score.map(|score| (score / result.max_score).min(1.0));
        Ok(Trial { evidence: Evidence::new(&self.exam, &result), changes, fix, share }.render()?)
    }
}

/// The text with LF at the end of every line.
pub fn with_plain_line_ends(text: &str) -> String {
    lines(text).flat_map(|line| [line, "\n"]).collect()
}
