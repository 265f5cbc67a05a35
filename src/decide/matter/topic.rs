use crate::decide::{Answer, Cause, Decisions, Entry};
use crate::model::{ExamSummary, Student};

/// The most pressing first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Conflict,
    /// By its message. Only the machine can be mended.
    Fault(String),
    Unresolved,
    /// Entries name this, and the grading has no such thing.
    Stray(String),
    /// The problem's points are not those that its rubric was made for.
    Reweighed(String),
    /// The facts under some decisions on an answer have changed.
    Changed,
    /// It may be late, and its download does not say when it came.
    Undated,
    /// A student asks for a regrade.
    Request,
    /// With a flag's words, or why a wrong format costs more than the exam says.
    Open(Cause, String),
    /// This problem has points by hand, and nobody has read the answer.
    Unread(String),
}

/// One question to a person, whose answer may settle many students.
#[derive(Clone)]
pub struct Matter<'a> {
    pub topic: Topic,
    /// Empty for a matter of the class or of a rubric.
    pub answers: Vec<Answer<'a>>,
    /// The students whom rival adjustments cover.
    pub(super) adjusted: Vec<&'a Student>,
    /// The decisions in question. Of a conflict's, the last counts for now.
    pub entries: Vec<&'a Entry>,
    pub(super) exam: &'a ExamSummary,
    pub(super) decisions: &'a Decisions,
}

impl<'a> Matter<'a> {
    pub(super) fn new(topic: Topic, exam: &'a ExamSummary, decisions: &'a Decisions) -> Self {
        let (answers, adjusted, entries) = Default::default();
        Self { topic, answers, adjusted, entries, exam, decisions }
    }

    /// Whether a grade may be wrong until it is settled. Having no grade yet is not that.
    pub fn puts_grade_in_question(&self) -> bool {
        match &self.topic {
            Topic::Conflict
            | Topic::Stray(_)
            | Topic::Reweighed(_)
            | Topic::Changed
            | Topic::Undated => true,
            Topic::Open(Cause::WrongFormat, why) => !why.is_empty(),
            Topic::Open(cause, _) => matches!(cause, Cause::Doubt(_)),
            Topic::Fault(_) | Topic::Unresolved | Topic::Unread(_) | Topic::Request => false,
        }
    }

    /// Whether it can bear on the score of this problem.
    pub fn bears_on(&self, problem: &str) -> bool {
        let is_known = |id: &str| self.exam.problems.iter().any(|known| known.id == id);
        let subjects = self.entries.iter().map(|entry| entry.about.as_ref());
        let named = subjects.map(|about| about.map(|(subject, _)| &*subject.problem));
        let mut problems =
            named.chain(self.answers.iter().map(|answer| Some(&*answer.result.problem)));
        problems.any(|named| named.is_none_or(|id| id == problem || !is_known(id)))
    }

    pub fn student_ids(&self) -> Vec<String> {
        let students =
            self.answers.iter().map(|answer| answer.student).chain(self.adjusted.iter().copied());
        let mut ids: Vec<_> = students.map(|student| student.id.clone()).collect();
        ids.dedup();
        ids
    }

    /// Those of its answers, such as "sum, mean".
    pub fn problems(&self) -> String {
        let ids = self.exam.problems.iter().map(|problem| &*problem.id);
        let ids = ids.filter(|&id| self.answers.iter().any(|answer| answer.result.problem == id));
        ids.collect::<Vec<_>>().join(", ")
    }

    /// Names it in a form, without naming a student. It changes if the choices do.
    pub fn key(&self) -> String {
        let entries: Vec<_> = self.entries.iter().map(|entry| &entry.id).collect();
        crate::store::digest(&(format!("{:?}", self.topic), entries)).to_hex()[..16].into()
    }
}
