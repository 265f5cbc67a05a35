//! Flags that make a command faster and change nothing else. They are no part of any stored key,
//! so a program that could notice one does not get it.
//!
//! What is dear to prepare is prepared once enough programs have asked for it to repay its cost,
//! and nobody waits for it meanwhile.

mod gcc;
mod jvm;
mod prebuilt;
mod python;

use prebuilt::Prebuilt;

use super::ProgramFiles;
use crate::language::{Language, Speed, Toolchain};
use crate::sandbox::{Job, Sandbox};

const PLACEHOLDER: &str = "{speed}";

pub struct SpeedUps {
    prebuilt: Prebuilt,
    gcc: gcc::Gcc,
    jvm: jvm::Jvm,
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
    pub fn new(sandbox: &Sandbox) -> Self {
        Self {
            prebuilt: Prebuilt::new(sandbox),
            gcc: gcc::Gcc::default(),
            jvm: jvm::Jvm::default(),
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
            Some(Speed::Jvm) => {
                self.jvm.flags(&self.prebuilt, toolchain, &job.command[0], &job.files)
            }
            Some(Speed::Python) => python::flags(&job.files),
            None => vec![],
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
