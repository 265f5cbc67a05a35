//! What the server remembers: the open exam, and the queue through it.

use std::fs;

use super::queue::{Assignment, Queue};
use crate::decide::{Decision, Matter};
use crate::exam::lookup::find_problem;
use crate::exam::{Affected, Decided, Exam, Session};

pub struct Desk {
    pub session: Session,
    pub queue: Queue,
    assignment: Assignment,
}

impl Desk {
    pub fn open(exam: &Exam, assignment: Assignment) -> anyhow::Result<Self> {
        let session = Session::open(exam)?;
        for problem in &assignment.problems {
            find_problem(&session.decided.results, problem)?;
        }
        Ok(Self { queue: Queue::new(&session, &assignment), session, assignment })
    }

    pub fn decided(&self) -> &Decided {
        &self.session.decided
    }

    /// Takes in what was graded or decided elsewhere.
    pub fn catch_up(&mut self, exam: &Exam) -> anyhow::Result<()> {
        if self.session.is_behind(exam) {
            self.session = Session::open(exam)?;
            self.queue = Queue::new(&self.session, &self.assignment);
        }
        Ok(())
    }

    pub fn record(
        &mut self,
        exam: &Exam,
        new: Vec<Decision>,
        lock: &fs::File,
    ) -> anyhow::Result<()> {
        // Only an undo can bring a stray entry back, or make one.
        let is_undo = new.iter().any(|decision| matches!(decision, Decision::Undo(_)));
        let affected = self.session.record(exam, new, lock)?;
        let decided = &self.session.decided;
        let is_updated = match affected {
            Affected::Students(places) => {
                places.into_iter().all(|place| self.queue.update(place, decided))
            }
            Affected::Everyone => false,
        };
        if !is_updated {
            self.queue = Queue::new(&self.session, &self.assignment);
        } else if is_undo || self.queue.class_matters > 0 {
            self.queue.class_matters = Matter::of_class(&decided.results, &decided.decisions).len();
        }
        Ok(())
    }
}
