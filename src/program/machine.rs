//! This machine's sandbox, tools and cache. Every compiler and program runs through it, and it
//! takes the blame in place of a program when a language's own self-test fails.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::compile::compile;
use super::speed::{self, BuildOrder, SpeedUps};
use super::{ProgramFiles, Recipe, Role, Runnable, Runner, self_test};
use crate::language::{Language, Languages, Toolchain};
use crate::model::{Fault, File, text};
use crate::sandbox::{self, Exit, Job, Outcome, Sandbox};
use crate::store::{Journal, Store};
use crate::trace::compiler;

pub struct Machine<'a> {
    pub languages: &'a Languages,
    pub store: Store,
    options: sandbox::Options,
    sandbox: OnceLock<Result<Sandbox, Fault>>,
    speed_ups: Option<OnceLock<SpeedUps>>,
    tools: HashMap<&'a str, Tools>,
}

/// What is found out about a language when it is first needed.
#[derive(Default)]
struct Tools {
    toolchain: OnceLock<Result<Toolchain, Fault>>,
    health: OnceLock<Result<(), Fault>>,
    runtime_paths: OnceLock<Vec<String>>,
    host: OnceLock<Option<Vec<File>>>,
}

#[derive(Clone, Copy)]
enum Purpose<'p> {
    Running(&'p Runnable<'p>),
    Building,
}

impl<'a> Machine<'a> {
    pub fn new(
        languages: &'a Languages,
        store: Store,
        options: sandbox::Options,
        speed_ups: bool,
    ) -> Self {
        let tools = languages.iter().map(|language| (&*language.id, Tools::default())).collect();
        let speed_ups = speed_ups.then(OnceLock::new);
        Self { languages, store, options, sandbox: OnceLock::new(), speed_ups, tools }
    }

    /// Started on first use, as the card problems need none to make or solve an input.
    pub fn sandbox(&self) -> Result<&Sandbox, Fault> {
        self.sandbox.get_or_init(|| Sandbox::start(&self.options)).as_ref().map_err(Fault::clone)
    }

    /// Announces a program that is soon to be built.
    pub fn announce(&self, source: &ProgramFiles) -> BuildOrder {
        self.speed_ups().map(|speed_ups| speed_ups.expect(source)).unwrap_or_default()
    }

    fn speed_ups(&self) -> Option<&SpeedUps> {
        let sandbox = self.sandbox().ok()?;
        Some(self.speed_ups.as_ref()?.get_or_init(|| SpeedUps::new(sandbox, self.options.jobs)))
    }

    pub fn toolchain(&self, language: &Language) -> Result<&Toolchain, Fault> {
        let found = self.tools[&*language.id].toolchain.get_or_init(|| {
            let toolchain = Toolchain::find(language)?;
            let sandbox = self.sandbox()?;
            toolchain.folders.iter().for_each(|folder| sandbox.show(folder));
            Ok(toolchain)
        });
        found.as_ref().map_err(Fault::clone)
    }

    /// Builds and runs the language's own small program, once.
    pub fn self_test(&self, language: &Language) -> Result<(), Fault> {
        let toolchain = self.toolchain(language)?;
        let health = self.tools[&*language.id].health.get_or_init(|| {
            let advice = if language.package.is_empty() { "its tools" } else { &language.package };
            let step = format!("{} does not work on this machine (check {advice})", language.name);
            // It is neither stored nor sped up.
            let execute =
                |job| self.sandbox()?.run(&speed::filled(&equip(job, language, toolchain), &[]));
            self_test::check(language, &self.store, &execute).map_err(Fault::during(step))
        });
        health.clone()
    }

    pub(super) fn run_compiler(&self, language: &Language, job: Job) -> Result<Outcome, Fault> {
        self.execute(language, &self.store.journal(&job), job, Purpose::Building)
    }

    fn execute(
        &self,
        language: &Language,
        journal: &Journal,
        job: Job,
        purpose: Purpose,
    ) -> Result<Outcome, Fault> {
        // Under such a cap some runtimes hang, which would cost a time limit for every case.
        if let Some(cap) = self.sandbox()?.address_space() {
            let step = format!("the address space is capped at {cap}; grade without `ulimit -v`");
            self.self_test(language).map_err(Fault::during(step))?;
        }
        let toolchain = self.toolchain(language)?;
        let (sandbox, job) = (self.sandbox()?, equip(job, language, toolchain));
        let key = (sandbox.identity(), &toolchain.identity, self.speed_ups.is_some(), &job);
        let is_lasting = |outcome: &Outcome| !self.lacks_library(language, toolchain, outcome);
        self.store.remember(journal, &key, is_lasting, || {
            let outcome = match self.run_quickly(language, &job, purpose)? {
                Some(outcome) => outcome,
                None => sandbox.run(&speed::filled(&job, &[]))?,
            };
            if matches!(purpose, Purpose::Building)
                && let Some(trouble) = machine_trouble(&outcome)
            {
                return Err(Fault::Machine(format!("the machine failed the compiler: {trouble}")));
            }
            if !outcome.succeeded() {
                self.self_test(language)?;
            }
            Ok(outcome)
        })
    }

