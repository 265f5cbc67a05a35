//! What the students' pages and the instructor's share.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use chrono::Local;
use tokio::sync::watch;

use super::announcements::Announcements;
use super::handout::Handout;
use super::queue::{Job, Stage};
use super::seat::{Seat, Seats};
use super::tester::Tester;
use super::troubles::Troubles;
use crate::exam::{Deadlines, Due, Exam};
use crate::handin::{Inbox, Stored};
use crate::http::{Reply, StatusCode};
use crate::model::Time;

pub struct Room {
    pub exam: Exam,
    /// How every link starts.
    pub url: String,
    pub seats: Seats,
    pub handouts: Vec<Handout>,
    pub inbox: Inbox,
    pub tester: Arc<Tester>,
    pub announcements: Announcements,
    pub deadlines: Mutex<Deadlines>,
    pub troubles: Arc<Troubles>,
}

pub fn now() -> Time {
    Local::now().fixed_offset()
}

impl Room {
    /// A new deadline or an extension counts at once. While a file cannot be read, the last stands.
    pub fn due(&self, seat: &Seat) -> Due {
        let mut deadlines = self.deadlines.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(error) = deadlines.catch_up(&self.exam) {
            self.troubles.tell(format!("the deadlines stay as they were: {error:#}"));
        }
        deadlines.of(&seat.student.id)
    }

    /// The latest first. The disk is the only record, so a restart forgets nothing.
    pub fn uploads(&self, seat: &Seat, problem: usize) -> Result<Vec<Stored>, Reply> {
        let uploads = self.inbox.uploads(&seat.student.id, &self.handouts[problem].id);
        uploads.map_err(|error| self.unreadable(&error))
    }

    pub fn watch(&self, seat: &Seat, problem: usize, upload: &Stored) -> watch::Receiver<Stage> {
        let (number, folder) = (upload.stamp.number, upload.folder.clone());
        self.tester.watch(Job { student: seat.number, problem, number, folder })
    }

    pub fn unreadable(&self, error: &io::Error) -> Reply {
        self.troubles.tell(format!("the uploads cannot be read: {}", error.kind()));
        let why = "The judge cannot read its uploads. Tell the instructor.";
        Reply::refusal(StatusCode::INTERNAL_SERVER_ERROR, why)
    }
}
