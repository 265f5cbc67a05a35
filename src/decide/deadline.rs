//! What people said about time: a student's own deadline, and when undated work came.

use super::decision::Decision;
use super::log::Decisions;
use super::question::{Question, Subject};
use super::standing::Standing;
use crate::model::{Course, Time};

impl Decisions {
    /// The student's own. An extension never leaves them with less time than the class.
    pub fn deadline(&self, student: &str, course: Course) -> Option<Time> {
        match self.standing_of_student(student).on(&Question::Deadline) {
            Some(Decision::Extension(extension)) => Some(course.deadline?.max(extension.until.0)),
            _ => course.deadline,
        }
    }

    pub(super) fn standing_of_student(&self, student: &str) -> Standing<'_> {
        self.standing_on(&Subject::whole_exam(student), |_| false)
    }
}

impl Standing<'_> {
    /// When these very files came, if somebody has said.
    pub fn arrival(&self) -> Option<Time> {
        match self.fresh(&Question::Arrival)? {
            Decision::Arrived(arrived) => Some(arrived.time.0),
            _ => None,
        }
    }
}
