//! Grading one program, which leaves the exam's results as they are.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::folder::Exam;
use crate::decide::Decisions;
use crate::grade::{Grader, Sources, score};
use crate::handin::{self, Class};
use crate::model::Results;

/// One program to grade.
pub struct Trial<'t> {
    /// A problem's id or folder.
    pub problem: &'t str,
    /// The program or, with `student`, the downloads of a whole class.
    pub paths: &'t [PathBuf],
    pub student: Option<&'t str>,
    /// The only case to run after the samples.
    pub case: Option<&'t str>,
}

pub struct Tested {
    pub results: Results,
    /// The input of the trial's only case.
    pub input: Option<String>,
}

impl Exam {
    pub fn test(&self, trial: &Trial) -> anyhow::Result<Tested> {
        let config = &self.config;
        let problems = [self.problem(trial.problem)?];
        let mut ids: Vec<_> = config.problems.iter().map(|entry| &*entry.id).collect();
        let class = trial.read(&ids)?;
        // A lone file is meant whatever its name.
        let is_lone =
            trial.student.is_none() && class.students[0].read()?[0].hand_in.files.len() == 1;
        ids.retain(|&id| id != problems[0].0.id && !is_lone);

        let machine = self.machine(&problems, &[])?;
        let sandbox = self.start_sandbox(&machine)?;
        let mut exam_problems = self.exam_problems(&problems, &config.policy, &machine)?;
        let mut input = None;
        if let (Some(name), Ok(prepared)) = (trial.case, &mut exam_problems[0].prepared) {
            let case = prepared.suite.cases.iter().find(|case| *case.name == *name);
            let case = case.with_context(|| format!("{} has no case `{name}`", trial.problem))?;
            input = Some(case.input.to_string());
            prepared.narrow_to(name);
        }
        let decisions = match trial.student {
            Some(_) => Decisions::load(&config.folder)?,
            None => Decisions::default(),
        };
        let grader = Grader {
            exam_problems: &exam_problems,
            other_problems: &ids,
            config,
            decisions: &decisions,
            machine: &machine,
        };
        let sources = Sources::now(grader.config, trial.paths);
        let mut results = grader.grade(class, sources, sandbox, &*self.observer.progress());
        machine.store.check()?;
        // One case is no ground for a score.
        if trial.case.is_none() {
            score(&mut results, &Decisions::default());
        }
        Ok(Tested { results, input })
    }
}

impl Trial<'_> {
    fn read(&self, problems: &[&str]) -> anyhow::Result<Class> {
        let first = &self.paths[0];
        let Some(id) = self.student else {
            return Ok(Class { students: vec![handin::read_one(first)?], ..Class::default() });
        };
        let mut class = handin::read_class(self.paths, problems)?;
        class.students.retain(|student| student.id == id);
        ensure!(
            !class.students.is_empty(),
            "{} has no student with the id `{id}`",
            first.display()
        );
        Ok(class)
    }
}
