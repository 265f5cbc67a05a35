//! Grading a class, and publishing its results.

use std::path::PathBuf;

use super::deciding::Decided;
use super::folder::{Exam, Judging};
use super::slurm::run_on_slurm;
use crate::cluster::Shard;
use crate::grade::decisions::Decisions;
use crate::grade::{Grader, keep_fixes, score, similar};
use crate::handin;
use crate::model::text::count;
use crate::model::{ExamSummary, Grades, Results};

/// Who does a grading's work.
#[derive(Clone, Copy)]
pub enum Workers {
    ThisMachine,
    /// This machine, for a share of the class only.
    Shard(Shard),
    Slurm,
}

pub struct Published {
    pub decided: Decided,
    /// The grades that were replaced.
    pub earlier: Option<Grades>,
}

impl Exam {
    pub fn usual_hand_ins(&self) -> PathBuf {
        self.config.folder.join("submissions")
    }

    /// Runs every program. The results have no scores until they are published.
    pub fn grade(&self, hand_ins: &[PathBuf], workers: Workers) -> anyhow::Result<Results> {
        let config = &self.config;
        let problems = self.problems()?;
        let decisions = Decisions::load(&config.folder)?;
        let ids: Vec<_> = config.problems.iter().map(|entry| &*entry.id).collect();
        let mut class = handin::read_class(hand_ins, &ids)?;
        self.warn_of(&class.warnings);
        let corpora = self.corpora()?;

        let secrets: Vec<_> = hand_ins.iter().chain(&self.against).map(PathBuf::as_path).collect();
        let machine = self.machine(&problems, &secrets)?;
        let sandbox = self.start_sandbox(&machine)?;
        let exam_problems = self.exam_problems(&problems, &config.policy, &machine)?;
        match workers {
            Workers::ThisMachine => {}
            Workers::Shard(shard) => class.students = shard.of(class.students),
            Workers::Slurm => run_on_slurm(self, &machine.store, hand_ins, class.students.len())?,
        }
        let grader = Grader {
            exam_problems: &exam_problems,
            other_problems: &[],
            config,
            decisions: &decisions,
            machine: &machine,
        };
        let mut results = grader.grade(class, hand_ins, sandbox, &*self.observer.progress());
        machine.store.check()?;
        if !matches!(workers, Workers::Shard(_)) {
            similar::compare(&mut results, corpora);
            for path in &self.against {
                results.exam.against.push(std::path::absolute(path)?.display().to_string());
            }
        }
        Ok(results)
    }

    /// Scores the results, and writes them to `results/`.
    pub fn publish(&self, mut results: Results) -> anyhow::Result<Published> {
        let folder = self.results_folder();
        let lock = folder.lock()?;
        // They are read again, as someone may have decided something while the class was running.
        let decisions = Decisions::load(&self.config.folder)?;
        score(&mut results, &decisions);
        let earlier = folder.grades();
        if let Some(earlier) = earlier.as_ref().filter(|_| !self.config.policy.fixes)
            && let dropped @ 1.. = keep_fixes(&mut results, earlier, &self.config.problems)
        {
            self.observer.note(&format!(
                "the cases or rules have changed, so the fix for {} is dropped. \
                 `judge grade --fixes` looks again",
                count(dropped, "program")
            ));
        }
        folder.write(&results, &decisions, &self.config.languages, &lock)?;
        Ok(Published { decided: Decided { results, decisions }, earlier })
    }

    /// The exam with the seed and the strictness of an earlier grading.
    pub fn with_terms_of(self, earlier: &ExamSummary) -> Self {
        let strict = earlier.strict && !self.config.policy.strict;
        self.with(Judging { seed: Some(earlier.seed), strict, ..Judging::default() })
    }

    /// Grades the hand-ins of an earlier grading again, in the same way.
    pub fn regrade(self, earlier: &ExamSummary) -> anyhow::Result<Published> {
        let hand_ins: Vec<_> =
            earlier.sources().map(|path| self.config.folder.join(path)).collect();
        let against = earlier.against.iter().map(PathBuf::from).collect();
        let exam = self.with_terms_of(earlier).against(against);
        exam.publish(exam.grade(&hand_ins, Workers::ThisMachine)?)
    }
}
