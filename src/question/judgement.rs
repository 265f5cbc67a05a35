//! What one run of one case comes to.

use crate::case::Case;
use crate::compare::Unclear;
use crate::model::{CaseResult, Failure, Verdict};
use crate::sandbox::Outcome;

#[derive(Debug, Clone, PartialEq)]
pub enum Judgement {
    /// With the share of the case's points, which only a checker makes less than 1.
    Accepted(f64),
    /// With any other verdict, `wrong-format` included.
    Rejected(Verdict, Failure),
    /// A test that failed, and itself awarded this share of its points. It may be negative.
    Partly(f64, Failure),
    /// It counts as a wrong answer, but a person might find it right.
    Unclear(Unclear, Failure),
    /// The case could not be put to the program, which might have passed it.
    Untried(Failure),
}

/// How good a judgement is, the worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    Wrong,
    Unclear,
    Right,
    Accepted,
}

#[derive(Clone)]
pub struct JudgedRun {
    pub judgement: Judgement,
    pub outcome: Outcome,
    /// The exit status was a failing one, and only the allowance let the output be judged.
    pub status_was_forgiven: bool,
    /// The case itself ran, and not just the loading of the program.
    pub has_started: bool,
}

impl JudgedRun {
    pub fn new(judgement: Judgement, outcome: Outcome) -> Self {
        Self { judgement, outcome, status_was_forgiven: false, has_started: true }
    }
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted(_) => Verdict::Accepted,
            Self::Rejected(verdict, _) => *verdict,
            Self::Partly(..) | Self::Unclear(..) => Verdict::WrongAnswer,
            Self::Untried(_) => Verdict::RuntimeError,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Accepted(_) => None,
            Self::Rejected(_, why) | Self::Partly(_, why) => Some(why),
            Self::Unclear(_, why) | Self::Untried(why) => Some(why),
        }
    }

    pub fn failure_mut(&mut self) -> Option<&mut Failure> {
        match self {
            Self::Accepted(_) => None,
            Self::Rejected(_, why) | Self::Partly(_, why) => Some(why),
            Self::Unclear(_, why) | Self::Untried(why) => Some(why),
        }
    }

    pub fn merit(&self) -> Merit {
        match self {
            Self::Accepted(_) => Merit::Accepted,
            Self::Rejected(Verdict::WrongFormat, _) => Merit::Right,
            Self::Rejected(..) | Self::Partly(..) | Self::Untried(_) => Merit::Wrong,
            Self::Unclear(..) => Merit::Unclear,
        }
    }

    /// Says where the failure is, as in "in out.txt".
    pub fn about(mut self, place: &str) -> Self {
        if let Self::Rejected(_, failure) | Self::Unclear(_, failure) = &mut self {
            failure.summary = format!("{place}, {}", failure.summary);
        }
        self
    }

    /// The case's result, with nothing measured.
    pub fn result(&self, case: &Case) -> CaseResult {
        CaseResult {
            credit: match *self {
                Self::Accepted(credit) if credit < 1.0 => Some(credit),
                Self::Partly(credit, _) => Some(credit),
                _ => None,
            },
            weight: Some(case.points).filter(|&points| points != 1.0),
            visibility: case.visibility,
            hint: case.hint.clone().filter(|_| self.merit() < Merit::Accepted),
            failure: self.failure().cloned().map(Box::new),
            ..CaseResult::new(&case.name, &case.group, self.verdict())
        }
    }
}

impl From<Result<f64, Failure>> for Judgement {
    fn from(checked: Result<f64, Failure>) -> Self {
        checked.map_or_else(|why| Self::Rejected(Verdict::WrongAnswer, why), Self::Accepted)
    }
}
