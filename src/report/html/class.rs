//! `report.html`: the whole class on one page, for the instructor alone.

use std::fmt::Display;

use askama::Template;

use super::faults::Reader;
use super::problem::ProblemSection;
use super::{feedback_file_name, highlight};
use crate::decide::Matter;
use crate::language::Languages;
use crate::model::text::count;
use crate::model::{Detail, ExamSummary, Results, Student};
use crate::report::outcome::Outcome;
use crate::report::overview::{self, Scores};
use crate::report::problem_view::{self, verdicts_of};
use crate::report::{similarity, wording};

const STYLE: &str = include_str!("assets/report.css");
const SCRIPT: &str = include_str!("assets/report.js");

#[derive(Template)]
#[template(path = "report.html")]
struct ClassPage<'a> {
    results: &'a Results,
    exam: &'a ExamSummary,
    matters: &'a [Matter<'a>],
    totals: Scores,
    languages: &'a Languages,
}

/// One column of the score plot.
struct Bar {
    /// In percent of the maximum score.
    from: usize,
    students: usize,
    /// In percent of the tallest column.
    height: usize,
}

pub fn class<'a>(
    results: &'a Results,
    matters: &'a [Matter<'a>],
    languages: &'a Languages,
) -> impl Display {
    ClassPage { results, matters, languages, exam: &results.exam, totals: Scores::totals(results) }
}

impl ClassPage<'_> {
    /// Lets the page's own script run and no other. It comes from the seed, which no student has.
    fn nonce(&self) -> String {
        let key = blake3::derive_key("judge report script nonce", &self.exam.seed.to_le_bytes());
        blake3::Hash::from(key).to_string()
    }

    fn sections<'s>(&'s self, student: &'s Student) -> impl Iterator<Item = ProblemSection<'s>> {
        ProblemSection::all(self.exam, student, Reader::Instructor, self.languages)
    }

    fn max_score(&self) -> f64 {
        self.exam.max_score()
    }

    fn full_marks(&self) -> usize {
        let is_full = |student: &&Student| student.score > Some(student.max_score - 0.005);
        self.results.students.iter().filter(is_full).count()
    }

    fn bars(&self) -> Vec<Bar> {
        let tenths = self.totals.tenths(self.max_score());
        let tallest = tenths.into_iter().fold(1, usize::max);
        let bar = |(i, students)| Bar { from: i * 10, students, height: students * 100 / tallest };
        tenths.into_iter().enumerate().map(bar).collect()
    }
}

/// A score in a cell, or a dash for none.
fn figure(score: Option<f64>) -> String {
    score.map_or("–".into(), wording::points)
}

/// No grade sorts below every grade.
fn sort_key(score: Option<f64>) -> String {
    wording::points(score.unwrap_or(-1.0))
}
