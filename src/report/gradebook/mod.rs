//! Fills one column of a learning system's own export, and leaves every other byte as it was.

mod column;
mod error;
mod layout;
mod matching;
mod notes;
mod number;
mod sheet;
#[cfg(test)]
mod tests;

use column::Column;
pub use error::Error;
use layout::Layout;
use notes::{Notes, describe};
use number::DecimalMark;
use sheet::{Edit, Row, Sheet};

use crate::model::{ProblemResult, Results, Student};

/// Starts each comment, so that it is no formula and is known again on a regrade.
const COMMENT_START: &str = "Scores: ";
const EXCUSED_MARKS: [&str; 3] = ["ex", "excused", "exempt"];

#[derive(Debug, Default, Clone)]
pub struct Options {
    pub column: String,
    /// Leave the cells of students who have no score, instead of refusing.
    pub skip_ungraded: bool,
    /// One problem's score instead of the total.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Filled {
    pub bytes: Vec<u8>,
    /// How many students got a grade.
    pub filled: usize,
    /// Lines for the instructor, safe to print.
    pub notes: Vec<String>,
}

pub fn fill(results: &Results, export: &[u8], options: &Options) -> Result<Filled, Error> {
    let scope = Scope::new(results, options.problem.as_deref())?;
    let sheet = Sheet::decode(export)?;
    let layout = Layout::find(&sheet, results.exam.system)?;
    let column = Column::find(&layout, &options.column)?;

    let ungraded = results.students.iter().filter(|student| scope.score(student).is_none());
    let ungraded: Vec<_> = ungraded.map(describe).collect();
    if !ungraded.is_empty() && !options.skip_ungraded {
        return Err(Error::Ungraded(ungraded));
    }

    let mut notes = Notes::default();
    let pairs = matching::pair(results, &layout, &mut notes)?;
    let mut filler = Filler { scope, column, notes, edits: Vec::new(), filled: 0 };
    for (student, row) in pairs {
        filler.grade(student, row);
    }
    let notes = filler.scaling_note().into_iter().chain(filler.notes.lines()).collect();
    Ok(Filled { bytes: sheet.edited(layout.separator, filler.edits), filled: filler.filled, notes })
}

/// Which score goes into the column.
#[derive(Clone, Copy)]
struct Scope<'a> {
    problem: Option<&'a str>,
    points: f64,
}

impl<'a> Scope<'a> {
    fn new(results: &Results, problem: Option<&'a str>) -> Result<Self, Error> {
        let all = &results.exam.problems;
        let points = match problem {
            None => all.iter().map(|problem| problem.points).sum(),
            Some(id) => {
                let known = || all.iter().map(|problem| problem.id.clone()).collect();
                let found = all.iter().find(|problem| problem.id == id);
                found.ok_or_else(|| Error::NoProblem { id: id.to_owned(), known: known() })?.points
            }
        };
        Ok(Self { problem, points })
    }

    fn problems(self, student: &Student) -> impl Iterator<Item = &ProblemResult> {
        student.problems.iter().filter(move |p| self.problem.is_none_or(|id| id == p.problem))
    }

    fn score(self, student: &Student) -> Option<f64> {
        match self.problem {
            None => student.score,
            Some(_) => self.problems(student).next()?.score,
        }
    }
}

struct Filler<'a> {
    scope: Scope<'a>,
    column: Column,
    notes: Notes,
    edits: Vec<Edit<'a>>,
    filled: usize,
}

impl<'a> Filler<'a> {
    fn grade(&mut self, student: &Student, row: &'a Row) {
        let old = row.text(self.column.index);
        if EXCUSED_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(old)) {
            return self.notes.add("Excused, so left alone", describe(student));
        }
        let Some(score) = self.scope.score(student) else {
            return self.notes.add("Not graded yet, so left alone", describe(student));
        };
        if score > self.scope.points {
            self.notes.add("Above the maximum, which an import may skip", describe(student));
        }
        let mark = self.column.decimal_mark;
        let text =
            mark.write(self.scaled_to().map_or(score, |max| score / self.scope.points * max));
        if !old.is_empty() && mark.read(old) != mark.read(&text) {
            self.notes.add("Had another grade, now replaced", describe(student));
        }
        self.edits.push(Edit { row, column: self.column.index, text });
        self.filled += 1;
        self.comment(student, row);
    }

    fn comment(&mut self, student: &Student, row: &'a Row) {
        let Some(column) = self.column.comments else { return };
        if !row.text(column).is_empty() && !row.text(column).starts_with(COMMENT_START) {
            return self.notes.add("Has a comment already, which was kept", describe(student));
        }
        let scores: Vec<_> = self.scope.problems(student).map(score_in_words).collect();
        self.edits.push(Edit { row, column, text: COMMENT_START.to_owned() + &scores.join(" + ") });
    }

    /// The column's maximum, where scores need scaling to it.
    fn scaled_to(&self) -> Option<f64> {
        self.column.maximum.filter(|&max| self.scope.points > 0.0 && max != self.scope.points)
    }

    fn scaling_note(&self) -> Option<String> {
        let points = DecimalMark::Point.write(self.scope.points);
        match self.column.maximum {
            None => Some(format!("The column states no maximum, so scores are out of {points}.")),
            Some(_) => self.scaled_to().map(|max| {
                format!("Scores were scaled from {points} points to the column's maximum of {max}.")
            }),
        }
    }
}

/// In ASCII, which every encoding of the file can hold, and with nothing that HTML would read.
fn score_in_words(result: &ProblemResult) -> String {
    let id = result.problem.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let [score, max] =
        [result.score.unwrap_or(0.0), result.max_score].map(|n| DecimalMark::Point.write(n));
    format!("{id} {score}/{max}")
}
