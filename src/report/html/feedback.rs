//! The page that tells one student their score and what to fix.

use askama::Template;

use super::faults::Reader;
use super::highlight;
use super::problem::ProblemSection;
use crate::language::Languages;
use crate::model::{ExamSummary, Student};
use crate::report::problem_view::verdicts_of;
use crate::report::{Disclosure, redact, wording};

const LONGEST_PLAIN_ID: usize = 100;

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage<'a> {
    exam: &'a ExamSummary,
    student: &'a Student,
    disclosure: Disclosure,
    languages: &'a Languages,
    additions: Additions,
}

/// What a server adds to the page, as HTML that it has escaped itself.
#[derive(Default)]
pub struct Additions {
    pub style: &'static str,
    pub after_problems: Vec<String>,
}

pub fn feedback(
    exam: &ExamSummary,
    student: &Student,
    disclosure: Disclosure,
    languages: &Languages,
) -> String {
    page(exam, student, disclosure, languages, Additions::default())
}

pub fn served_feedback(
    exam: &ExamSummary,
    student: &Student,
    languages: &Languages,
    additions: Additions,
) -> String {
    page(exam, student, Disclosure::default(), languages, additions)
}

fn page(
    exam: &ExamSummary,
    student: &Student,
    disclosure: Disclosure,
    languages: &Languages,
    additions: Additions,
) -> String {
    let exam = &redact::exam(exam, student, disclosure);
    let student = &mut redact::student(student, disclosure);
    redact::drop_excused_failures(student);
    FeedbackPage { exam, student, disclosure, languages, additions }.to_string()
}

impl FeedbackPage<'_> {
    fn sections(&self) -> impl Iterator<Item = ProblemSection<'_>> {
        ProblemSection::all(
            self.exam,
            self.student,
            Reader::Student(self.disclosure),
            self.languages,
        )
    }
}

/// `<id>.html`, or for an id that is no safe and distinct file name, what is safe of it and its hash.
pub fn feedback_file_name(student: &Student) -> String {
    let id = &student.id;
    let is_plain = !student.has_lookalike
        && id.len() <= LONGEST_PLAIN_ID
        && id.starts_with(char::is_alphanumeric)
        && id.chars().all(|c| c.is_alphanumeric() || "-_.@ ".contains(c));
    if is_plain {
        return format!("{id}.html");
    }
    let hint: String = id.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
    // No plain id holds a `+`, so the two kinds of name never meet.
    format!("{hint}+{:.32}.html", blake3::hash(id.as_bytes()).to_hex().as_str())
}
