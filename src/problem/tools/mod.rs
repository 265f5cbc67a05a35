//! An instructor's own programs: solver, generator, validators and checker. They are built and
//! sandboxed like a student's, with no allowances.

mod checker;
mod cuts;
mod programs;
mod testlib;

use std::sync::OnceLock;

pub use checker::Checker;
pub use programs::Programs;

use super::package::{Package, Program};
use crate::model::{Fault, File, Limits, Size, text};
use crate::program::{Builder, Machine, Recipe, Runnable, Runner};
use crate::sandbox::{Job, Outcome};

/// A program that is built when it is first needed.
struct Tool<'a> {
    program: &'a Program,
    package: &'a Package,
    machine: &'a Machine<'a>,
    built: OnceLock<Result<Runnable<'a>, Fault>>,
}

impl<'a> Tool<'a> {
    fn new(program: &'a Program, package: &'a Package, machine: &'a Machine<'a>) -> Self {
        Self { program, package, machine, built: OnceLock::new() }
    }

    fn runnable(&self) -> Result<&Runnable<'a>, Fault> {
        let built = self.built.get_or_init(|| {
            self.build().map_err(Fault::during(self.package.place_of(&self.program.name)))
        });
        built.as_ref().map_err(Fault::clone)
    }

    fn build(&self) -> Result<Runnable<'a>, Fault> {
        let built = if self.program.has_scripts() {
            Builder::new(self.machine).build_by_script(&self.program.files)?
        } else {
            let source = self.program.source(self.machine.languages, None);
            let mut recipe =
                Recipe::new(&source.ok_or(Fault("it is in no known language".into()))?);
            recipe.include(&recipe.data.clone(), self.machine.languages);
            if self.program.is_example {
                recipe.include(&self.package.included(recipe.language), self.machine.languages);
            }
            Builder::new(self.machine).build(&recipe, &|_| false)?
        };
        built.map_err(|error| {
            Fault(format!("it does not build:\n{}", text::head(&error.log, 12, 1500)))
        })
    }

    fn job(&self, arguments: &[String], files: Vec<File>, stdin: &[u8]) -> Result<Job, Fault> {
        let stated = self.package.limits;
        let limits = Limits {
            cpu: stated.tool_time,
            wall: stated.tool_time,
            memory: stated.tool_memory,
            output: Size::mib(256),
            disk: Size::mib(64),
            processes: 128,
        };
        let mut job = self.runnable()?.job(limits);
        job.command.extend_from_slice(arguments);
        job.files.extend(files);
        job.stdin = File::new("stdin", stdin);
        if let Some(calls) = self.package.calls.as_ref().filter(|_| self.program.is_example) {
            let recipe = &self.runnable()?.recipe;
            let included = self.package.included(recipe.language);
            calls.arrange(&mut job, recipe, &included, &text::decode(stdin));
        }
        Ok(job)
    }

    fn run(&self, arguments: &[String], files: Vec<File>, stdin: &[u8]) -> Result<Outcome, Fault> {
        self.machine.run(self.runnable()?, self.job(arguments, files, stdin)?)
    }

    /// How a run went wrong, for the instructor.
    fn complaint(&self, outcome: &Outcome) -> String {
        let how = outcome
            .stop
            .map_or(outcome.exit.to_string(), |stop| format!("passed its {stop} limit"));
        format!(
            "{} {how}\n{}",
            self.program.name,
            text::tail(&text::decode(&outcome.stderr), 6, 600)
        )
        .trim_end()
        .to_owned()
    }
}
