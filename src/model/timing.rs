//! When an answer came.

use serde::{Deserialize, Serialize};

use super::Time;

/// In order of time. Where a hand-in says nothing of when it came, there is none: it is on time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrival {
    At(Time),
    /// It is marked as late, or has a date that cannot be read. Only a person can say when.
    Undated,
}

/// It is empty unless the exam has a deadline.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timing {
    /// When all of the program's files had first come. Sending them again costs nothing.
    pub arrived: Option<Arrival>,
    /// From when it was the student's latest answer.
    pub latest_from: Option<Arrival>,
    /// Its penalty depends on a time that nobody has given yet.
    pub needs_date: bool,
}

impl Timing {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
