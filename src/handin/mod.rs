//! Whose file is which: turns learning systems' downloads, or a folder per student, into a class.
//!
//! The names at the top of a download decide who the students are before any of their files is
//! opened, so no content, however broken, can drop one of them. One pass then puts the files in a
//! temporary file, from which each student's are read when needed.

mod blackboard;
mod canvas;
mod contents;
mod dates;
mod download;
mod feedback;
mod gradescope;
mod inbox;
mod intake;
mod item;
mod label;
pub mod libraries;
mod litter;
mod merge;
mod names;
mod roster;
mod served;
mod spool;
mod submitter;
#[cfg(test)]
mod tests;
mod upload;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use download::Download;
pub use feedback::{attachments, feedback_path};
pub use inbox::{Inbox, Stored};
use intake::Intake;
use roster::Roster;
pub use served::Stamp;
use spool::Spool;
pub use submitter::Submitter;
use upload::Date;
pub use upload::{HandIn, Upload};

use crate::archive::{self, Container, Links};
use crate::model::{FileNote, Origin, System};

#[derive(Debug, Default, Clone)]
pub struct Class {
    /// The first learning system that any of its sources is from.
    pub system: System,
    /// Sorted by id.
    pub students: Vec<Submitter>,
    /// What belongs to no student.
    pub stray_files: Vec<FileNote>,
    /// What the instructor should know before the grading starts.
    pub warnings: Vec<String>,
}

impl Class {
    /// Whether its sources could tell of lateness at all.
    pub fn is_dated(&self) -> bool {
        let mut uploads = self.students.iter().flat_map(|student| &student.uploads);
        self.system == System::Canvas
            || uploads.any(|spooled| spooled.upload.date != Date::Unstated)
    }
}

/// Reads folders and archives as one class, failing only when one is unusable as a whole.
///
/// The ids of the exam's `problems` serve to tell a student's own names from a system's.
pub fn read_class(paths: &[PathBuf], problems: &[&str]) -> anyhow::Result<Class> {
    let spool = Arc::new(Spool::new()?);
    let mut class = Class::default();
    for path in paths {
        let named = || path.display().to_string();
        let download = Download::find(path, problems).with_context(named)?;
        let mut roster = Roster::new(&download, problems, &spool);
        let budget = download::budget();
        let walked =
            download.source.walk(Links::WithinTopFolder, &budget, &mut |entry| roster.take(entry));
        spool.check()?;
        walked.with_context(named)?;

        let students = roster.finish(&mut class.warnings);
        ensure!(
            !students.is_empty(),
            "{} holds no student: add a folder for each, or name a download",
            named()
        );
        class.students.extend(students);
        class.stray_files.extend(download.strays());
        class.warnings.extend(download.warning(problems));
        if !class.system.has_gradebook() && download.system != System::Folders {
            class.system = download.system;
        }
    }
    class.students = merge::merge(class.students, &mut class.warnings);
    class.students.iter_mut().for_each(Submitter::name_folders);
    Ok(class)
}

/// Reads one file, folder or archive as the one upload of a student who is named after it.
pub fn read_one(path: &Path) -> anyhow::Result<Submitter> {
    let named = || path.display().to_string();
    let source = Container::open(path).with_context(named)?;
    let name = archive::file_name(path);
    let id = if path.is_dir() { name.clone() } else { names::stem(&name) };
    let spool = Arc::new(Spool::new()?);
    let mut intake = Intake::new(&spool);
    if path.is_dir() || archive::strip_extension(&names::clean(&name)).is_some() {
        intake.unpack(&source, &name, "");
    } else {
        intake.keep(&name, &mut std::fs::File::open(path).with_context(named)?);
    }
    spool.check()?;
    let origin = Origin { id: id.clone(), entries: vec![name.clone()], ..Origin::default() };
    let uploads = vec![intake.finish(0, name)];
    Ok(Submitter { name: id.clone(), id, late: false, origin, uploads, spool })
}
