//! The limits of a build, and what is said of one that fails.

use std::time::Duration;

use crate::model::{Limits, Size, text};
use crate::sandbox::{Outcome, Stop};

pub(super) const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(40),
    memory: Size::mib(1536),
    output: Size::mib(1),
    disk: Size::mib(256),
    processes: 256,
};

#[derive(Debug, Clone)]
pub struct CompileError {
    pub log: String,
    /// The compiler passed a limit, so trying again would only be slow.
    pub(super) is_hopeless: bool,
}

impl CompileError {
    pub fn new(log: impl Into<String>) -> Self {
        Self { log: log.into(), is_hopeless: false }
    }

    pub(super) fn of(outcome: &Outcome) -> Self {
        let printed = format!("{}{}", text::decode(&outcome.stderr), text::decode(&outcome.stdout));
        let log = match outcome.stop {
            None if printed.trim().is_empty() => format!("The compiler {}.", outcome.exit),
            None => printed,
            Some(Stop::Cpu | Stop::Wall) => format!("The compiler ran out of time.\n{printed}"),
            Some(Stop::Memory) => {
                format!("The compiler needed over {} of memory.\n{printed}", LIMITS.memory)
            }
            Some(_) => format!("The compiler wrote too much.\n{printed}"),
        };
        Self { log, is_hopeless: outcome.stop.is_some() }
    }
}
