//! Fills one column of a learning system's own export, and leaves every other byte as it was.

mod column;
mod directory;
mod error;
mod groups;
mod layout;
mod matching;
mod notes;
mod number;
mod person;
mod roster;
mod scale;
mod sheet;
#[cfg(test)]
mod tests;

use column::Column;
pub use error::Error;
use groups::Groups;
use layout::Layout;
use notes::{Notes, describe};
use number::DecimalMark;
pub use roster::read_roster;
use sheet::{Edit, Row, Sheet};

use crate::model::{ProblemResult, Results, Step, Student};

/// Starts each comment, so that it is no formula and is known again on a regrade.
const COMMENT_START: &str = "Scores: ";
const EXCUSED_MARKS: [&str; 3] = ["ex", "excused", "exempt"];
/// Scores are rounded to hundredths, so full marks may pass the sum of the points by this much.
const ROUNDING: f64 = 0.005;
const HELD_BACK: &str = "Above the maximum, so left alone; pass --allow-above-maximum to write it";
const IN_DOUBT: &str = "Filled in, but with a doubt that `judge review` has for you";

#[derive(Debug, Default, Clone)]
pub struct Options {
    pub column: String,
    /// Leave the cells of students who have no score, instead of refusing.
    pub skip_ungraded: bool,
    /// One problem's score instead of the total.
    pub problem: Option<String>,
    /// The contents of a file that says who is in which group.
    pub groups: Option<Vec<u8>>,
    /// For a scale: the percentage from which each word but the first is earned.
    pub cutoffs: Vec<f64>,
    /// Write grades above the maximum, instead of leaving their cells.
    pub above_maximum: bool,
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
    let column = Column::find(&layout, &options.column, &options.cutoffs)?;
    let groups = options.groups.as_ref().map(|list| Groups::read(list, &layout)).transpose();
    let groups = groups.map_err(|error| Error::InGroups(error.into()))?;

    let ungraded = results.students.iter().filter(|student| scope.score(student).is_none());
    let students: Vec<_> = ungraded.clone().map(describe).collect();
    if !students.is_empty() && !options.skip_ungraded {
        let mut answers = ungraded.flat_map(|student| scope.problems(student));
        let remedy = match answers.any(|result| result.adjustments.contains(&Step::Unread)) {
            true => "Read their programs in `judge mark`",
            false => "Settle them with `judge review`",
        };
        return Err(Error::Ungraded { students, remedy });
    }

    let mut notes = Notes::default();
    let pairs = matching::pair(results, &layout, groups.as_ref(), &mut notes)?;
    let above_maximum = options.above_maximum;
    let mut filler = Filler { scope, column, above_maximum, notes, edits: Vec::new(), filled: 0 };
    for (student, row) in pairs {
        filler.grade(student, row);
    }
    if filler.filled == 0 {
        return Err(Error::NobodyFilled(filler.notes.lines().collect()));
    }
    let notes = filler.scaling_note().into_iter().chain(filler.notes.lines()).collect();
    Ok(Filled { bytes: sheet.edited(layout.separator, filler.edits), filled: filler.filled, notes })
}

/// Which score goes into the column.
#[derive(Clone, Copy)]
struct Scope<'a> {
    problem: Option<&'a str>,
    points: f64,
    /// How far above those the exam's own bonus problems can take a score.
    bonus: f64,
}

impl<'a> Scope<'a> {
    fn new(results: &Results, problem: Option<&'a str>) -> Result<Self, Error> {
        let all = &results.exam.problems;
        let points = match problem {
            None => results.exam.max_score(),
            Some(id) => {
                let known = || all.iter().map(|problem| problem.id.clone()).collect();
                let found = all.iter().find(|problem| problem.id == id);
                found.ok_or_else(|| Error::NoProblem { id: id.to_owned(), known: known() })?.points
            }
        };
        let bonuses = all.iter().filter(|known| known.bonus && problem.is_none());
        Ok(Self { problem, points, bonus: bonuses.map(|known| known.points).sum() })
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
    above_maximum: bool,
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
        if score > self.scope.points + ROUNDING && self.column.scale.is_none() {
            if !self.above_maximum && score > self.scope.points + self.scope.bonus + ROUNDING {
                return self.notes.add(HELD_BACK, describe(student));
            }
            self.notes.add("Above the maximum, which an import may skip", describe(student));
        }
        let (mark, text) = (self.column.decimal_mark, self.cell(score));
        let is_same =
            old == text || mark.read(old).is_some_and(|old| Some(old) == mark.read(&text));
        if !old.is_empty() && !is_same {
            self.notes.add("Had another grade, now replaced", describe(student));
        }
        let doubts = self.scope.problems(student).flat_map(|result| {
            result.doubts.iter().map(|doubt| format!("{}: {}", result.problem, doubt.describe()))
        });
        let doubts: Vec<_> = doubts.collect();
        if !doubts.is_empty() {
            self.notes.add(IN_DOUBT, format!("{}, {}", describe(student), doubts.join(" ")));
        }
        self.edits.push(Edit { row, column: self.column.index, text });
        self.filled += 1;
        self.comment(student, row);
    }

    fn cell(&self, score: f64) -> String {
        let Column { scale, decimal_mark, .. } = &self.column;
        let share = score / self.scope.points;
        match (scale, self.scaled_to()) {
            (Some(scale), _) => scale.word(share * 100.0).to_owned(),
            (None, None) => decimal_mark.write(score),
            (None, Some(max)) if score > self.scope.points + ROUNDING => {
                decimal_mark.write(share * max)
            }
            // Rounding must not lift full marks above a maximum such as 6.666.
            (None, Some(max)) => {
                decimal_mark.write((share * max).min((max * 100.0 + 1e-6).floor() / 100.0))
            }
        }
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
            None if self.column.scale.is_some() => None,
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
