use super::Runnable;
use crate::language::Language;
use crate::model::Fault;
use crate::sandbox::{Job, Outcome};

/// Runs built programs. Judging needs nothing else of a machine, so its tests can make runs up.
pub trait Runner: Sync {
    /// Runs a job that came from [`Runnable::job`], or recalls how it went.
    fn run(&self, program: &Runnable, job: Job) -> Result<Outcome, Fault>;

    /// Runs two programs, each reading what the other writes.
    fn converse(&self, sides: [(&Runnable, Job); 2]) -> Result<[Outcome; 2], Fault>;

    /// The paths that the language's runtime tries on its own account, whatever the program.
    fn runtime_paths(&self, language: &Language) -> &[String];

    /// Whether a run can report the paths that it tried.
    fn can_observe(&self) -> Result<bool, Fault>;
}
