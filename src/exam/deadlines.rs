//! Each student's deadline, as the exam's files state it now.

use chrono::{DateTime, Local, Utc};

use super::folder::Exam;
use crate::decide::Decisions;
use crate::model::{Course, Time};
use crate::store::Revision;

pub struct Deadlines {
    course: Course,
    decisions: Decisions,
    /// Of the two files, as they were when they were last tried.
    revisions: [Option<Revision>; 2],
}

/// The terms on which one student hands in.
#[derive(Clone, Copy)]
pub struct Due {
    pub course: Course,
    pub deadline: Option<Time>,
}

impl Deadlines {
    pub fn read(exam: &Exam) -> anyhow::Result<Self> {
        let (revisions, config) = (revisions(exam), exam.reopened()?.config);
        Ok(Self { course: config.course, decisions: Decisions::load(&config.folder)?, revisions })
    }

    /// Reads again what has changed. After an error it waits for the next change.
    pub fn catch_up(&mut self, exam: &Exam) -> anyhow::Result<()> {
        let now = revisions(exam);
        if now != self.revisions {
            self.revisions = now;
            *self = Self::read(exam)?;
        }
        Ok(())
    }

    pub fn of(&self, student: &str) -> Due {
        Due { course: self.course, deadline: self.decisions.deadline(student, self.course) }
    }
}

fn revisions(exam: &Exam) -> [Option<Revision>; 2] {
    let decisions = exam.config.folder.join("decisions.toml");
    [exam.file.as_deref().and_then(Revision::of), Revision::of(&decisions)]
}

impl Due {
    pub fn days_late(&self, arrived: Time) -> u32 {
        self.deadline.map_or(0, |deadline| self.course.days_late(deadline, arrived))
    }

    pub fn is_closed(&self, now: Time) -> bool {
        self.course.late.is_none() && self.days_late(now) > 0
    }

    /// On the clocks that the deadline is stated by.
    pub fn local(&self, time: DateTime<Utc>) -> Time {
        match self.deadline {
            Some(deadline) => time.with_timezone(deadline.offset()),
            None => time.with_timezone(&Local).fixed_offset(),
        }
    }
}
