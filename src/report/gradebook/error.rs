use super::notes::list;
use crate::model::System;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("this is an Excel workbook or an archive; save the gradebook as CSV")]
    Workbook,
    #[error("this is not text, or is UTF-16 that is broken or unmarked; save it as CSV in UTF-8")]
    NotText,
    #[error(
        "no row of this file names a column of students, such as ID, Identifier, Username or \
         OrgDefinedId; use the gradebook as the learning system exports it"
    )]
    NoHeader,
    #[error("line {0} has more cells than the header; look for a separator outside quotes")]
    RaggedRow(usize),
    #[error("line {0} opens a quote that is never closed")]
    OpenQuote(usize),
    #[error("the hand-ins came from {hand_ins:?}, but this gradebook is from {gradebook:?}")]
    OtherSystem { hand_ins: System, gradebook: System },
    #[error("students are matched by {0}, which this file lacks; export it again with that")]
    NoKey(&'static str),
    #[error("no column for grades is called {name:?}; give --column one of these: {}", list(known))]
    NoColumn { name: String, known: Vec<String> },
    #[error("several columns are called {name:?}; give one in full: {}", list(found))]
    SeveralColumns { name: String, found: Vec<String> },
    #[error("the column's maximum is {0:?}, which is not a number to scale the scores to")]
    BadMaximum(String),
    #[error("the maximum is {0:?} in one row and {1:?} in another; export the worksheet again")]
    TwoMaximums(String, String),
    #[error(
        "the column takes only these words: {}. Pass --cutoffs with the percentage from which each \
         but the first is earned, in rising order, such as `--cutoffs 50` for two words",
        list(.0)
    )]
    NeedsCutoffs(Vec<String>),
    #[error("--cutoffs is for a Moodle scale, and this column takes numbers")]
    NoScale,
    #[error("the list of groups: {0}")]
    InGroups(Box<Error>),
    #[error(
        "it needs a column `Group`, and one of the gradebook's columns of ids, logins or emails"
    )]
    NoGroupColumns,
    #[error("line {0} puts a student in a second group; list only this assignment's groups")]
    TwoGroups(usize),
    #[error("no grade could be filled in, so nothing was written.\n{}", .0.join("\n"))]
    NobodyFilled(Vec<String>),
    #[error("the exam has no problem {id:?}; it has: {}", list(known))]
    NoProblem { id: String, known: Vec<String> },
    #[error(
        "some students have no grade yet: {}. {remedy}, or pass --skip-ungraded to leave their cells alone",
        list(students)
    )]
    Ungraded { students: Vec<String>, remedy: &'static str },
    #[error(
        "Canvas ignores a column whose name holds {0:?} when it imports; rename the assignment there"
    )]
    DroppedColumn(String),
}
