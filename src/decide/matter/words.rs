//! Each matter in words. No page has any of its own.

use super::of_answers::what_changed;
use super::topic::{Matter, Topic};
use crate::decide::{Answer, Cause, Entry};
use crate::model::text::some_of;
use crate::model::text::{percent, points};
use crate::model::{Doubt, DoubtCause, Failure};

impl Topic {
    /// A word or two, with the name that `decisions.toml` has for the cause.
    pub fn kind(&self) -> String {
        match self {
            Self::Conflict => "conflict".into(),
            Self::Fault(_) => "judge-fault".into(),
            Self::Unresolved => "unresolved".into(),
            Self::Stray(_) => "stray".into(),
            Self::Reweighed(_) | Self::Changed => "changed".into(),
            Self::Open(Cause::Doubt(cause), _) => format!("in doubt ({cause})"),
            Self::Open(Cause::WrongFormat, _) => "wrong-format".into(),
            Self::Open(Cause::Allowance(name), _) => format!("allowance {name}"),
            Self::Open(Cause::Flag(kind), _) => format!("flag {kind}"),
            Self::Undated => "late".into(),
            Self::Request => "regrade request".into(),
            Self::Unread(_) => "unread".into(),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Conflict => "Markers disagree".into(),
            Self::Fault(_) => "The judge or the machine failed".into(),
            Self::Unresolved => "The judge could not grade it".into(),
            Self::Stray(name) => format!("`{name}` is in decisions.toml, but not in this grading"),
            Self::Reweighed(problem) => format!("The points of {problem} have changed"),
            Self::Changed => "Something changed after a decision".into(),
            Self::Open(Cause::Doubt(cause), _) => cause.title().into(),
            Self::Open(Cause::WrongFormat, _) => "Right answers, wrongly written".into(),
            Self::Open(Cause::Allowance(name), _) => format!("Needed the allowance {name}"),
            Self::Open(Cause::Flag(kind), _) => kind.title().into(),
            Self::Undated => "The download does not say when this came".into(),
            Self::Request => "A student asks for a regrade".into(),
            Self::Unread(_) => "No grade until it is read".into(),
        }
    }
}

impl<'a> Matter<'a> {
    /// Its title, and whom it is about.
    pub fn headline(&self) -> String {
        let students = some_of(&self.student_ids()).map(|ids| format!(" ({ids})"));
        self.topic.title() + &students.unwrap_or_default()
    }

    /// How things stand until it is settled.
    pub fn note(&self) -> String {
        match &self.topic {
            Topic::Conflict => "The last of these counts until you choose.".into(),
            Topic::Fault(message) => format!("{message}\nMend this, then grade again."),
            Topic::Unresolved => {
                "There is no grade until you choose here, or set the score.".into()
            }
            Topic::Stray(_) => "Mend the name there, or grade the hand-in that is meant.".into(),
            Topic::Reweighed(problem) => {
                format!(
                    "It now has {} points, and these count as they are.",
                    points(self.points_of(problem))
                )
            }
            Topic::Changed => "Say whether it is still what you mean.".into(),
            Topic::Open(Cause::Doubt(cause), _) => {
                let doubts = self.answers.iter().filter_map(|&answer| doubt(answer, *cause));
                let stake = points(doubts.map(|doubt| doubt.at_stake).sum());
                format!("The lower score counts for now, with {stake} points at stake in all.")
            }
            Topic::Open(Cause::WrongFormat, why) if !why.is_empty() => why.clone(),
            Topic::Open(Cause::WrongFormat, _) => {
                let problems = self.answers.iter().map(|answer| &answer.result.problem);
                let credits: std::collections::BTreeSet<_> =
                    problems.map(|id| percent(self.exam.format_credit(id))).collect();
                format!("They earn {}.", Vec::from_iter(credits).join(" or "))
            }
            Topic::Open(Cause::Allowance(name), _) => {
                let kept =
                    percent(self.exam.allowances.get(name).map_or(1.0, |terms| terms.credit));
                format!("{} It keeps {kept}.", name.explanation())
            }
            Topic::Open(Cause::Flag(_), words) => format!("{words}. Nothing was deducted."),
            Topic::Undated => "It loses nothing until you say how late it was.".into(),
            Topic::Request => {
                "They see your answer at their link. Set any new score as usual.".into()
            }
            Topic::Unread(_) => {
                "Marking it as done in `judge mark` gives the points by hand.".into()
            }
        }
    }

    /// What is particular to one of its answers.
    pub fn detail(&self, answer: Answer) -> Option<String> {
        if let (Topic::Request, [entry]) = (&self.topic, &self.entries[..]) {
            return Some(self.decisions.describe(entry));
        }
        let Topic::Open(cause, _) = &self.topic else {
            return answer
                .result
                .counted()
                .message
                .clone()
                .filter(|_| self.topic == Topic::Unresolved);
        };
        let standing = self.decisions.standing(&answer.student.id, answer.result);
        let again =
            standing.ruling(cause).map(|_| "The files have changed since your ruling.".into());
        let doubt = if let Cause::Doubt(cause) = cause { doubt(answer, *cause) } else { None };
        doubt.map(Doubt::describe).into_iter().chain(again).reduce(|a, b| format!("{a} {b}"))
    }

    /// A failure that shows what is in question.
    pub fn example(&self, answer: Answer<'a>) -> Option<&'a Failure> {
        match &self.topic {
            Topic::Open(Cause::Doubt(cause), _) => answer
                .result
                .counted()
                .cases
                .iter()
                .find(|case| case.doubt == Some(*cause))?
                .failure
                .as_deref(),
            Topic::Open(Cause::WrongFormat, _) => answer.result.counted().first_format_failure(),
            _ => None,
        }
    }

    /// The decisions in question. Those of a conflict are its choices instead.
    pub fn decided(&self) -> Vec<String> {
        let line = |&entry: &&Entry| match (&self.topic, self.answers.first()) {
            (Topic::Changed, Some(answer)) => {
                format!(
                    "{}. {}",
                    self.side(entry),
                    what_changed(entry, answer.result).unwrap_or_default()
                )
            }
            (_, _) if entry.about.is_some() => self.decisions.describe_action(&entry.id),
            _ => self.side(entry),
        };
        self.entries
            .iter()
            .filter(|_| !matches!(self.topic, Topic::Conflict | Topic::Request))
            .map(line)
            .collect()
    }

    pub(super) fn side(&self, entry: &Entry) -> String {
        format!("{} ({})", self.decisions.describe(entry), entry.signed())
    }

    pub(super) fn points_of(&self, problem: &str) -> f64 {
        self.exam
            .problems
            .iter()
            .find(|known| known.id == problem)
            .map_or(0.0, |known| known.points)
    }
}

pub fn doubt(answer: Answer<'_>, cause: DoubtCause) -> Option<&Doubt> {
    answer.result.doubts.iter().find(|doubt| doubt.cause == cause)
}
