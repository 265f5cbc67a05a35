//! Looking for the one-edit fix of a single program, after the class was graded.

use super::folder::{Exam, Judging};
use super::lookup::{find_problem, find_student};
use super::testing::Trial;
use crate::model::Fix;

impl Exam {
    /// Runs the student's program again with `--fixes`, which takes seconds, and stores nothing.
    pub fn find_fix(&self, student: &str, problem: &str) -> anyhow::Result<Option<Fix>> {
        let results = self.results_folder().read()?;
        let student = find_student(&results, student)?;
        let graded = &student.problems[find_problem(&results, problem)?];
        let paths: Vec<_> =
            results.exam.sources().map(|path| self.config.folder.join(path)).collect();
        let exam = Self::open(self.file.as_deref(), self.mode, self.observer)?
            .as_graded(&results.exam)
            .with(Judging { fixes: true, ..Judging::default() });
        let trial = Trial { problem, paths: &paths, student: Some(&student.id), case: None };
        let found = exam.test(&trial)?.results.students.swap_remove(0).problems.swap_remove(0);
        anyhow::ensure!(
            found.fingerprint == graded.fingerprint,
            "the hand-in has changed since it was graded: run `judge grade` first"
        );
        Ok(found.fix)
    }
}
