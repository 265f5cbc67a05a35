//! Jobs that a resident does, so that a compiler or a runtime need not start again for each.
//!
//! Students share a compiler, which runs none of their code. A runtime serves one program, and only
//! one that cannot tell. Whatever is in doubt, or comes near a limit, is run afresh.

mod class_file;
mod java;
mod javac;
mod pool;
mod python;

use std::sync::Arc;
use std::time::Duration;

pub use java::HOST;
use pool::Pool;

use super::PLACEHOLDER;
use crate::language::{Language, Speed};
use crate::model::{File, Limits};
use crate::program::Runnable;
use crate::sandbox::{Job, Outcome, Sandbox};
use crate::store::Journal;

/// A run that needs a good part of this gains little from a warm start.
const LONGEST_RUN: Duration = Duration::from_millis(1500);

/// How a resident would do a job.
struct Plan {
    /// The resident's command, its files and what it adds to the environment.
    command: Vec<String>,
    files: Vec<File>,
    environment: Vec<String>,
    request: Vec<String>,
    job: Job,
}

pub struct Residents {
    compilers: Pool<()>,
    /// All compilers have this one owner.
    everyone: Arc<()>,
    /// A program's copies share its journal, and no other program does.
    runtimes: Pool<Journal>,
}

impl Residents {
    pub fn new(jobs: usize) -> Self {
        Self { compilers: Pool::new(jobs), everyone: Arc::new(()), runtimes: Pool::new(jobs) }
    }

    pub fn compile(&self, sandbox: &Sandbox, language: &Language, job: &Job) -> Option<Outcome> {
        let plan = match language.speed? {
            Speed::Jvm => javac::plan(job)?,
            Speed::Python => python::plan_check(job)?,
            Speed::Gcc => return None,
        };
        self.compilers.run(sandbox, &self.everyone, plan)
    }

    /// `host` compiles [`HOST`] for the program's language.
    pub fn run<'h>(
        &self,
        sandbox: &Sandbox,
        program: &Runnable,
        job: &Job,
        host: impl FnOnce() -> Option<&'h [File]>,
    ) -> Option<Outcome> {
        self.runtimes.forget_the_gone();
        let (owner, sources) = (&program.journal, &program.recipe.sources);
        let mut plan = match program.recipe.language.speed.filter(|_| !job.afresh)? {
            Speed::Jvm => java::plan(job, sources, host)?,
            // A program that is run only once would gain nothing.
            Speed::Python if self.runtimes.meet(owner) => python::plan(job, sources)?,
            Speed::Python | Speed::Gcc => return None,
        };
        plan.job.limits = Limits { cpu: job.limits.cpu.min(LONGEST_RUN), ..job.limits };
        self.runtimes.run(sandbox, owner, plan).filter(|outcome| !java::shows_host(outcome))
    }
}

/// The command's words before and after the place for speed-ups.
fn halves(job: &Job) -> Option<(&[String], &[String])> {
    let at = job.command.iter().position(|word| word == PLACEHOLDER)?;
    Some((&job.command[..at], &job.command[at + 1..]))
}

fn sets(job: &Job, variable: &str) -> bool {
    job.environment.iter().any(|setting| setting.split('=').next() == Some(variable))
}
