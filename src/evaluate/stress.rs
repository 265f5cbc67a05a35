//! Fresh random inputs until one fails.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::counterexample::shrunk;
use super::evaluation::Evaluation;
use super::prepared::PreparedProblem;
use crate::case::Input;
use crate::model::{Counterexample, Verdict};
use crate::package::Error;
use crate::program::ProgramFiles;
use crate::question::Time;

pub struct StressLimits {
    pub runs: u64,
    pub time: Duration,
}

pub enum Stressed {
    Survived {
        runs: u64,
    },
    /// The input of `seed` failed. It shrank to `smallest`, unless that is too long to show.
    Failed {
        seed: u64,
        smallest: Option<Box<(Input, Counterexample)>>,
    },
    DoesNotBuild(String),
}

impl<'a> PreparedProblem<'a> {
    /// Tries the inputs of `first_seed` and the seeds after it, and reports the first that fails.
    pub fn stress(
        &self,
        source: &ProgramFiles<'a>,
        group: Option<&str>,
        first_seed: u64,
        budget: &StressLimits,
    ) -> Result<Stressed, Error> {
        let entrant = match self.build(source)? {
            Ok(entrant) => entrant,
            Err(error) => return Ok(Stressed::DoesNotBuild(error.log)),
        };
        let runner = Evaluation::of(self, &entrant, self.suite.samples())?.runner;
        let try_seed = |run: u64| {
            let seed = first_seed.wrapping_add(run);
            let case = self.problem.case_of(&self.problem.reference.random(group, seed)?)?;
            let judged = runner.run(&case, Time::Full)?;
            Ok::<_, Error>(
                (judged.judgement.verdict() != Verdict::Accepted).then_some((seed, case, judged)),
            )
        };
        let (started, mut runs) = (Instant::now(), 0);
        while runs < budget.runs && started.elapsed() < budget.time {
            let batch = runs..budget.runs.min(runs + 4 * rayon::current_num_threads() as u64);
            runs = batch.end;
            if let Some(failed) =
                batch.into_par_iter().find_map_first(|run| try_seed(run).transpose())
            {
                let (seed, case, judged) = failed?;
                return Ok(Stressed::Failed {
                    seed,
                    smallest: shrunk(&runner, &case, judged)?.map(Box::new),
                });
            }
        }
        Ok(Stressed::Survived { runs })
    }
}
