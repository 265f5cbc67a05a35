//! An instructor's own programs: solver, generator, validators and checker. They are built and
//! sandboxed like a student's, with no allowances.

mod checker;
mod testlib;

use std::sync::OnceLock;

pub use checker::Checker;

use super::{Package, Program};
use crate::model::{Fault, File, Limits, Size, text};
use crate::program::{Builder, Built, Machine, ProgramFiles, Recipe, Runnable, Runner};
use crate::sandbox::{Job, Outcome};

/// A program that is built when it is first needed.
pub struct Tool<'a> {
    pub program: &'a Program,
    pub package: &'a Package,
    pub machine: &'a Machine<'a>,
    compile: Option<Box<Compile<'a>>>,
    built: OnceLock<Result<Runnable<'a>, Fault>>,
}

type Compile<'a> = dyn Fn() -> Result<Built<'a>, Fault> + Send + Sync + 'a;

impl<'a> Tool<'a> {
    pub fn new(program: &'a Program, package: &'a Package, machine: &'a Machine<'a>) -> Self {
        Self { program, package, machine, compile: None, built: OnceLock::new() }
    }

    /// For a solution, which is built as its question builds any answer.
    pub fn built_by(
        self,
        source: Option<ProgramFiles<'a>>,
        compile: impl Fn(&ProgramFiles<'a>) -> Result<Built<'a>, Fault> + Send + Sync + 'a,
    ) -> Self {
        Self { compile: source.map(|source| Box::new(move || compile(&source)) as _), ..self }
    }

    pub fn runnable(&self) -> Result<&Runnable<'a>, Fault> {
        let built = self.built.get_or_init(|| {
            self.build().map_err(|fault| fault.about(self.package.place_of(&self.program.name)))
        });
        built.as_ref().map_err(Fault::clone)
    }

    fn build(&self) -> Result<Runnable<'a>, Fault> {
        let (builder, languages) = (Builder::new(self.machine), self.machine.languages);
        let built = if self.program.has_scripts() {
            builder.build_by_script(&self.program.files)?
        } else if let Some(compile) = &self.compile {
            compile()?.map(|program| {
                program
                    .recipe
                    .data
                    .iter()
                    .cloned()
                    .fold(program.clone(), |it, file| it.with_file(file))
            })
        } else {
            let source = self.program.source(languages, None);
            let mut recipe =
                Recipe::new(&source.ok_or(Fault::Problem("it is in no known language".into()))?);
            recipe.include(&recipe.data.clone(), languages);
            builder.build(&recipe, &|_| false)?
        };
        built.map_err(|error| {
            Fault::Problem(format!("it does not build:\n{}", text::head(&error.log, 12, 1500)))
        })
    }

    pub fn limits(&self) -> Limits {
        tool_limits(self.package)
    }

    fn job(&self, arguments: &[String], files: Vec<File>, stdin: &[u8]) -> Result<Job, Fault> {
        let mut job = self.runnable()?.job(self.limits());
        job.command.extend_from_slice(arguments);
        job.files.extend(files);
        job.stdin = File::new("stdin", stdin);
        Ok(job)
    }

    pub fn run(
        &self,
        arguments: &[String],
        files: Vec<File>,
        stdin: &[u8],
    ) -> Result<Outcome, Fault> {
        self.machine.run(self.runnable()?, self.job(arguments, files, stdin)?)
    }

    /// How a run went wrong, for the instructor.
    pub fn complaint(&self, outcome: &Outcome) -> String {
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

pub fn tool_limits(package: &Package) -> Limits {
    let stated = package.limits;
    Limits {
        cpu: stated.tool_time,
        wall: stated.tool_time,
        memory: stated.tool_memory,
        output: Size::mib(256),
        disk: Size::mib(64),
        processes: 128,
    }
}
