//! Flags that make a command faster and change nothing else. They are no part of any stored key.
//!
//! What is dear to prepare is prepared once enough programs have asked for it to repay its cost,
//! and nobody waits for it meanwhile.

mod gcc;
mod jvm;
mod python;
mod shelf;
mod sprint;

use shelf::Shelf;

use super::Source;
use crate::language::{Language, Speed, Toolchain};
use crate::sandbox::{Job, Outcome, Sandbox};
use crate::store::digest;

const PLACEHOLDER: &str = "{speed}";

pub struct SpeedUps {
    shelf: Shelf,
    gcc: gcc::Gcc,
    jvm: jvm::Jvm,
    sprints: sprint::Sprints,
}

/// When a program is best built, among the others of its class.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    /// Its build prepares something for others.
    Early,
    #[default]
    Any,
    /// It gains from what another prepares.
    Late,
}

impl SpeedUps {
    pub fn new(sandbox: &Sandbox) -> Self {
        let (gcc, jvm, sprints) = Default::default();
        Self { shelf: Shelf::new(sandbox), gcc, jvm, sprints }
    }

    /// Announces a build, so that what many will need is prepared for the first of them.
    pub fn expect(&self, source: &Source) -> Turn {
        match (source.language.speed, &source.files[..]) {
            (Some(Speed::Gcc), [file]) => self.gcc.expect(file),
            _ => Turn::Any,
        }
    }

    /// How a run went, if its language has a [sprint] and that was enough for it.
    pub fn sprint(
        &self,
        sandbox: &Sandbox,
        language: &Language,
        job: &Job,
        flags: &[String],
    ) -> Option<Outcome> {
        if language.speed != Some(Speed::Jvm) || flags.is_empty() {
            return None;
        }
        let classes: Vec<_> = job.files.iter().filter(|file| file.extension() == "class").collect();
        let flags = [flags, &jvm::SPRINT.map(String::from)].concat();
        self.sprints.attempt(sandbox, digest(&classes), job, &flags)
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
