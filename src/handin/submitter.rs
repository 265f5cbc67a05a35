//! A student or a group, whose files stay on disk until they are asked for.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::canvas;
use super::contents::MAX_KEPT;
use super::served::Stamp;
use super::spool::{Spool, Spooled};
use super::upload::{Date, HandIn, Upload};
use crate::archive::{self, Error};
use crate::model::{Arrival, Fault, FileNote, Origin, Size, System, Time};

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
        let read = |spooled: &SpooledUpload| {
            let mut upload = spooled.upload.clone();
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
        self.uploads.iter().map(read).collect()
    }

    /// Each time at which something came, the latest first.
    pub fn arrivals(&self, deadline: Time) -> Vec<Option<Arrival>> {
        let arrivals = self.uploads.iter().map(|spooled| spooled.upload.arrival(deadline));
        BTreeSet::from_iter(arrivals).into_iter().rev().collect()
    }

    /// The student with only what had come by then.
    pub fn as_of(&self, last: Option<Arrival>, deadline: Time) -> Self {
        let mut earlier = self.clone();
        earlier.uploads.retain(|spooled| spooled.upload.arrival(deadline) <= last);
        earlier.late = earlier.uploads.iter().any(|spooled| spooled.upload.late);
        earlier
    }

    /// Gives each upload of a download but the first with files a folder of its own.
    pub(super) fn name_folders(&mut self) {
        let count = self.uploads.len();
        let downloaded =
            self.uploads.iter_mut().enumerate().filter(|(_, it)| it.upload.problem.is_none());
        for (at, spooled) in downloaded.skip_while(|(_, spooled)| spooled.files.is_empty()).skip(1)
        {
            spooled.upload.folder = format!("upload-{}/", count - at);
        }
    }

    /// How much [`Self::read`] would bring into memory.
    pub fn size(&self) -> Size {
        let files =
            self.uploads.iter().flat_map(|upload| upload.files.iter().chain(&upload.libraries));
        Size(files.map(|file| file.length as u64).sum())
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

    /// Adds an upload of the online judge. Those for one problem must come together, the latest first.
    pub(super) fn add_served(&mut self, problem: String, stamp: Stamp, mut spooled: SpooledUpload) {
        spooled.upload.series = self.uploads.last().map_or(0, |last| {
            last.upload.series + usize::from(last.upload.problem.as_ref() != Some(&problem))
        });
        spooled.upload.folder = format!("upload-{}/", stamp.number);
        (spooled.upload.problem, spooled.upload.date) = (Some(problem), Date::Instant(stamp.at));
        self.uploads.push(spooled);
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
