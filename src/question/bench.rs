//! Where one program is run: its limits, its jobs, and what a bad ending means.

use std::time::Duration;

use super::ending;
use super::judgement::{JudgedRun, Judgement};
use super::time::Time;
use crate::case::{Case, Input};
use crate::model::{Fault, File, Limits};
use crate::program::{Runnable, Runner};
use crate::sandbox::{Job, Outcome};

#[derive(Clone, Copy)]
pub struct Bench<'b, 'a> {
    pub program: &'b Runnable<'a>,
    pub runner: &'b dyn Runner,
    /// For one case, in the program's language.
    pub limits: Limits,
    /// Whether cases get less time once the program has run out of it.
    pub hurries: bool,
    /// How often the same cases have been run before. A repeat must not come from the cache.
    pub repeat: u32,
}

/// Runs cases, and rules on them itself.
pub trait Referee: Send + Sync {
    fn run(&self, bench: Bench, case: &Case, time: Time) -> Result<JudgedRun, Fault>;

    /// A run for each case, where many share a process. `None` has them run one by one.
    fn run_together(&self, _: Bench, _: &[&Case]) -> Result<Option<Vec<JudgedRun>>, Fault> {
        Ok(None)
    }
}

impl Bench<'_, '_> {
    pub fn limits(&self, time: Time) -> Limits {
        time.limits(self.limits, self.program.recipe.language)
    }

    /// The program with the input's arguments and files.
    pub fn job(&self, input: &Input, time: Time) -> Job {
        let mut job = self.program.job(self.limits(time));
        job.has_exact_limit = time < Time::Full;
        job.command.extend_from_slice(&input.args);
        job.files.extend(input.placed_files());
        mark_as_repeat(&mut job, self.program, self.repeat);
        job
    }

    /// The verdict of a run that did not end well. With `may_fail`, a failing status is no fault.
    pub fn judge_ending(&self, outcome: &Outcome, may_fail: bool) -> Option<Judgement> {
        let context = ending::Context {
            limits: self.limits,
            out_of_memory: self.program.recipe.language.out_of_memory.as_deref(),
            static_size: self.program.static_size(),
            may_fail,
        };
        ending::of_run(outcome, &context)
    }
}

/// Keeps a job that was run `repeat` times before from coming out of the cache. A program that
/// seeds its chance with the clock's second must also start in another second.
pub fn mark_as_repeat(job: &mut Job, Runnable { recipe, .. }: &Runnable, repeat: u32) {
    if repeat == 0 {
        return;
    }
    job.environment.push(format!("JUDGE_REPEAT={repeat}"));
    job.afresh = true;
    let seeds_by_clock =
        |file: &File| ["srand", "time"].iter().all(|word| file.text().contains(word));
    if recipe.language.is_c_or_cpp() && recipe.sources.iter().any(seeds_by_clock) {
        job.command.splice(..0, ["/bin/sh", "-c", "sleep 1; exec \"$@\"", "sh"].map(String::from));
        job.limits.wall += Duration::from_secs(1);
    }
}
