//! A package's own example programs, and the time limit that follows from them.

use std::time::Duration;

use rayon::prelude::*;

use super::prepared::PreparedProblem;
use crate::model::{Fault, ProblemResult, Status};
use crate::package::Example;

/// The time that an accepted example gets while the limit is not yet known.
const UNLIMITED: Duration = Duration::from_secs(60);

impl PreparedProblem<'_> {
    /// An error says why the example cannot be run on this machine.
    pub fn evaluate_example(&self, example: &Example) -> Result<ProblemResult, Fault> {
        let source = self.problem.question.example(example);
        let source =
            source.ok_or(Fault::Problem("its language is not one of the judge's".into()))?;
        self.builder.check_tools(source.language)?;
        Ok(self.evaluate(&source))
    }

    /// `None` if no accepted example passes here.
    pub(super) fn derive_time_limit(
        &mut self,
        factor: f64,
        step: Duration,
    ) -> Result<Option<Duration>, Fault> {
        self.limits = self.limits.with_time(UNLIMITED);
        let accepted =
            self.problem.package.examples.par_iter().filter(|example| example.folder == "accepted");
        let results: Vec<_> =
            accepted.flat_map(|example| self.evaluate_example(example).ok()).collect();
        if let Some(failed) = results.iter().find(|result| result.status == Status::JudgeFault) {
            return Err(Fault::Problem(failed.message.clone().unwrap_or_default()));
        }
        let cases = results
            .iter()
            .filter(|result| result.status == Status::Accepted)
            .flat_map(|result| &result.cases);
        let slowest = cases.map(|case| Duration::from_millis(case.cpu_ms)).max();
        Ok(slowest.map(|slowest| {
            step.mul_f64(slowest.mul_f64(factor).div_duration_f64(step).ceil().max(1.0))
        }))
    }
}
