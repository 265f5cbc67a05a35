//! Grading a class, and publishing its results.

use std::cell::LazyCell;
use std::path::PathBuf;

use super::deciding::Decided;
use super::folder::{Exam, Judging};
use super::slurm::run_on_slurm;
use crate::cluster::Shard;
use crate::decide::Decisions;
use crate::grade::{Grader, Sources, keep_fixes, score, similar};
use crate::handin::{self, Class};
use crate::model::text::count;
use crate::model::{ExamSummary, Grades, Results, Status, Student};

/// A class of up to this many is soon done, and the terminal shows its bugs with its grades.
const SMALL_CLASS: usize = 30;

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
        self.grade_in_steps(hand_ins, workers, None)
    }

    /// With `announce`, a large class's grades are published before any bug is looked for. The second
    /// step needs the cache, and a regrade has no use for it, as it finds most bugs there.
    pub fn grade_in_steps(
        &self,
        hand_ins: &[PathBuf],
        workers: Workers,
        announce: Option<&dyn Fn(&Published)>,
    ) -> anyhow::Result<Results> {
        let config = &self.config;
        let sources = Sources::now(config, hand_ins);
        let problems = self.problems()?;
        let decisions = Decisions::load(&config.folder)?;
        let ids: Vec<_> = config.problems.iter().map(|entry| &*entry.id).collect();
        let mut class = handin::read_class(hand_ins, &ids)?;
        self.warn_of(&class.warnings);
        if config.course.late.is_some() && !class.is_dated() {
            self.observer.warn("these hand-ins do not say when they came, so none counts as late");
        }
        let announce = announce.filter(|_| {
            class.students.len() > SMALL_CLASS
                && (config.policy.counterexamples || config.policy.fixes)
                && !self.judging.no_cache
                && self.results_folder().grades().is_none()
        });
        let mut verdicts_only = config.policy.clone();
        (verdicts_only.counterexamples, verdicts_only.fixes) = (false, false);
        let corpora_of = |class: &Class| {
            let mut corpora = self.corpora()?;
            corpora.add_uploads(&class.students)?;
            anyhow::Ok(corpora)
        };
        let corpora = corpora_of(&class)?;

        let secrets: Vec<_> = hand_ins.iter().chain(&self.against).map(PathBuf::as_path).collect();
        let machine = self.machine(&problems, &secrets)?;
        let sandbox = self.start_sandbox(&machine)?;
        let exam_problems = self.exam_problems(&problems, &config.policy, &machine)?;
        if !matches!(workers, Workers::Shard(_)) {
            let paths = hand_ins.iter().flat_map(std::path::absolute);
            let paths: Vec<_> = paths.map(|path| path.display().to_string()).collect();
            self.results_folder().begin_grading(&paths)?;
        }
        match workers {
            Workers::ThisMachine => {}
            Workers::Shard(shard) => class.students = shard.of(class.students),
            Workers::Slurm => run_on_slurm(self, &machine.store, hand_ins, class.students.len())?,
        }
        let step = |class, exam_problems, corpora| {
            let (decisions, machine) = (&decisions, &machine);
            let grader = Grader { exam_problems, other_problems: &[], config, decisions, machine };
            let progress = self.observer.progress();
            let mut results = grader.grade(class, sources.clone(), sandbox.clone(), &*progress);
            machine.store.check()?;
            if !matches!(workers, Workers::Shard(_)) {
                similar::compare(&mut results, corpora);
                for path in &self.against {
                    results.exam.against.push(std::path::absolute(path)?.display().to_string());
                }
            }
            anyhow::Ok(results)
        };
        let Some(announce) = announce else { return step(class, &exam_problems, corpora) };
        let unexplained = self.exam_problems(&problems, &verdicts_only, &machine)?;
        let results = step(class.clone(), &unexplained, corpora)?;
        let mut all = results.students.iter().flat_map(|student| &student.problems);
        if !all.any(|result| matches!(result.status, Status::Failed | Status::CompileError)) {
            return Ok(results);
        }
        announce(&self.publish(results)?);
        let corpora = corpora_of(&class)?;
        step(class, &exam_problems, corpora)
    }

    /// Scores the results, and writes them to `results/`.
    pub fn publish(&self, mut results: Results) -> anyhow::Result<Published> {
        let folder = self.results_folder();
        let lock = self.lock_results()?;
        // They are read again, as someone may have decided something while the class was running.
        let decisions = Decisions::load(&self.config.folder)?;
        self.recall_tests_under_set_scores(&mut results, &decisions);
        self.score(&mut results, &decisions);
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
        folder.end_grading()?;
        Ok(Published { decided: Decided { results, decisions }, earlier })
    }

    /// Only the last results know what the tests gave, where a set score does not say.
    fn recall_tests_under_set_scores(&self, results: &mut Results, decisions: &Decisions) {
        let earlier = LazyCell::new(|| {
            let mut earlier = self.results_folder().read().ok()?;
            score(&mut earlier, decisions);
            Some(earlier)
        });
        for Student { id, problems, .. } in &mut results.students {
            for result in problems {
                if decisions
                    .standing(id, result)
                    .set_score()
                    .is_some_and(|set| set.seen.is_partial())
                {
                    let students = earlier.iter().flat_map(|earlier| &earlier.students);
                    let mut answers =
                        students.filter(|old| old.id == *id).flat_map(|old| &old.problems);
                    result.tests_when_set = answers
                        .find(|old| old.problem == result.problem)
                        .and_then(|old| old.tests_when_set);
                }
            }
        }
    }

    /// The exam with the seed and the strictness of an earlier grading.
    pub fn with_terms_of(self, earlier: &ExamSummary) -> Self {
        let strict = earlier.strict && !self.config.policy.strict;
        self.with(Judging { seed: Some(earlier.seed), strict, ..Judging::default() })
    }

    /// Grades the hand-ins of an earlier grading again in the same way, or those of a stopped one.
    pub fn regrade(self, earlier: &ExamSummary) -> anyhow::Result<Published> {
        let unfinished = self.results_folder().unfinished().filter(|paths| !paths.is_empty());
        let hand_ins = unfinished.as_ref().unwrap_or(&earlier.hand_ins).iter();
        let hand_ins: Vec<_> = hand_ins.map(|path| self.config.folder.join(path)).collect();
        let against = earlier.against.iter().map(PathBuf::from).collect();
        let exam = self.with_terms_of(earlier).against(against);
        exam.publish(exam.grade(&hand_ins, Workers::ThisMachine)?)
    }
}
