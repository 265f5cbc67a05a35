//! What a decision is about. A later decision on the same question replaces an earlier one.

use super::entry::{Answer, Decision, Signature};
use crate::grade::cause::Cause;

/// One student's answer to a problem or, with no student, the problem's rubric.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Subject {
    pub student: Option<String>,
    pub problem: String,
}

impl Subject {
    pub fn new(student: Option<&str>, problem: &str) -> Self {
        Self { student: student.map(Into::into), problem: problem.into() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Question {
    Score,
    Ruling(Cause),
    File,
    /// By the item's id.
    Item(String),
    Comment {
        file: String,
        line: usize,
    },
    Correction,
    Done,
    ByHand,
}

/// Evaluates `$body` for an entry about an answer, and `$otherwise` for any other.
macro_rules! with_answer {
    ($decision:expr, $entry:ident => $body:expr, $otherwise:expr) => {
        match $decision {
            Decision::Override($entry) => $body,
            Decision::Ruling($entry) => $body,
            Decision::FileChoice($entry) => $body,
            Decision::Mark($entry) => $body,
            Decision::Comment($entry) => $body,
            Decision::Correction($entry) => $body,
            Decision::Done($entry) => $body,
            _ => $otherwise,
        }
    };
}

impl Decision {
    /// `None` for adjustments and undos, which add up and replace nothing.
    pub fn question(&self) -> Option<(Subject, Question)> {
        let question = match self {
            Self::Override(_) => Question::Score,
            Self::Ruling(ruling) => Question::Ruling(ruling.cause.clone()),
            Self::FileChoice(_) => Question::File,
            Self::Mark(mark) => Question::Item(mark.item.clone()),
            Self::Comment(own) => Question::Comment { file: own.file.clone(), line: own.line },
            Self::Correction(_) => Question::Correction,
            Self::Done(_) => Question::Done,
            Self::Item(item) => Question::Item(item.id.clone()),
            Self::ByHand(_) => Question::ByHand,
            Self::Adjustment(_) | Self::Undo(_) => return None,
        };
        let subject = match self {
            Self::Item(item) => Subject::new(None, &item.problem),
            Self::ByHand(by_hand) => Subject::new(None, &by_hand.problem),
            _ => with_answer!(self, own => Subject::new(Some(&own.student), &own.problem), None?),
        };
        Some((subject, question))
    }

    /// Whether it was made for other files than today's.
    pub fn is_stale(&self, today: Answer) -> bool {
        let then = with_answer!(self, own => own.fingerprint.as_deref(), None);
        then.is_some_and(|then| then != today.fingerprint)
    }

    /// The same decision, to be made anew for today's files.
    pub fn renewed(&self, today: Answer) -> Self {
        let mut renewed = self.unsigned();
        with_answer!(&mut renewed, own => own.fingerprint = Some(today.fingerprint.into()), ());
        renewed
    }

    pub fn unsigned(&self) -> Self {
        let mut unsigned = self.clone();
        *unsigned.signature_mut() = Signature::default();
        unsigned
    }

    /// Whether two decisions on one question come to the same.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let anywhere = Answer { student: "", problem: "", fingerprint: "" };
        match (self, other) {
            (Self::Override(one), Self::Override(other)) => one.points == other.points,
            _ => self.renewed(anywhere) == other.renewed(anywhere),
        }
    }
}
