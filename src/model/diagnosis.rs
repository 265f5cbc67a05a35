//! Where a wrong program goes wrong, and what would mend it. Neither changes a score.

use serde::{Deserialize, Serialize};

/// A fault that was seen in a run or a build, at a place in the student's own files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// The path of one of the program's files, within the hand-in.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// Such as "line 12 reads `a[8]`, but `a` has 8 elements". In a notebook it starts "cell 3, line 2".
    pub summary: String,
    /// The same with no name or value, such as "uses an index that is out of range".
    pub cause: String,
    /// The summary comes from a run on a hidden case, and may quote its values.
    pub secret: bool,
}

impl Diagnosis {
    /// Leaves only what says nothing of a hidden case.
    pub fn redact(&mut self) {
        if self.secret {
            let words = if self.summary.starts_with("cell ") { 4 } else { 2 };
            let place: Vec<_> = self.summary.split(' ').take(words).collect();
            self.summary = format!("{} {}", place.join(" "), self.cause);
        }
    }
}

/// An edit of one line, with which the program passed every case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// The path of one of the program's files, within the hand-in.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// The whole line, without its line break.
    pub before: String,
    pub after: String,
    /// The slip that it mends, such as "`<` for `<=`".
    pub cause: String,
    /// The points that the edited program earns.
    pub score: f64,
    /// The edit quotes words of a hidden case's answer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
}
