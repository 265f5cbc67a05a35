//! Ways to do a job faster that change nothing else. A program that could notice one does not get it.

mod gcc;
mod prebuilt;
mod warm;

use prebuilt::Prebuilt;
pub use warm::HOST;

use super::ProgramFiles;
use crate::language::{Language, Speed, Toolchain};
use crate::sandbox::{Job, Sandbox};

const PLACEHOLDER: &str = "{speed}";

pub struct SpeedUps {
    prebuilt: Prebuilt,
    gcc: gcc::Gcc,
    pub residents: warm::Residents,
}

/// When a program is best built, among the others of its class.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BuildOrder {
    /// Its build prepares something for others.
    Early,
    #[default]
    Any,
    /// It gains from what another prepares.
    Late,
}

impl SpeedUps {
    pub fn new(sandbox: &Sandbox, jobs: usize) -> Self {
        Self {
            prebuilt: Prebuilt::new(sandbox),
            gcc: gcc::Gcc::default(),
            residents: warm::Residents::new(jobs),
        }
    }

    /// Announces a build, so that what many will need is prepared for the first of them.
    pub fn expect(&self, source: &ProgramFiles) -> BuildOrder {
        match (source.language.speed, &source.files[..]) {
            (Some(Speed::Gcc), [file]) => self.gcc.expect(file),
            _ => BuildOrder::Any,
        }
    }

    pub fn flags(&self, language: &Language, toolchain: &Toolchain, job: &Job) -> Vec<String> {
        let Some(at) = job.command.iter().position(|word| word == PLACEHOLDER) else {
            return vec![];
        };
        match language.speed {
            Some(Speed::Gcc) => {
                self.gcc.flags(&self.prebuilt, toolchain, &job.command[..at], &job.files)
            }
            _ => vec![],
        }
    }
}

/// The job with `flags` in place of its placeholder.
pub fn filled(job: &Job, flags: &[String]) -> Job {
    let mut job = job.clone();
    if let Some(at) = job.command.iter().position(|word| word == PLACEHOLDER) {
        job.command.splice(at..=at, flags.iter().cloned());
    }
    job
}
