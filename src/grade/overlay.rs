//! A program and its helper files may come in different uploads. This brings them together.

use std::collections::HashSet;

use super::naming::{Clarity, Naming};
use crate::handin::{HandIn, Upload};
use crate::language::Languages;
use crate::model::File;
use crate::program::{ProgramFiles, Role, find};

/// Each upload of a series, the latest first, as it is to be graded.
///
/// Its programs get the files that they need from the others. A helper that comes without a
/// program is taken out, and replaces its namesake in the earlier uploads.
pub fn views(series: &[Upload], languages: &Languages, naming: &Naming) -> Vec<HandIn> {
    let mut corrections: Vec<File> = Vec::new();
    let view = |(at, upload): (usize, &Upload)| {
        let own: HashSet<_> = upload.hand_in.files.iter().map(|file| &*file.path).collect();
        let nearest_first = series[at..].iter().chain(series[..at].iter().rev());
        let pool = first_of_each_path(
            corrections.iter().chain(nearest_first.flat_map(|u| &u.hand_in.files)),
        );
        // Too many sources are refused when the upload is placed.
        let sources = find(&pool, languages).unwrap_or_default();
        let (programs, others): (Vec<_>, Vec<_>) =
            sources.iter().partition(|source| own.contains(&*source.entry().path));

        let lent: HashSet<_> = others.iter().flat_map(|source| helpers(source)).collect();
        let programs = programs
            .iter()
            .filter(|source| stands_alone(source, naming) || !lent.contains(&*source.entry().path));
        let needed: HashSet<_> =
            programs.flat_map(|source| helpers(source).chain([&*source.entry().path])).collect();

        let mut files = Vec::new();
        for file in &pool {
            let path = &*file.path;
            if needed.contains(path) || own.contains(path) && !lent.contains(path) {
                files.push(upload.placed(file));
            } else if own.contains(path) {
                corrections.push(file.clone());
            }
        }
        let HandIn { id, ignored, unreadable, .. } = &upload.hand_in;
        HandIn {
            id: id.clone(),
            files,
            ignored: ignored.iter().map(|note| upload.placed_note(note)).collect(),
            unreadable: unreadable.iter().map(|note| upload.placed_note(note)).collect(),
            ..HandIn::default()
        }
    };
    series.iter().enumerate().map(view).collect()
}

/// Whether it is a program in its own right, even if another one names it.
fn stands_alone(source: &ProgramFiles, naming: &Naming) -> bool {
    source.language.main.is_some() && source.role > Role::Fragment
        || naming.of(source.entry()).is_some_and(|(_, clarity)| clarity == Clarity::Exact)
}

fn helpers<'s>(source: &'s ProgramFiles) -> impl Iterator<Item = &'s str> {
    source.files[1..].iter().chain(&source.data).map(|file| &*file.path)
}

/// Sorted by path.
fn first_of_each_path<'f>(files: impl Iterator<Item = &'f File>) -> Vec<File> {
    let mut seen = HashSet::new();
    let mut first: Vec<_> = files.filter(|file| seen.insert(&file.path)).cloned().collect();
    first.sort_by(|a, b| a.path.cmp(&b.path));
    first
}
