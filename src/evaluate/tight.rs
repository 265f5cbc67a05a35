//! Limits for the many runs that only try an input or an edit, so that one that never ends is cheap.

use std::time::Duration;

use crate::case::Case;
use crate::evaluate::case_runner::CaseRunner;
use crate::model::{Limits, Size};
use crate::question::Time;
use crate::sandbox::{Job, Usage};

/// A try may take this many times as long as the run that it is measured by.
const ROOM: f64 = 4.0;

/// For runs that should take no longer than the `known` one did.
pub fn limits(runner: &CaseRunner, known: Usage) -> Limits {
    let (short, full) = (runner.limits(Time::Short), runner.limits(Time::Full));
    // In steps, so that a little noise in the measurement changes nothing.
    let above = |known: Duration, step: Duration| {
        step * ((ROOM * known.div_duration_f64(step)) as u32 + 1).next_power_of_two()
    };
    let is_native = runner.fit.program.recipe.language.is_c_or_cpp();
    let cpu = above(known.cpu, short.cpu / if is_native { 5 } else { 2 }).min(full.cpu);
    let wall =
        above(known.wall.saturating_sub(known.queued), short.wall).max(cpu * 2).min(full.wall);
    Limits { cpu, wall, ..full }
}

/// With room for little more than the case's answer.
pub fn with_little_output(limits: Limits, case: &Case) -> Limits {
    let output = Size(case.expected.output_size() as u64) + Size::kib(64);
    Limits { output: output.min(limits.output), ..limits }
}

/// The case's job under these limits. Its memory stays, as that includes the runtime's own.
pub fn job(runner: &CaseRunner, case: &Case, limits: Limits) -> Job {
    let job = runner.job(case, Time::Full);
    Job { limits: Limits { memory: job.limits.memory, ..limits }, has_exact_limit: true, ..job }
}
