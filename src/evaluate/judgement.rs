//! What one run of one case comes to.

use crate::compare::Unclear;
use crate::model::{CaseResult, Failure, Verdict};
use crate::problem::Case;
use crate::sandbox::Outcome;

#[derive(Debug, Clone, PartialEq)]
pub enum Judgement {
    /// With the share of the case's points, which only a checker makes less than 1.
    Accepted(f64),
    /// With any other verdict, `wrong-format` included.
    Rejected(Verdict, Failure),
    /// It counts as a wrong answer, but a person might find it right.
    Unclear(Unclear, Failure),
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
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted(_) => Verdict::Accepted,
            Self::Rejected(verdict, _) => *verdict,
            Self::Unclear(..) => Verdict::WrongAnswer,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Accepted(_) => None,
            Self::Rejected(_, failure) | Self::Unclear(_, failure) => Some(failure),
        }
    }

    pub fn merit(&self) -> Merit {
        match self {
            Self::Accepted(_) => Merit::Accepted,
            Self::Rejected(Verdict::WrongFormat, _) => Merit::Right,
            Self::Rejected(..) => Merit::Wrong,
            Self::Unclear(..) => Merit::Unclear,
        }
    }

    /// The case's result, with nothing measured.
    pub fn result(&self, case: &Case) -> CaseResult {
        CaseResult {
            credit: match *self {
                Self::Accepted(credit) if credit < 1.0 => Some(credit),
                _ => None,
            },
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
