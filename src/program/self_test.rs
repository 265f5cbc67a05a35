//! A language's own small program. If it fails, the machine is at fault and not a student.

use std::time::Duration;

use super::compile::compile;
use super::compile_error::LIMITS;
use super::{ProgramFiles, Recipe, Role};
use crate::language::Language;
use crate::model::{Fault, File, Limits, Size, text};
use crate::sandbox::{Job, Outcome};
use crate::store::Store;

type Execute<'e> = &'e dyn Fn(Job) -> Result<Outcome, Fault>;

pub fn check(language: &Language, store: &Store, execute: Execute) -> Result<(), Fault> {
    match run(language, store, execute)? {
        Some(outcome) if !outcome.succeeded() || outcome.stdout.trim_ascii() != b"42" => {
            let printed =
                text::head(&text::decode(&[outcome.stderr, outcome.stdout].concat()), 5, 500);
            Err(Fault::Machine(format!("its self-test {}, and printed: {printed}", outcome.exit)))
        }
        _ => Ok(()),
    }
}

/// `None` for a language that has no self-test.
pub fn run(language: &Language, store: &Store, execute: Execute) -> Result<Option<Outcome>, Fault> {
    let Some(code) = &language.self_test else { return Ok(None) };
    let file = File::new(format!("test.{}", language.extensions.first().map_or("", |e| e)), code);
    let source =
        ProgramFiles { language, role: Role::Main, files: vec![file], spare: vec![], data: vec![] };
    let built = compile(&Recipe::new(&source), store, execute)?;
    let program = built.map_err(|error| Fault::Machine(text::head(&error.log, 5, 500)))?;
    let job =
        program.job(Limits { memory: Size::mib(256), ..LIMITS }.with_time(Duration::from_secs(5)));
    let job = Job { stdin: File::new("stdin", "41\n"), observe: true, ..job };
    execute(job).map(Some)
}
