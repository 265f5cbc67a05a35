//! Fresh random inputs until one fails.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Examiner;
use crate::model::{Counterexample, Verdict};
use crate::problem::Error;
use crate::program::Source;

pub struct Budget {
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
        smallest: Option<Counterexample>,
    },
    DoesNotBuild(String),
}

impl<'a> Examiner<'a> {
    /// Tries the inputs of `first_seed` and the seeds after it, and reports the first that fails.
    pub fn stress(
        &self,
        source: &Source<'a>,
        group: Option<&str>,
        first_seed: u64,
        budget: &Budget,
    ) -> Result<Stressed, Error> {
        let entrant = match self.enter(source)? {
            Ok(entrant) => entrant,
            Err(error) => return Ok(Stressed::DoesNotBuild(error.log)),
        };
        let try_seed = |run: u64| {
            let seed = first_seed.wrapping_add(run);
            let case = self
                .problem
                .case(&self.problem.author.random(group, seed)?, &self.problem.package.settings)?;
            let judged = entrant.attempt(&case)?;
            Ok::<_, Error>((judged.verdict() != Verdict::Accepted).then_some((seed, case, judged)))
        };
        let (started, mut runs) = (Instant::now(), 0);
        while runs < budget.runs && started.elapsed() < budget.time {
            let batch = runs..budget.runs.min(runs + 4 * rayon::current_num_threads() as u64);
            runs = batch.end;
            if let Some(failed) =
                batch.into_par_iter().find_map_first(|run| try_seed(run).transpose())
            {
                let (seed, case, judged) = failed?;
                return Ok(Stressed::Failed { seed, smallest: entrant.shrunk(&case, judged)? });
            }
        }
        Ok(Stressed::Survived { runs })
    }
}
