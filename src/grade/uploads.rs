//! For each problem, the latest upload that answers it counts. A person settles an unknown order.

use std::collections::HashSet;

use super::overlay;
use super::place::{By, Placement, Placer};
use crate::decide::FileDecision;
use crate::handin::{HandIn, Upload};
use crate::model::{File, FileNote};
use crate::program::ProgramFiles;

/// What became of one student's files.
pub struct Placed<'a> {
    /// One for each problem.
    pub placements: Vec<Placement<'a>>,
    pub other_files: Vec<FileNote>,
}

/// What one upload holds for one problem, where that is not nothing.
struct Answer<'u, 'a> {
    upload: &'u Upload,
    placement: Placement<'a>,
}

/// `is_whole_exam` is false when the uploads may answer problems that `placer` is not asked about.
pub fn place<'a>(
    placer: &Placer<'_, 'a>,
    uploads: &[Upload],
    decided: &[FileDecision],
    is_whole_exam: bool,
) -> Placed<'a> {
    if let [only @ Upload { problem: None, .. }] = uploads {
        let (placements, other_files) = placer.place(&only.hand_in, decided);
        return Placed { placements, other_files };
    }
    // "Nothing was handed in" is a word on all the uploads together, so it waits until the end.
    let paths: Vec<_> = decided
        .iter()
        .map(|&own| if own == FileDecision::NothingHandedIn { FileDecision::Open } else { own })
        .collect();
    let mut answers: Vec<Vec<Answer>> = decided.iter().map(|_| Vec::new()).collect();
    let mut notes = Vec::new();
    for series in uploads.chunk_by(|a, b| a.series == b.series) {
        let address = series[0].problem.as_deref();
        let is_for_another =
            |problem| address.is_some_and(|id| placer.position_of(id) != Some(problem));
        let mut is_settled: Vec<_> = (0..decided.len()).map(is_for_another).collect();
        let views = match address {
            None => overlay::views(series, placer.languages, placer.naming),
            Some(_) => Vec::new(),
        };
        for (at, upload) in series.iter().enumerate() {
            // Earlier uploads are built and tried only while they could still count.
            if !is_settled.contains(&false) {
                notes.push(Vec::new());
                continue;
            }
            let (placements, own_notes) = match address {
                None => placer.place(&views[at], &paths),
                Some(id) => placer.place_addressed(upload, id, &paths),
            };
            notes.push(own_notes);
            for (problem, placement) in placements.into_iter().enumerate() {
                is_settled[problem] |= match placement {
                    Placement::Chosen(_, by) => {
                        by == By::Decision
                            || by != By::BeingAlone && paths[problem] == FileDecision::Open
                    }
                    _ => false,
                };
                if !matches!(placement, Placement::Missing) {
                    answers[problem].push(Answer { upload, placement });
                }
            }
        }
    }
    let settle = |(problem, mut answers): (usize, Vec<Answer<'_, 'a>>)| {
        if let Some(at) = answers.iter().position(|answer| answer.by() == Some(By::Decision)) {
            return answers.swap_remove(at).placement;
        }
        let fails =
            |source: &ProgramFiles<'a>| (placer.passes_samples)(problem, source) == Ok(false);
        match latest(answers, &fails, is_whole_exam) {
            Placement::Unresolved(..) if decided[problem] == FileDecision::NothingHandedIn => {
                Placement::Missing
            }
            placement => placement,
        }
    };
    let mut placements: Vec<_> = answers.into_iter().enumerate().map(settle).collect();
    placer.place_misaddressed(uploads, decided, &mut placements);
    let other_files = other_files(uploads, notes, &placements);
    Placed { placements, other_files }
}

