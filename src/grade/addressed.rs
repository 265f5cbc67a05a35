//! An upload to the online judge is for one problem, whatever its files are called. It is placed
//! just as it was when its student saw it tested: as if the exam had no other problem.

use super::naming::Naming;
use super::place::{By, Placement, Placer};
use crate::decide::FileDecision;
use crate::handin::{HandIn, Upload};
use crate::model::{Fault, File, FileNote};
use crate::program::ProgramFiles;

impl<'a> Placer<'_, 'a> {
    /// As [`Self::place`] does, for an upload that is addressed to the problem `id`.
    pub fn place_addressed(
        &self,
        upload: &Upload,
        id: &str,
        decided: &[FileDecision],
    ) -> (Vec<Placement<'a>>, Vec<FileNote>) {
        let mut placements: Vec<_> = decided.iter().map(|_| Placement::Missing).collect();
        let Some(problem) = self.position_of(id) else { return (placements, Vec::new()) };
        let (mut only, notes) =
            self.alone(problem, id, |placer| placer.place(&view(upload), &[decided[problem]]));
        placements[problem] = match only.remove(0) {
            Placement::Chosen(source, by) if by != By::Decision => {
                Placement::Chosen(source, By::Address)
            }
            placement => placement,
        };
        (placements, notes)
    }

    /// The rivals of a program that was chosen from an addressed upload, which are in that upload.
    pub fn addressed_rivals(
        &self,
        uploads: &[Upload],
        problem: usize,
        chosen: &ProgramFiles<'a>,
    ) -> Result<Vec<ProgramFiles<'a>>, Fault> {
        let holds = |upload: &&Upload| chosen.entry().path.starts_with(&upload.folder);
        let Some((upload, id)) = uploads
            .iter()
            .filter(holds)
            .find_map(|upload| Some((upload, upload.problem.as_ref()?)))
        else {
            return Ok(Vec::new());
        };
        let by = if (self.defines)(problem, chosen) { By::Definition } else { By::Address };
        let placement = [Placement::Chosen(chosen.clone(), by)];
        Ok(self
            .alone(problem, id, |placer| placer.rivals(&view(upload).files, &placement))?
            .remove(0))
    }

    pub fn position_of(&self, id: &str) -> Option<usize> {
        self.naming.position_of(id).filter(|&problem| problem < self.problems)
    }

    fn alone<T>(&self, problem: usize, id: &str, work: impl FnOnce(&Placer<'_, 'a>) -> T) -> T {
        work(&Placer {
            naming: &Naming::new(&[id]),
            languages: self.languages,
            problems: 1,
            passes_samples: &|_, source| (self.passes_samples)(problem, source),
            defines: &|_, source| (self.defines)(problem, source),
            tested_in: &|_, files: &[File]| (self.tested_in)(problem, files),
        })
    }
}

/// It borrows no file from another upload.
fn view(upload: &Upload) -> HandIn {
    let HandIn { id, files, ignored, unreadable, .. } = &upload.hand_in;
    HandIn {
        id: id.clone(),
        files: files.iter().map(|file| upload.placed(file)).collect(),
        ignored: ignored.iter().map(|note| upload.placed_note(note)).collect(),
        unreadable: unreadable.iter().map(|note| upload.placed_note(note)).collect(),
        ..HandIn::default()
    }
}
