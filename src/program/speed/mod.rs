//! Ways to do a job faster that change nothing else. A program that could notice one does not get it.

mod headers;
mod prebuilt;
mod short_libraries;
mod warm;

use prebuilt::Prebuilt;
use short_libraries::ShortLibraries;
pub use warm::HOST;

use super::ProgramFiles;
use crate::language::{Language, Speed, Toolchain};
use crate::sandbox::{Job, Sandbox};

const PLACEHOLDER: &str = "{speed}";

pub struct SpeedUps {
    prebuilt: Prebuilt,
    headers: headers::Precompiled,
    libraries: ShortLibraries,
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
            headers: Default::default(),
            libraries: Default::default(),
            residents: warm::Residents::new(jobs),
        }
    }

    /// Announces a build, so that what many will need is prepared for the first of them.
    pub fn expect(&self, source: &ProgramFiles) -> BuildOrder {
        match (source.language.speed, &source.files[..]) {
            (Some(Speed::Gcc), [file]) if file.extension() == "c" => {
                self.libraries.expect();
                BuildOrder::Any
            }
            (Some(Speed::Gcc), [file]) => self.headers.expect(file),
            _ => BuildOrder::Any,
        }
    }

    pub fn flags(&self, language: &Language, toolchain: &Toolchain, job: &Job) -> Vec<String> {
        let Some(at) = job.command.iter().position(|word| word == PLACEHOLDER) else {
            return vec![];
        };
        let (prebuilt, compiler) = (&self.prebuilt, &job.command[..at]);
        match (language.speed, &job.files[..]) {
            (Some(Speed::Gcc), [file]) if file.extension() == "c" => {
                self.libraries.flags(prebuilt, toolchain, compiler, file)
            }
            (Some(Speed::Gcc), [file]) => self.headers.flags(prebuilt, toolchain, compiler, file),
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
