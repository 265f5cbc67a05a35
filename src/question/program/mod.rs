//! A whole program, which is run as a command.

use super::interface::{Context, Question};
use crate::case::Input;
use crate::language::{Language, SQL};
use crate::program::{ProgramFiles, Runnable};
use crate::sandbox::Job;

pub struct WholeProgram<'a>(pub Context<'a>);

impl<'a> Question<'a> for WholeProgram<'a> {
    fn context(&self) -> Context<'a> {
        self.0
    }

    fn refusal(&self, language: &Language, _: &ProgramFiles) -> Option<String> {
        (language.id == SQL).then(|| "It is in SQL, and the question asks for a program.".into())
    }

    fn can_be_fitted(&self) -> bool {
        true
    }

    fn give(&self, job: &mut Job, _program: &Runnable, input: &Input) {
        job.stdin = input.stdin.file("stdin");
        // Messages often begin with `argv[0]`, which must be the same whatever the source is named.
        job.called = Some(format!("./{}", self.0.entry.id));
    }
}
