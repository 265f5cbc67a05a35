//! Whose file is which: turns a learning system's download, or a folder per student, into files.
//!
//! The names at the top of the download decide who the students are before any file is opened,
//! so no content, however broken, can drop one of them.

mod blackboard;
mod canvas;
mod contents;
mod download;
mod intake;
mod label;
mod litter;
mod names;
mod roster;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use crate::archive::Error;
use crate::archive::{self, Budget, Links, Source};
use crate::model::{File, FileNote, Size, System};
use download::Download;
use intake::Intake;
use roster::Roster;

#[derive(Debug, Clone, PartialEq)]
pub struct Class {
    pub system: System,
    /// Sorted by id.
    pub hand_ins: Vec<HandIn>,
    /// What belongs to no student.
    pub stray_files: Vec<FileNote>,
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct HandIn {
    pub id: String,
    pub name: String,
    pub late: bool,
    /// Sorted by path. An inner archive is a folder, and a file that is no program may be emptied.
    pub files: Vec<File>,
    /// Litter, earlier attempts and receipts.
    pub ignored: Vec<FileNote>,
    /// What may hold work but could not be read, so that a person must look.
    pub unreadable: Vec<FileNote>,
}

/// Reads a folder or an archive, failing only when it is unusable as a whole.
///
/// The ids of the exam's `problems` serve only to tell a class of one student, who has a folder
/// per problem, from a folder wrapped around the class.
pub fn read_class(path: &Path, problems: &[&str]) -> Result<Class, Error> {
    let read = || {
        let download = Download::find(path, problems)?;
        let mut roster = Roster::new(&download);
        let budget = class_budget();
        download.source.walk(Links::WithinTopFolder, &budget, &mut |entry| roster.take(entry))?;
        Ok(roster.finish())
    };
    read().map_err(|error: Error| error.at(path.display()))
}

/// Reads one file, folder or archive as the hand-in of a student who is named after it.
pub fn read_one(path: &Path) -> Result<HandIn, Error> {
    let source = Source::open(path).map_err(|error| error.at(path.display()))?;
    let name = archive::file_name(path);
    let id = if path.is_dir() { name.clone() } else { names::stem(&name) };
    let mut intake = Intake::default();
    if path.is_dir() || archive::strip_extension(&names::clean(&name)).is_some() {
        intake.unpack(&source, &name, "");
    } else {
        let mut file = std::fs::File::open(path).map_err(|e| Error::from(e).at(path.display()))?;
        intake.keep(&name, &mut file);
    }
    Ok(intake.finish(HandIn { name: id.clone(), id, ..HandIn::default() }))
}

/// What one pass over a whole download may read.
fn class_budget() -> Budget {
    Budget::new(Size::mib(64 << 10), 20_000_000)
}
