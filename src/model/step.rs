//! How a score came about, as facts that each page words in the same way.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::text::{percent, points};
use super::{Allowance, DoubtCause};

/// One credit, ruling, rubric item or adjustment that moved a score.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// What a wrong format earns by a ruling.
    FormatCredit(f64),
    /// A problem's rules take the points of some passed cases away.
    Withheld,
    AllowanceCredit {
        allowance: Allowance,
        credit: f64,
        is_by_case: bool,
    },
    /// A share of the points in doubt.
    Granted {
        cause: DoubtCause,
        share: f64,
    },
    /// A score in place of the tests' and the rubric's.
    Set {
        points: f64,
        reason: String,
    },
    /// A score that was set is above the problem's points, and nobody has confirmed it.
    AboveMaximum,
    /// There are points by hand, and nobody has read the program.
    Unread,
    /// What a corrected copy earns in the tests, and what the program does.
    Corrected {
        earned: f64,
        instead_of: Option<f64>,
    },
    /// `share` is the percentage that was asked for, and the points that it was taken of.
    Added {
        reason: String,
        points: f64,
        share: Option<(f64, f64)>,
    },
    Sum {
        start: f64,
        terms: Vec<f64>,
    },
    /// A remark that moves nothing.
    Note(String),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = |number: f64| if number < 0.0 { '-' } else { '+' };
        match self {
            Self::FormatCredit(credit) => {
                write!(
                    f,
                    "By the instructor's ruling, a wrong format earns {} here.",
                    percent(*credit)
                )
            }
            Self::Withheld => f.write_str(
                "By this problem's rules, some passed cases earn nothing because others failed.",
            ),
            Self::AllowanceCredit { allowance, credit, is_by_case } => {
                let what = if *is_by_case { "each case that needed it" } else { "the program" };
                let credit = percent(*credit);
                write!(f, "With the allowance {allowance}, {what} keeps {credit} of its points.")
            }
            Self::Granted { cause, share } => {
                let (title, share) = (cause.title(), percent(*share));
                write!(f, "{title}. The instructor granted {share} of the points in doubt.")
            }
            Self::Set { points: set, reason } => {
                write!(f, "The instructor set the score to {}: {reason}", points(*set))
            }
            Self::AboveMaximum => f.write_str(
                "That is more than the problem is now worth, so the instructor will look again.",
            ),
            Self::Unread => f.write_str("There is no grade until a marker has read this."),
            Self::Corrected { earned, instead_of } => {
                let instead_of = instead_of.map_or("no grade".into(), points);
                write!(
                    f,
                    "A corrected copy earns {} in the tests, in place of {instead_of}.",
                    points(*earned)
                )
            }
            Self::Added { reason, points: added, share } => {
                let reason = reason.trim().trim_end_matches('.');
                let share = share.map(|(share, of)| format!(" ({share:+}% of {})", points(of)));
                let (added, share) =
                    (format!("{}{}", sign(*added), points(added.abs())), share.unwrap_or_default());
                write!(f, "{reason}: {added}{share}.")
            }
            Self::Sum { start, terms } => {
                write!(f, "In all: {}", points(*start))?;
                terms
                    .iter()
                    .try_for_each(|&term| write!(f, " {} {}", sign(term), points(term.abs())))?;
                write!(f, " = {}.", points(start + terms.iter().sum::<f64>()))
            }
            Self::Note(words) => f.write_str(words),
        }
    }
}
