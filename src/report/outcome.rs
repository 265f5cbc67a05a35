//! A result in a word or two, which agree with its score whatever a person has decided since.

use std::fmt;

use crate::model::{ProblemResult, Status, Step};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outcome {
    /// The judge's own status still tells the story.
    Judged(Status),
    /// Every point, although not every case passed.
    FullMarks,
    /// A person gave the score, in place of the tests.
    SetByHand,
    /// The tests have run, and a person has still to read the code.
    ToBeMarked,
}

impl Outcome {
    pub fn of(result: &ProblemResult) -> Self {
        let was_judged = result.status.is_judged();
        match result.score {
            None if was_judged => Self::ToBeMarked,
            Some(_) if !was_judged => Self::SetByHand,
            Some(score) if is_full(score, result) && result.status != Status::Accepted => {
                Self::FullMarks
            }
            Some(_) if is_set(result) => Self::SetByHand,
            _ => Self::Judged(result.status),
        }
    }

    /// The status whose colour it takes.
    pub fn tone(self) -> Status {
        match self {
            Self::Judged(status) => status,
            Self::FullMarks => Status::Accepted,
            Self::SetByHand => Status::Missing,
            Self::ToBeMarked => Status::Unresolved,
        }
    }

    /// For a reader who knows no contest's terms.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Judged(Status::Accepted) => "every case passed",
            Self::Judged(Status::Failed) => "not every case passed",
            Self::Judged(Status::CompileError) => "did not compile",
            Self::Judged(Status::Missing) => "no program found",
            Self::Judged(Status::Unresolved | Status::JudgeFault) => "no grade yet",
            Self::FullMarks => "full marks",
            Self::SetByHand => "set by hand",
            Self::ToBeMarked => "to be marked",
        }
    }
}

/// Whether a person gave this program every point, so that its failures cost nothing. A bonus or a
/// curve that reaches the maximum excuses none.
pub fn is_excused(result: &ProblemResult) -> bool {
    Outcome::of(result) == Outcome::FullMarks
        && !result.adjustments.is_empty()
        && is_full(result.score.unwrap_or_default() - result.adjusted_by, result)
}

pub fn is_set(result: &ProblemResult) -> bool {
    result.adjustments.iter().any(|step| matches!(step, Step::Set { .. }))
}

fn is_full(score: f64, result: &ProblemResult) -> bool {
    result.max_score > 0.0 && score > result.max_score - 0.005
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Judged(status) => status.fmt(f),
            _ => f.write_str(self.in_words()),
        }
    }
}
