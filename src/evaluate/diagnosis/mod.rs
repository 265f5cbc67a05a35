//! What a wrong program is told beyond its verdicts: its smallest failing inputs, the `line` where
//! it goes wrong, and the one edit that would `fix` it. The same edits make `mutants` of right
//! programs, which test the cases.
//!
//! It is all a courtesy. It starts once the verdicts are known, and trouble in it costs no grade.

mod fix;
mod line;
mod mutants;
mod own_file;
mod sieve;

pub use mutants::{Mutants, Survivor};

use super::counterexample;
use super::evaluation::Evaluation;
use super::prepared::PreparedProblem;
use crate::model::{ProblemResult, Status};
use crate::program::ProgramFiles;

impl<'a> PreparedProblem<'a> {
    pub(super) fn diagnose_runs(
        &self,
        source: &ProgramFiles<'a>,
        evaluation: &Evaluation<'_, 'a>,
        result: &mut ProblemResult,
    ) {
        let is_wanted = self.policy.counterexamples || self.policy.fixes;
        if result.status != Status::Failed || !is_wanted || !self.problem.question.has_answers() {
            return;
        }
        let runner = &evaluation.runner;
        let failures = counterexample::find(evaluation).unwrap_or_default();
        let mut examples = failures.iter().filter_map(|failed| failed.counterexample(runner));
        let diagnosis = line::of_runs(source, runner, &failures).unwrap_or_default();
        if self.policy.fixes {
            let found = fix::of_runs(source, evaluation, &failures, diagnosis.as_ref());
            result.fix = found.unwrap_or_default();
        }
        if self.policy.counterexamples {
            result.counterexample = examples.next();
            result.other_counterexamples = examples.collect();
            result.diagnosis = diagnosis;
        }
    }

    pub(super) fn diagnose_build(
        &self,
        source: &ProgramFiles<'a>,
        log: &str,
        result: &mut ProblemResult,
    ) {
        let diagnosis = line::of_build(self, source, log);
        if self.policy.fixes && self.problem.question.has_answers() {
            result.fix = fix::of_build(self, source, log, diagnosis.as_ref()).unwrap_or_default();
        }
        result.diagnosis = diagnosis.filter(|_| self.policy.counterexamples);
    }
}
