//! Testing one upload after another as the students' kit does, on a machine that stays warm.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::folder::Exam;
use super::problems::Loaded;
use crate::decide::Decisions;
use crate::grade::{ExamProblem, Grader, Sources, Unwatched, score};
use crate::handin::{self, Class};
use crate::model::{File, Results, Size};
use crate::program::Machine;
use crate::sandbox::Mode;

/// A small archive may unpack to far more than an online judge should hold in memory.
const LARGEST_TESTED: Size = Size::mib(16);

/// The kit, ready to test programs. It has never read a hidden case.
pub struct Practice<'p, 'a> {
    kit: &'a Exam,
    problems: &'p [ExamProblem<'a>],
    machine: &'a Machine<'a>,
    sandbox: String,
}

impl Exam {
    /// Programs that come over the network never run unconfined.
    pub fn require_sandbox(&self) -> anyhow::Result<()> {
        ensure!(
            self.mode != Some(Mode::None),
            "with `--sandbox none` any student could read the exam and take over this machine"
        );
        Ok(())
    }

    /// Writes the kit where [`Self::practise`] finds it, and returns its files.
    pub fn lay_out_kit(&self, problems: &[Loaded]) -> anyhow::Result<Vec<File>> {
        let (files, folder) = (self.kit(problems)?, self.kit_folder());
        let _ = fs::remove_dir_all(&folder);
        for file in &files {
            fs::create_dir_all(folder.join(file.folder()))
                .and_then(|()| fs::write(folder.join(&file.path), &file.bytes))
                .with_context(|| format!("cannot write the kit in {}", folder.display()))?;
        }
        Ok(files)
    }

    /// The kit shares this exam's cache, so the grading repeats none of its builds or runs.
    pub fn practise<T>(&self, work: impl FnOnce(&Practice) -> T) -> anyhow::Result<T> {
        let config = &self.config;
        let file = self.kit_folder().join("judge.toml");
        let mut kit = Self::open(Some(&file), self.mode, self.observer)?;
        kit.config.cache.clone_from(&config.cache);
        let mut secrets = vec![config.folder.join("."), self.usual_hand_ins()];
        secrets.extend(config.problems.iter().map(|entry| config.folder.join(entry.folder())));

        let loaded = kit.problems()?;
        let machine =
            kit.machine(&loaded, &Vec::from_iter(secrets.iter().map(PathBuf::as_path)))?;
        let sandbox = kit.start_sandbox(&machine)?;
        let problems = kit.exam_problems(&loaded, &kit.config.policy, &machine)?;
        Ok(work(&Practice { kit: &kit, problems: &problems, machine: &machine, sandbox }))
    }

    fn kit_folder(&self) -> PathBuf {
        self.config.cache.join("served-kit")
    }
}

impl Practice<'_, '_> {
    /// `problem` is a place in the exam. Nothing comes of an upload that is too large to test.
    pub fn test(&self, problem: usize, upload: &Path) -> anyhow::Result<Option<Results>> {
        let student = handin::read_one(upload)?;
        if student.size() > LARGEST_TESTED {
            return Ok(None);
        }
        let decisions = &Decisions::default();
        let grader = Grader {
            exam_problems: &self.problems[problem..=problem],
            other_problems: &[],
            config: &self.kit.config,
            decisions,
            machine: self.machine,
        };
        let class = Class { students: vec![student], ..Class::default() };
        let mut results = grader.grade(class, Sources::default(), self.sandbox.clone(), &Unwatched);
        self.machine.store.check()?;
        score(&mut results, decisions);
        Ok(Some(results))
    }
}
