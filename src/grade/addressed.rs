//! An upload to the online judge is for one problem, whatever its files are called. It is placed
//! just as it was when its student saw it tested: as if the exam had no other problem. Only a
//! problem that would be missing looks into the uploads for others.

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
        let (mut only, mut notes) =
            self.alone(problem, id, |placer| placer.place(&view(upload), &[decided[problem]]));
        placements[problem] = match only.remove(0) {
            Placement::Chosen(source, by) if by != By::Decision => {
                Placement::Chosen(source, By::Address)
            }
            placement => placement,
        };
        let is_for_another = |note: &&mut FileNote| {
            let named = self.naming.of(&File::new(&*note.path, ""));
            named.is_some_and(|(other, _)| other != problem)
        };
        for note in notes.iter_mut().filter(is_for_another) {
            note.note = format!("it was uploaded for {id}, and is named after another problem");
        }
        (placements, notes)
    }

    /// A problem with no upload of its own may have its answer in the last upload for another, or
    /// for one that the exam has since renamed.
    pub fn place_misaddressed(
        &self,
        uploads: &[Upload],
        decided: &[FileDecision],
        placements: &mut [Placement<'a>],
    ) {
        let last = uploads.chunk_by(|a, b| a.series == b.series).map(|series| &series[0]);
        for (upload, id) in last.filter_map(|upload| Some((upload, upload.problem.as_ref()?))) {
            if !placements.iter().any(|placement| matches!(placement, Placement::Missing)) {
                return;
            }
            let is_for_no_problem = self.naming.position_of(id).is_none();
            for (problem, found) in self.place(&view(upload), decided).0.into_iter().enumerate() {
                let is_free = |source: &ProgramFiles| {
                    let mut chosen = placements.iter().filter_map(Placement::source);
                    chosen.all(|own| own.entry() != source.entry())
                };
                let is_answer = match &found {
                    Placement::Chosen(_, By::Decision | By::Definition) => true,
                    Placement::Chosen(source, by) if !is_for_no_problem => {
                        let named = self.naming.of(source.entry()).map(|(named, _)| named);
                        let passes = || (self.passes_samples)(problem, source) == Ok(true);
                        match is_free(source) {
                            true => *by != By::BeingAlone,
                            false => named == Some(problem) && passes(),
                        }
                    }
                    _ => is_for_no_problem,
                };
                if is_answer && matches!(placements[problem], Placement::Missing) {
                    placements[problem] = found;
                }
            }
        }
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
