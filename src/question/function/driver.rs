//! The drivers of the languages that run from source.
//!
//! A driver reads its order from a file: a line with the [`Task`], a line with the paths to load,
//! and then the call. It loads the files as they are written, and answers with a `reply`.

use super::value::Dialect;
use crate::language::Language;
use crate::model::File;
use crate::program::Runnable;
use crate::sandbox::Job;

pub struct Driver {
    language: &'static str,
    pub dialect: Dialect,
    path: &'static str,
    source: &'static str,
}

#[derive(Clone, Copy)]
pub enum Task<'t> {
    /// A name, and literals between brackets. The driver tells if it changed one.
    Call(&'t str),
    Expression(&'t str),
    /// Statements, which have no value.
    Code(&'t str),
    /// Only says whether a call could be made.
    Load,
    /// Only says whether another file could import the last one.
    Import,
}

const DRIVERS: &[Driver] = &[
    Driver {
        language: "python",
        dialect: Dialect::Python,
        path: "judge-call.py",
        source: include_str!("drivers/call.py"),
    },
    Driver {
        language: "javascript",
        dialect: Dialect::JavaScript,
        path: "judge-call.cjs",
        source: include_str!("drivers/call.cjs"),
    },
    Driver {
        language: "php",
        dialect: Dialect::Php,
        path: "judge-call.php",
        source: include_str!("drivers/call.php"),
    },
];

impl Driver {
    pub fn of(language: &Language) -> Option<&'static Self> {
        DRIVERS.iter().find(|driver| driver.language == language.id)
    }

    /// Makes the job that would start `program` load these `paths` of it, and do the `task`.
    pub fn order(&self, job: &mut Job, program: &Runnable, paths: &[&str], task: Task) {
        let entry = format!("./{}", program.recipe.sources[0].path);
        if let Some(word) = job.command.iter_mut().find(|word| **word == entry) {
            *word = format!("./{}", self.path);
        }
        let (task, call) = match task {
            Task::Call(call) => ("call", call),
            Task::Expression(code) => ("expression", code),
            Task::Code(code) => ("code", code),
            Task::Load => ("load", ""),
            Task::Import => ("import", ""),
        };
        let paths: Vec<_> = paths.iter().map(|path| format!("./{path}")).collect();
        let order = format!("{task}\n{}\n{call}", paths.join("\t"));
        job.files.extend([File::new(self.path, self.source), File::new("judge-call.txt", order)]);
    }
}
