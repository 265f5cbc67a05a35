//! A student or a group, whose files stay on disk until they are asked for.

use std::sync::Arc;

use super::canvas;
use super::contents::MAX_KEPT;
use super::spool::{Spool, Spooled};
use super::upload::{HandIn, Upload};
use crate::archive::{self, Error};
use crate::model::{Fault, FileNote, Origin, System};

#[derive(Debug, Clone)]
pub struct Submitter {
    pub id: String,
    pub name: String,
    pub late: bool,
    pub origin: Origin,
    /// Each series together, and in it the latest first.
    pub(super) uploads: Vec<SpooledUpload>,
    pub(super) spool: Arc<Spool>,
}

#[derive(Debug, Clone)]
pub(super) struct SpooledUpload {
    /// All but its files and libraries.
    pub upload: Upload,
    pub files: Vec<Spooled>,
    pub libraries: Vec<Spooled>,
}

impl Submitter {
    /// Brings the uploads into memory. The earliest are left out once all pass the limit for one.
    pub fn read(&self) -> Result<Vec<Upload>, Fault> {
        let mut total = 0;
        let first = self.uploads.iter().position(|upload| !upload.files.is_empty());
        let read = |(at, spooled): (usize, &SpooledUpload)| {
            let mut upload = spooled.upload.clone();
            if first.is_some_and(|first| at > first) {
                upload.folder = format!("upload-{}/", self.uploads.len() - at);
            }
            upload.hand_in.id.clone_from(&self.id);
            total += spooled.files.iter().map(|file| file.length as u64).sum::<u64>();
            if total > MAX_KEPT.0 {
                let note = format!("with the other uploads, {}", Error::TooLarge(MAX_KEPT));
                upload.hand_in.unreadable.push(FileNote { path: upload.source.clone(), note });
            } else {
                self.fill(&mut upload.hand_in, spooled)?;
            }
            Ok(upload)
        };
        self.uploads.iter().enumerate().map(read).collect()
    }

    fn fill(&self, hand_in: &mut HandIn, spooled: &SpooledUpload) -> Result<(), Fault> {
        let get = |files: &[Spooled]| {
            let files: Result<_, _> = files.iter().map(|file| self.spool.get(file)).collect();
            files.map(archive::distinct)
        };
        (hand_in.files, hand_in.libraries) = (get(&spooled.files)?, get(&spooled.libraries)?);
        if self.origin.system == System::Canvas {
            canvas::restore_imported_names(hand_in);
        }
        Ok(())
    }

    /// Takes in the same student's uploads from elsewhere, whose order among these is unknown.
    pub(super) fn absorb(&mut self, other: Self) {
        let next_series = self.uploads.last().map_or(0, |last| last.upload.series + 1);
        for mut spooled in other.uploads {
            spooled.upload.series += next_series;
            self.uploads.push(spooled);
        }
        self.late |= other.late;
        self.origin.entries.extend(other.origin.entries);
    }
}
