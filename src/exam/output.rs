//! Where a command may write: never on a hand-in or on the exam's own files, by whatever path.

mod place;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use place::{Places, resolved};

use super::folder::Exam;
use super::results_folder::{ResultsFolder, read_grades};
use crate::archive::{file_name, strip_extension};

/// What makes a folder a problem. Anything else in it may be the user's own.
const PROBLEM_PARTS: &[&str] = &[
    "data",
    "problem.yaml",
    "statement",
    "problem_statement",
    "submissions",
    "include",
    "starter",
    "tests",
    "generator",
    "generator.py",
    "input_validators",
    "output_validator",
    "output_validators",
];

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    HandIns,
    /// New files may be added to these.
    Problems,
    ExamFiles,
}

/// The files and folders that an output must stay out of.
#[derive(Default)]
pub struct Protected(Places<Contents>);

impl Exam {
    /// Checks where a grading of `hand_ins` is to copy its results, before the work and not after.
    pub fn check_results_copy(&self, path: &Path, hand_ins: &[PathBuf]) -> anyhow::Result<()> {
        if resolved(path) == resolved(&self.results_folder().json()) {
            return Ok(());
        }
        Protected::around(path).of(self).and(hand_ins).and(&self.against).check_file(path)
    }

    /// Checks where a test of the program in `tested` is to write its results.
    pub fn check_test_output(&self, path: &Path, tested: &[PathBuf]) -> anyhow::Result<()> {
        // A new file in the tested folder destroys nothing, nor does replacing a test's results.
        let is_harmless = !path.is_file() || read_grades(path).is_some();
        let tested = if is_harmless { &[] } else { tested };
        Protected::around(path).of(self).and(tested).check_file(path)
    }
}

impl Protected {
    /// The parts of each exam and problem that `output` lies in, be they in use or not.
    pub fn around(output: &Path) -> Self {
        let mut protected = Self::default();
        for folder in resolved(output).ancestors() {
            if folder.join("judge.toml").is_file() {
                protected.add_exam(folder);
            }
            if ["data/secret", "data/sample"].iter().any(|part| folder.join(part).is_dir()) {
                for part in PROBLEM_PARTS {
                    protected.0.add(&folder.join(part), Contents::Problems);
                }
            }
        }
        protected
    }

    /// Adds all that `exam` names, wherever it lies.
    pub fn of(mut self, exam: &Exam) -> Self {
        let (Some(file), config) = (&exam.file, &exam.config) else { return self };
        self.0.add(file, Contents::ExamFiles);
        self.add_exam(&config.folder);
        // A problem may be the exam's own folder, where outputs belong.
        let is_apart = |path: &Path| !resolved(&config.folder).starts_with(resolved(path));
        let problems = config.problems.iter().map(|entry| config.folder.join(entry.folder()));
        problems
            .filter(|path| is_apart(path))
            .for_each(|path| self.0.add(&path, Contents::Problems));
        self
    }

    pub fn and(mut self, hand_ins: &[PathBuf]) -> Self {
        hand_ins.iter().for_each(|path| self.0.add(path, Contents::HandIns));
        self
    }

    fn add_exam(&mut self, folder: &Path) {
        let results = ResultsFolder::of(folder);
        let stored = ["judge.toml", "decisions.toml"].map(|name| folder.join(name));
        stored
            .iter()
            .chain(&results.parts())
            .for_each(|path| self.0.add(path, Contents::ExamFiles));
        self.0.add(&folder.join("problems"), Contents::Problems);
        self.0.add(&folder.join("submissions"), Contents::HandIns);
        for path in results.exam().iter().flat_map(|exam| &exam.hand_ins) {
            self.0.add(&folder.join(path), Contents::HandIns);
        }
    }

    /// For a report or an export, which replaces what is there.
    pub fn check_file(&self, path: &Path) -> anyhow::Result<()> {
        ensure!(!path.is_dir(), "{} is a folder", path.display());
        ensure!(
            std::path::absolute(path)?.parent().is_some_and(Path::is_dir),
            "the folder of {} does not exist",
            path.display()
        );
        self.refuse(path, |_| true)?;
        ensure!(
            !path.exists() || strip_extension(&file_name(&resolved(path))).is_none(),
            "{} is an archive, and would be lost. Write somewhere else",
            path.display()
        );
        Ok(())
    }

    /// For a case or a new folder, which may be added to a problem but replace nothing of it.
    pub fn check_addition(&self, path: &Path) -> anyhow::Result<()> {
        self.refuse(path, |kind| kind != Contents::Problems || path.is_file())
    }

    /// For a folder whose contents are made and removed at will.
    pub fn check_scratch(&self, path: &Path) -> anyhow::Result<()> {
        self.refuse(path, |_| true)
    }

    fn refuse(&self, path: &Path, is_barred: impl Fn(Contents) -> bool) -> anyhow::Result<()> {
        let Some((root, kind)) = self.0.holding(path).find(|(_, kind)| is_barred(*kind)) else {
            return Ok(());
        };
        let what = match kind {
            Contents::HandIns => "what is being graded",
            Contents::Problems => "the problems",
            Contents::ExamFiles => "the exam's own files",
        };
        bail!("{} is part of {what} ({}). Write somewhere else", path.display(), root.display())
    }
}
