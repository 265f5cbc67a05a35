//! Flags that make a command faster and change nothing else. They are no part of any stored key.
//!
//! What is dear to prepare is prepared once enough programs have asked for it to repay its cost,
//! and nobody waits for it meanwhile.

mod gcc;
mod jvm;
mod python;
mod shelf;

use shelf::Shelf;

use super::Source;
use crate::language::{Language, Speed, Toolchain};
use crate::sandbox::{Job, Sandbox};

const PLACEHOLDER: &str = "{speed}";

pub struct SpeedUps {
    shelf: Shelf,
    gcc: gcc::Gcc,
    jvm: jvm::Jvm,
}

impl SpeedUps {
    pub fn new(sandbox: &Sandbox) -> Self {
        Self { shelf: Shelf::new(sandbox), gcc: Default::default(), jvm: Default::default() }
    }

    /// Announces a build, so that what many will need is prepared for the first of them.
    pub fn expect(&self, source: &Source) {
        if let (Some(Speed::Gcc), [file]) = (source.language.speed, &source.files[..]) {
            self.gcc.expect(file);
        }
    }

    pub fn flags(&self, language: &Language, toolchain: &Toolchain, job: &Job) -> Vec<String> {
        let Some(at) = job.command.iter().position(|word| word == PLACEHOLDER) else {
            return vec![];
        };
        match language.speed {
            Some(Speed::Gcc) => {
                self.gcc.flags(&self.shelf, toolchain, &job.command[..at], &job.files)
            }
            Some(Speed::Jvm) => self.jvm.flags(&self.shelf, toolchain, &job.command[0]),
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
