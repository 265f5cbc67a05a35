//! What a student handed in at one time, in memory.

use chrono::{DateTime, NaiveDateTime, Utc};

use crate::model::{Arrival, File, FileNote, Time};

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Upload {
    pub hand_in: HandIn,
    /// Within a series the order of uploads is certain. Between two, it is unknown.
    pub series: usize,
    /// As the learning system marked it.
    pub late: bool,
    pub date: Date,
    /// The problem that it was handed in for, where the online judge took it.
    pub problem: Option<String>,
    /// Where it was found, for a person who must choose among uploads.
    pub source: String,
    /// What to put before its paths, so that each names one file among all the student's uploads.
    /// It is empty for the first of a download that has files.
    pub folder: String,
}

/// When an upload came, as its source states it. A file's own date is never taken for that.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum Date {
    #[default]
    Unstated,
    Illegible,
    /// With no time zone.
    OnTheClock(NaiveDateTime),
    Instant(DateTime<Utc>),
}

impl Upload {
    /// On the clocks of `deadline`.
    pub fn arrival(&self, deadline: Time) -> Option<Arrival> {
        let zone = *deadline.offset();
        match self.date {
            Date::Unstated => self.late.then_some(Arrival::Undated),
            Date::Illegible => Some(Arrival::Undated),
            Date::OnTheClock(time) => time.and_local_timezone(zone).single().map(Arrival::At),
            Date::Instant(time) => Some(Arrival::At(time.with_timezone(&zone))),
        }
    }

    /// One kind of file of all of `uploads`, each in its upload's folder.
    pub fn all(uploads: &[Self], kind: fn(&HandIn) -> &Vec<File>) -> Vec<File> {
        uploads
            .iter()
            .flat_map(|upload| kind(&upload.hand_in).iter().map(|file| upload.placed(file)))
            .collect()
    }

    pub fn placed(&self, file: &File) -> File {
        file.at(format!("{}{}", self.folder, file.path))
    }

    pub fn placed_note(&self, note: &FileNote) -> FileNote {
        FileNote { path: format!("{}{}", self.folder, note.path), note: note.note.clone() }
    }
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct HandIn {
    /// The student's.
    pub id: String,
    /// Sorted by path. An inner archive is a folder, and a document is emptied.
    pub files: Vec<File>,
    /// The code in `node_modules`, which is never taken for the student's own.
    pub libraries: Vec<File>,
    /// The names of the data files that were emptied for their size.
    pub emptied: Vec<String>,
    /// Litter and receipts.
    pub ignored: Vec<FileNote>,
    /// What may hold work but could not be read, so that a person must look.
    pub unreadable: Vec<FileNote>,
}
