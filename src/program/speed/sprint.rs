//! A first try at a run, with flags that suit only a short and small one.
//!
//! It has a fraction of the real limits and counts only if it succeeds within them, so any run
//! that comes near a limit is judged without those flags.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::filled;
use crate::model::{Limits, Size};
use crate::sandbox::{Job, Outcome, Sandbox};

const LONGEST: Duration = Duration::from_millis(750);

#[derive(Default)]
pub struct Sprints {
    /// Programs that failed one, and so get no other.
    unfit: Mutex<HashSet<blake3::Hash>>,
}

impl Sprints {
    pub fn attempt(
        &self,
        sandbox: &Sandbox,
        program: blake3::Hash,
        job: &Job,
        flags: &[String],
    ) -> Option<Outcome> {
        let unfit = || self.unfit.lock().unwrap_or_else(PoisonError::into_inner);
        // What a program is seen to open must not depend on the flags.
        if job.observe || unfit().contains(&program) {
            return None;
        }
        let cpu = (job.limits.cpu / 4).min(LONGEST);
        let memory = Size(job.limits.memory.0 / 3);
        let limits = Limits { cpu, wall: job.limits.wall / 4, memory, ..job.limits };
        let outcome = sandbox.run_without_appeal(&Job { limits, ..filled(job, flags) });
        let outcome = outcome.ok().filter(Outcome::succeeded);
        if outcome.is_none() {
            unfit().insert(program);
        }
        outcome
    }
}