fn latest<'a>(
    mut answers: Vec<Answer<'_, 'a>>,
    fails_samples: &dyn Fn(&ProgramFiles<'a>) -> bool,
    is_whole_exam: bool,
) -> Placement<'a> {
    // A program that is only alone in its upload, and fails the sample, may be about something else.
    let is_stray = |answer: &Answer<'_, 'a>| {
        answer.by() == Some(By::BeingAlone) && answer.source().is_some_and(fails_samples)
    };
    if !is_whole_exam && !answers.iter().all(is_stray) {
        answers.retain(|answer| !is_stray(answer));
    }
    let series = answers.chunk_by(|a, b| a.upload.series == b.upload.series);
    let latest: Vec<_> = series.map(|answers| &answers[0]).collect();
    let fault = latest.iter().find_map(|answer| match &answer.placement {
        Placement::Fault(fault) => Some(fault.clone()),
        _ => None,
    });
    let why = match (&answers[..], fault) {
        ([], _) => return Placement::Missing,
        (_, Some(fault)) => return Placement::Fault(fault),
        ([_], _) => None,
        ([first, ..], _) if latest[1..].iter().any(|other| !other.is_copy_of(first)) => {
            Some("Several uploads may answer it, and their order is not known.")
        }
        ([first, next, ..], _)
            if first.source().is_none() || first.name() != next.name() && is_stray(first) =>
        {
            Some("The latest upload may answer it or not, and there is an earlier one.")
        }
        _ => None,
    };
    let Some(why) = why else { return answers.swap_remove(0).placement };
    let lines = [why.to_owned()].into_iter().chain(answers.iter().map(Answer::describe));
    let choices = answers.iter().flat_map(Answer::choices).collect();
    Placement::Unresolved(lines.collect::<Vec<_>>().join("\n"), choices)
}

impl<'a> Answer<'_, 'a> {
    fn source(&self) -> Option<&ProgramFiles<'a>> {
        self.placement.source()
    }

    fn by(&self) -> Option<By> {
        if let Placement::Chosen(_, by) = self.placement { Some(by) } else { None }
    }

    fn name(&self) -> Option<&str> {
        Some(self.source()?.entry().name())
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        let contents = |source: &ProgramFiles| {
            source.all_files().map(|file| file.bytes.clone()).collect::<Vec<_>>()
        };
        self.source().zip(other.source()).is_some_and(|(a, b)| contents(a) == contents(b))
    }

    fn choices(&self) -> Vec<String> {
        match &self.placement {
            Placement::Unresolved(_, choices) => choices.clone(),
            _ => self.source().iter().map(|source| source.entry().path.clone()).collect(),
        }
    }

    fn describe(&self) -> String {
        let what = match &self.placement {
            Placement::Unresolved(why, _) => why.clone(),
            Placement::Fault(fault) => fault.to_string(),
            _ => self.choices().concat(),
        };
        format!("From {}: {what}", self.upload.source)
    }
}

/// A note on each file of each upload that is no part of a chosen program.
fn other_files(
    uploads: &[Upload],
    notes: Vec<Vec<FileNote>>,
    placements: &[Placement],
) -> Vec<FileNote> {
    // A file keeps its allocation when it is lent to another upload under another path.
    let identity = |file: &File| file.bytes.as_ptr();
    let used: HashSet<_> = placements
        .iter()
        .filter_map(Placement::source)
        .flat_map(ProgramFiles::all_files)
        .map(identity)
        .collect();
    let mut all = Vec::new();
    for (upload, notes) in uploads.iter().zip(notes) {
        let HandIn { files, unreadable, ignored, .. } = &upload.hand_in;
        all.extend(unreadable.iter().map(|note| upload.placed_note(note)));
        for file in files.iter().filter(|file| !used.contains(&identity(file))) {
            let path = upload.placed(file).path;
            let own = notes.iter().find(|note| note.path == path).cloned();
            all.push(own.unwrap_or(FileNote {
                path,
                note: "from an upload that does not count for its problem".into(),
            }));
        }
        all.extend(ignored.iter().map(|note| upload.placed_note(note)));
    }
    all
}
