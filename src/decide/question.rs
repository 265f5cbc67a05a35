//! What a decision is about, and when two come to the same.

use super::answer::{Answer, Seen};
use super::cause::Cause;
use super::decision::{Adjustment, Audience, Decision, Signature};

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

    /// All of one student's answers. It names no problem.
    pub fn whole_exam(student: &str) -> Self {
        Self::new(Some(student), "")
    }
}

/// Of the decisions on one question about one subject, only one counts.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Question {
    /// What takes the place of the tests' score: an override or a correction.
    Score,
    Ruling(Cause),
    File,
    /// By the item's id.
    Item(String),
    Comment {
        file: String,
        line: usize,
    },
    Done,
    ByHand,
    Deadline,
    Arrival,
    /// By its number.
    Request(u32),
    /// By the request's checksum.
    Reply(String),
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
            Decision::Arrived($entry) => $body,
            Decision::RegradeRequest($entry) => $body,
            Decision::RegradeReply($entry) => $body,
            _ => $otherwise,
        }
    };
}

impl Decision {
    /// `None` for adjustments and undos, which add up.
    pub fn question(&self) -> Option<(Subject, Question)> {
        let question = match self {
            Self::Override(_) | Self::Correction(_) => Question::Score,
            Self::Ruling(ruling) => Question::Ruling(ruling.cause.clone()),
            Self::FileChoice(_) => Question::File,
            Self::Mark(mark) => Question::Item(mark.item.clone()),
            Self::Comment(comment) => {
                Question::Comment { file: comment.file.clone(), line: comment.line }
            }
            Self::Done(_) => Question::Done,
            Self::Item(item) => Question::Item(item.id.clone()),
            Self::ByHand(_) => Question::ByHand,
            Self::Extension(_) => Question::Deadline,
            Self::Arrived(_) => Question::Arrival,
            Self::RegradeRequest(request) => Question::Request(request.number),
            Self::RegradeReply(reply) => Question::Reply(reply.to.clone()),
            Self::Adjustment(_) | Self::Undo(_) => return None,
        };
        let subject = match self {
            Self::Item(item) => Subject::new(None, &item.problem),
            Self::ByHand(by_hand) => Subject::new(None, &by_hand.problem),
            Self::Extension(extension) => Subject::whole_exam(&extension.student),
            _ => with_answer!(self, on => Subject::new(Some(&on.student), &on.problem), None?),
        };
        Some((subject, question))
    }

    /// The students whom it names.
    pub fn students(&self) -> &[String] {
        match self {
            Self::Adjustment(Adjustment { students: Audience::Listed(ids), .. }) => ids,
            Self::Extension(extension) => std::slice::from_ref(&extension.student),
            _ => with_answer!(self, on => std::slice::from_ref(&on.student), &[]),
        }
    }

    pub fn seen(&self) -> Option<&Seen> {
        with_answer!(self, on => Some(&on.seen), None)
    }

    /// The same decision, made anew for the answer as it is today.
    pub fn renewed(&self, answer: Answer) -> Self {
        with_answer!(self, on => on.renewed(answer), self.clone()).settling()
    }

    /// The same decision, to be made in place of everyone's on its question.
    pub fn settling(mut self) -> Self {
        *self.signature_mut() = Signature { settles: true, ..Signature::default() };
        self
    }

    /// Whether two decisions on one question come to the same.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let bare = |decision: &Self| {
            let mut bare = decision.clone().settling();
            with_answer!(&mut bare, on => on.seen = Seen::default(), ());
            bare
        };
        match (self, other) {
            (Self::Override(a), Self::Override(b)) => a.points == b.points,
            (Self::Extension(a), Self::Extension(b)) => a.until == b.until,
            (Self::ByHand(a), Self::ByHand(b)) => a.points == b.points,
            (Self::Correction(a), Self::Correction(b)) => {
                (&a.changes, a.deduction) == (&b.changes, b.deduction)
            }
            (Self::Item(a), Self::Item(b)) => {
                (a.points, a.removed) == (b.points, b.removed) && same_words(&a.text, &b.text)
            }
            _ => bare(self) == bare(other),
        }
    }
}

impl Adjustment {
    /// Whether `marker` only says again with it what another did with a like one.
    pub fn repeats(&self, earlier: &Self, marker: Option<&str>) -> bool {
        self.amount == earlier.amount && earlier.signature.by.as_deref() != marker
    }

    /// Whether two markers could have meant one penalty or bonus by these.
    pub fn is_like(&self, other: &Self) -> bool {
        let (is_shared, is_for_a_class) = match (&self.students, &other.students) {
            (Audience::Listed(a), Audience::Listed(b)) => {
                (a.iter().any(|id| b.contains(id)), false)
            }
            (a, b) => (true, a == b),
        };
        let is_one = same_words(&self.reason, &other.reason)
            || is_for_a_class && self.amount == other.amount;
        self.problem == other.problem && is_shared && is_one
    }
}

/// Apart from letter case, spacing and a full stop.
pub fn same_words(a: &str, b: &str) -> bool {
    let letters = |text| {
        let text = str::trim_end(text).trim_end_matches('.');
        text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase)
    };
    letters(a).eq(letters(b))
}
