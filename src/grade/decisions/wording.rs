//! Decisions in words, for markers.

use super::entry::{Audience, Decision, Signature};
use super::log::Decisions;
use crate::model::text::{count, percent, points};

impl Decisions {
    /// What was decided, without naming any student.
    pub fn describe(&self, decision: &Decision) -> String {
        match decision {
            Decision::Override(own) => {
                format!("Score set to {}: {}", points(own.points.0), own.reason)
            }
            Decision::Ruling(own) => match own.credit {
                Some(credit) => format!("Ruled on {}: {}", own.cause, percent(credit.0)),
                None => format!("Accepted {} as it is", own.cause),
            },
            Decision::FileChoice(own) => match &own.path {
                Some(path) => format!("Chose to grade {path}"),
                None => "Counted as missing".into(),
            },
            Decision::Mark(own) => {
                let text = self.item(&own.problem, &own.item).map_or(&own.item, |item| &item.text);
                format!("{} “{text}”", if own.removed { "Took away" } else { "Gave" })
            }
            Decision::Comment(own) if own.text.is_empty() => {
                format!("Removed the comment on line {}", own.line)
            }
            Decision::Comment(own) => format!("Comment on line {}: {}", own.line, own.text),
            Decision::Correction(own) => format!(
                "Counted a corrected copy at {}, less {}: {}",
                percent(own.share.0),
                points(own.deduction.0),
                own.reason
            ),
            Decision::Done(_) => "Marked as done".into(),
            Decision::Item(own) if own.removed => format!("Removed the item “{}”", own.text),
            Decision::Item(own) => format!("Rubric item “{}”: {}", own.text, own.points),
            Decision::ByHand(own) => format!("Points by hand set to {}", points(own.points.0)),
            Decision::Adjustment(own) => {
                let whom = match &own.students {
                    Audience::All => "everyone".into(),
                    Audience::Late => "late hand-ins".into(),
                    Audience::Listed(ids) => count(ids.len(), "student"),
                };
                let what = own.problem.as_deref().unwrap_or("the total");
                format!("Adjusted {what} by {} for {whom}: {}", own.amount, own.reason)
            }
            Decision::Undo(own) => format!("Undid {}", own.of),
        }
    }

    /// Like [`Self::describe`], with the student, the problem and the marker.
    pub fn describe_fully(&self, decision: &Decision) -> String {
        let subject = decision.question().map(|(subject, _)| match subject.student {
            Some(student) => format!("{student}, {}: ", subject.problem),
            None => format!("{}: ", subject.problem),
        });
        let (what, who) = (self.describe(decision), decision.signature().describe());
        format!("{}{what} ({who})", subject.unwrap_or_default())
    }

    pub fn describe_action(&self, id: &str) -> String {
        match self.action(id)[..] {
            [] => String::new(),
            [only] => self.describe_fully(only),
            [first, ref rest @ ..] => {
                format!("{}, and {} more", self.describe_fully(first), rest.len())
            }
        }
    }
}

impl Signature {
    /// Such as "Ada, 2026-03-14 09:26 UTC".
    pub fn describe(&self) -> String {
        let who = self.by.as_deref().unwrap_or("unsigned");
        match self.at.as_ref().and_then(|at| at.get(..16)) {
            Some(minute) => format!("{who}, {} UTC", minute.replace('T', " ")),
            None => who.into(),
        }
    }
}
