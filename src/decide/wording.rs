//! Decisions in words, for markers.

use std::collections::BTreeSet;

use super::decision::{Audience, Decision};
use super::entry::Entry;
use super::log::Decisions;
use crate::model::clock;
use crate::model::text::{count, percent, points, some_of};

impl Decisions {
    /// What was decided, without saying on whose answer.
    pub fn describe(&self, decision: &Decision) -> String {
        match decision {
            Decision::Override(set) => {
                format!("Score set to {}: {}", points(set.points.0), set.reason)
            }
            Decision::Ruling(ruling) => match ruling.credit {
                Some(credit) => format!("Ruled on {}: {}", ruling.cause, percent(credit.0)),
                None => format!("Accepted {} as it is", ruling.cause),
            },
            Decision::FileChoice(choice) => match &choice.path {
                Some(path) => format!("Chose to grade {path}"),
                None => "Counted as missing".into(),
            },
            Decision::Mark(mark) => {
                let text = self
                    .rubric(&mark.problem)
                    .item(&mark.item)
                    .map_or(&mark.item, |item| &item.text);
                format!("{} “{text}”", if mark.removed { "Took away" } else { "Gave" })
            }
            Decision::Comment(comment) if comment.text.is_empty() => {
                format!("Removed the comment on line {}", comment.line)
            }
            Decision::Comment(comment) => {
                format!("Comment on line {}: {}", comment.line, comment.text)
            }
            Decision::Correction(correction) => {
                let deduction = points(correction.deduction.0);
                format!("Counted a corrected copy, less {deduction}: {}", correction.reason)
            }
            Decision::Done(_) => "Marked as done".into(),
            Decision::Item(item) if item.removed => format!("Removed the item “{}”", item.text),
            Decision::Item(item) => format!("Rubric item “{}”: {}", item.text, item.points),
            Decision::ByHand(by_hand) => {
                format!("Points by hand set to {}", points(by_hand.points.0))
            }
            Decision::Adjustment(adjustment) => {
                let whom = match &adjustment.students {
                    Audience::All => "everyone".into(),
                    Audience::Late => "late hand-ins".into(),
                    Audience::Listed(ids) => some_of(ids).unwrap_or("nobody".into()),
                };
                let what = adjustment.problem.as_deref().unwrap_or("the total");
                format!(
                    "Adjusted {what} by {} for {whom}: {}",
                    adjustment.amount, adjustment.reason
                )
            }
            Decision::Extension(extension) => {
                format!("Deadline moved to {}: {}", clock(extension.until.0), extension.reason)
            }
            Decision::Arrived(arrived) => format!("Came by {}", clock(arrived.time.0)),
            Decision::RegradeRequest(request) => format!("Asked for a regrade: {}", request.text),
            Decision::RegradeReply(reply) => format!("Answered: {}", reply.text),
            Decision::Undo(undo) => format!("Undid {}", undo.of),
        }
    }

    /// What undoing `name` takes back or brings back, with its subject and its marker.
    pub fn describe_action(&self, name: &str) -> String {
        let entries = self.at_stake(name);
        let Some(first) = entries.first() else { return String::new() };
        let subject = first.about.as_ref().map(|(subject, _)| match &subject.student {
            Some(student) if subject.problem.is_empty() => format!("{student}: "),
            Some(student) => format!("{student}, {}: ", subject.problem),
            None => format!("{}: ", subject.problem),
        });
        let more = Some(entries.len() - 1)
            .filter(|&more| more > 0)
            .map(|more| format!(", and {more} more"));
        let (what, who) = (self.describe(first), first.signed());
        format!("{}{what} ({who}){}", subject.unwrap_or_default(), more.unwrap_or_default())
    }

    /// Whom undoing `name` touches, such as "4 students", if that is more than one.
    pub fn reach(&self, name: &str) -> Option<String> {
        let entries = self.at_stake(name);
        let students: BTreeSet<_> = entries.iter().flat_map(|entry| entry.students()).collect();
        let is_general = entries.iter().any(|entry| entry.students().is_empty());
        match students.len() {
            0 if is_general => Some("the whole class".into()),
            0 | 1 => None,
            many => Some(count(many, "student")),
        }
    }
}

impl Entry {
    /// Such as "Ada, 2026-03-14 09:26 UTC".
    pub fn signed(&self) -> String {
        let minute = self.signature().at.as_ref().and_then(|at| at.get(..16)).unwrap_or_default();
        self.marker()
            .map_or("typed".into(), |who| format!("{who}, {} UTC", minute.replace('T', " ")))
    }
}
