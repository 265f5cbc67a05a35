//! Fingerprints of all that a grading read, to tell later whether its results still hold.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::config::{Config, ProblemEntry};
use crate::decide::Decisions;
use crate::model::{Basis, Size};

/// How much of one student's folder is read. Beyond it, only the files' lengths count.
const MOST_READ: Size = Size::mib(512);

impl Basis {
    /// `hand_ins` are stated from the exam's folder.
    pub fn of(config: &Config, hand_ins: &[String]) -> Self {
        let Config { folder, problems, .. } = config;
        let languages = config.languages.iter();
        let commands: Vec<_> =
            languages.map(|own| (&own.id, &own.build, &own.run, own.time_factor)).collect();
        // Looking for fixes changes no grade.
        let mut policy = config.policy.clone();
        policy.fixes = false;
        let mut settings = BTreeMap::from([
            ("the limits".to_owned(), of_value(&config.limits)),
            (Self::POLICY.to_owned(), of_value(&policy)),
            ("the languages".to_owned(), of_value(&commands)),
        ]);
        settings
            .extend(problems.iter().map(|own| ([Self::PROBLEM, &own.id].concat(), of_value(own))));

        let mut files: Vec<_> = problems.iter().map(|entry| entry.folder()).collect();
        files.extend(hand_ins.iter().flat_map(|path| parts(folder, path.as_ref())));
        let files = files.into_par_iter().filter_map(|path| {
            let place = folder.join(&path);
            place.exists().then(|| (path.display().to_string(), of_files(&place)))
        });
        let chosen = ("a [[file]] in decisions.toml".into(), of_chosen_files(folder));
        Self { settings, files: files.chain([chosen]).collect() }
    }

    /// Whether both have the same cases and rules for this problem, given the same seed.
    pub fn agrees_on(&self, problem: &ProblemEntry, other: &Self) -> bool {
        let applies =
            |name: &&String| name.strip_prefix(Self::PROBLEM).is_none_or(|id| id == problem.id);
        let folder = problem.folder().display().to_string();
        self.files.get(&folder) == other.files.get(&folder)
            && self
                .settings
                .keys()
                .filter(applies)
                .all(|own| self.settings.get(own) == other.settings.get(own))
    }
}

/// A folder's entries, so that a change can be put down to a student. An archive is one part.
fn parts(exam: &Path, path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(exam.join(path)) else { return vec![path.to_owned()] };
    let names = entries.flatten().map(|entry| entry.file_name());
    names.filter(|name| !is_litter(name.as_bytes())).map(|name| path.join(name)).collect()
}

/// What file managers, git and Python leave behind when somebody only looks at a hand-in.
fn is_litter(name: &[u8]) -> bool {
    name.starts_with(b".") || name == b"__pycache__"
}

/// Names and contents, but no times, as those change when an exam is copied.
fn of_files(root: &Path) -> String {
    let mut hasher = blake3::Hasher::new();
    let mut room = if root.is_dir() { MOST_READ.0 } else { u64::MAX };
    let counts = |entry: &DirEntry| entry.depth() == 0 || !is_litter(entry.file_name().as_bytes());
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(counts).flatten() {
        let path = entry.path();
        let metadata = if entry.depth() == 0 { path.metadata() } else { path.symlink_metadata() };
        let Some(metadata) = metadata.ok().filter(|own| !own.is_dir()) else { continue };
        hasher.update(path.strip_prefix(root).unwrap_or(path).as_os_str().as_bytes());
        hasher.update(&metadata.len().to_le_bytes());
        if metadata.is_file() {
            // A file that cannot be read counts by its name and length.
            let _ = fs::File::open(path)
                .and_then(|file| hasher.update_reader(file.take(room)).map(drop));
            room = room.saturating_sub(metadata.len());
        } else if let Ok(target) = path.read_link() {
            hasher.update(target.as_os_str().as_bytes());
        }
    }
    short(hasher.finalize())
}

fn of_chosen_files(exam: &Path) -> String {
    of_value(&Decisions::load(exam).unwrap_or_default().chosen_files())
}

/// Going by `Debug` covers every setting that is added later, but only within one release.
fn of_value(value: &impl Debug) -> String {
    short(blake3::hash(format!("{value:?}").as_bytes()))
}

fn short(hash: blake3::Hash) -> String {
    hash.to_hex()[..12].to_owned()
}