    /// The outcome, if a speed-up could give it.
    fn run_quickly(
        &self,
        language: &Language,
        job: &Job,
        purpose: Purpose,
    ) -> Result<Option<Outcome>, Fault> {
        let (sandbox, Some(speed)) = (self.sandbox()?, self.speed_ups()) else { return Ok(None) };
        if let Purpose::Running(program) = purpose {
            return Ok(speed.residents.run(sandbox, program, job, || self.host(language)));
        }
        let flags = speed.flags(language, self.toolchain(language)?, job);
        if flags.is_empty() {
            return Ok(speed.residents.compile(sandbox, language, job));
        }
        let outcome = sandbox.run(&speed::filled(job, &flags))?;
        // No error may come from a speed-up.
        Ok(Some(outcome).filter(|outcome| outcome.succeeded() || outcome.stop.is_some()))
    }

    /// The classes of the resident that runs this language's programs.
    fn host(&self, language: &Language) -> Option<&[File]> {
        let build = || {
            let files = vec![File::new(speed::HOST.0, speed::HOST.1)];
            let source =
                ProgramFiles { language, role: Role::Main, files, spare: vec![], data: vec![] };
            let run_compiler = |job| self.run_compiler(language, job);
            Some(compile(&Recipe::new(&source), &self.store, run_compiler).ok()?.ok()?.files)
        };
        self.tools[&*language.id].host.get_or_init(build).as_deref()
    }

    /// Whether a job failed for want of a library that could be installed without changing its key.
    fn lacks_library(&self, language: &Language, toolchain: &Toolchain, outcome: &Outcome) -> bool {
        let errors = text::decode(&outcome.stderr);
        !outcome.succeeded()
            && !toolchain.lists_libraries
            && language.missing_library.as_ref().is_some_and(|sign| sign.is_match(&errors))
            && !self.languages.repairs.iter().any(|repair| repair.stands_in(&language.id, &errors))
    }
}

impl Runner for Machine<'_> {
    fn run(&self, program: &Runnable, job: Job) -> Result<Outcome, Fault> {
        self.execute(program.recipe.language, &program.journal, job, Purpose::Running(program))
    }

    fn converse(&self, sides: [(&Runnable, Job); 2]) -> Result<[Outcome; 2], Fault> {
        let journal = &sides[0].0.journal;
        let [(first, first_job), (second, second_job)] =
            sides.map(|(program, job)| (program.recipe.language, job));
        let (first_tools, second_tools) = (self.toolchain(first)?, self.toolchain(second)?);
        let jobs = [equip(first_job, first, first_tools), equip(second_job, second, second_tools)];
        let key =
            (self.sandbox()?.identity(), &first_tools.identity, &second_tools.identity, &jobs);
        let is_lasting = |[ours, theirs]: &[Outcome; 2]| {
            !self.lacks_library(first, first_tools, ours)
                && !self.lacks_library(second, second_tools, theirs)
        };
        self.store.remember(journal, &key, is_lasting, || {
            let outcomes = self
                .sandbox()?
                .converse(jobs.each_ref().map(|job| speed::filled(job, &[])).each_ref())?;
            if !outcomes[0].succeeded() {
                self.self_test(first)?;
            }
            Ok(outcomes)
        })
    }

    fn runtime_paths(&self, language: &Language) -> &[String] {
        self.tools[&*language.id].runtime_paths.get_or_init(|| {
            let outcome =
                self_test::run(language, &self.store, &|job| self.run_compiler(language, job));
            let attempts = outcome.ok().flatten().into_iter().flat_map(|outcome| outcome.attempts);
            attempts.map(|attempt| attempt.path).collect()
        })
    }

    fn can_observe(&self) -> Result<bool, Fault> {
        Ok(self.sandbox()?.can_observe())
    }
}

/// Why the machine, not the source, failed a build.
fn machine_trouble(build: &Outcome) -> Option<String> {
    let log = text::decode(&build.stderr);
    let said = compiler::machine_trouble(&log).map(|line| text::head(line, 1, 200));
    let killed = (build.exit == Exit::Signal(libc::SIGKILL)).then(|| build.exit.to_string());
    said.or(killed).filter(|_| build.stop.is_none() && !build.succeeded())
}

fn equip(mut job: Job, language: &Language, toolchain: &Toolchain) -> Job {
    toolchain.resolve(&mut job.command);
    job.environment.push(format!("PATH={}", toolchain.search_path()));
    job.environment.extend_from_slice(&language.environment);
    job
}
