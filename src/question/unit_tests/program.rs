//! A program that is built with some of the tests, and one run of it.

use std::collections::BTreeMap;

use super::framework::{FOLDER, Framework};
use super::layout::Layout;
use super::names::imported;
use super::report::{Order, Report};
use super::unbuilt::{self, Errors};
use crate::model::{Allowance, Fault, File, Limits, Size};
use crate::program::{Builder, Machine, Permits, ProgramFiles, Recipe, Runnable, Runner};
use crate::sandbox::Outcome;
use crate::store::digest;

/// How often the parts of the tests that do not build are taken out.
const MOST_ROUNDS: usize = 8;

/// What a run gets beyond one test's limit, for the framework and for the tests.
const START_MEMORY: Size = Size::mib(64);

/// A test of locking often starts a thousand threads, which is not the student's doing.
const MOST_THREADS: u32 = 1100;

/// The instructor's tests, with all that joins them to a program.
#[derive(Clone)]
pub struct Harness<'a> {
    pub framework: &'static dyn Framework,
    pub layout: Layout<'a>,
    pub tests: Vec<File>,
    /// Files that a program gets if it has none of that name.
    pub given: Vec<File>,
    /// The same, but only once one of its files names them.
    pub on_request: Vec<File>,
    pub machine: &'a Machine<'a>,
}

#[derive(Clone)]
pub struct TestProgram<'h, 'a> {
    pub harness: &'h Harness<'a>,
    pub runnable: Runnable<'a>,
    /// Why each of these test files could not be built at all.
    pub left_out: BTreeMap<String, String>,
}

/// How to run some tests.
#[derive(Clone, Copy)]
pub struct Request<'r> {
    /// By their ids. None stands for all.
    pub tests: &'r [&'r str],
    /// Which of them are being judged. The others only run before or between them.
    pub counts: &'r dyn Fn(&str) -> bool,
    /// For one test. The run as a whole gets little more.
    pub limits: Limits,
    pub seed: u64,
    pub environment: &'r [String],
}

pub struct TestRun {
    pub report: Report,
    pub outcome: Outcome,
}

impl<'a> Harness<'a> {
    /// The error is the compiler's log, which may quote the tests.
    pub fn build(
        &self,
        source: &ProgramFiles,
        permits: Permits,
    ) -> Result<Result<TestProgram<'_, 'a>, String>, Fault> {
        let mut recipe = self.recipe(source)?;
        // The tests stay in Python 3.
        let permits = |allowance| allowance != Allowance::Python2 && permits(allowance);
        let (mut left_out, mut round) = (BTreeMap::new(), 0);
        loop {
            let log = match Builder::new(self.machine).build(&recipe, &permits)? {
                Ok(runnable) => return Ok(Ok(TestProgram { harness: self, runnable, left_out })),
                Err(error) => error.log,
            };
            let (errors, flags) =
                (unbuilt::errors_in_tests(&log), self.framework.runtime().link_despite(&log));
            round += 1;
            if errors.is_empty() && flags.is_empty() || round == MOST_ROUNDS {
                return Ok(Err(log));
            }
            recipe.flags.extend(flags);
            left_out.extend(self.take_out(&errors, &mut recipe));
        }
    }

    /// The same with no test, so that what a compiler says of a program can be shown to its author.
    pub fn bare(&self) -> Self {
        let is_setting =
            |file: &&File| file.name() == "compile_flags.txt" || file.extension() == "jar";
        let mut tests: Vec<_> = self.tests.iter().filter(is_setting).cloned().collect();
        let headers = self.layout.asked.iter().map(|asked| File::new(&asked.path, ""));
        for header in headers.filter(|file| self.layout.language.is_header(file)) {
            let path = format!("{FOLDER}judge_{}.cpp", tests.len());
            let code =
                format!("#if __has_include(\"{0}\")\n#include \"{0}\"\n#endif\n", header.name());
            tests.push(File::new(path, code));
        }
        Self { tests, ..self.clone() }
    }

    /// Whether the tests' code holds any of these, in any letter case.
    pub fn mentions(&self, signs: &[&str]) -> bool {
        let code = self.tests.iter().filter(|file| self.layout.is_code(file));
        code.filter(|file| !file.stem().starts_with("catch")).any(|file| {
            let code = file.text().to_lowercase();
            signs.iter().any(|sign| code.contains(sign))
        })
    }

    /// Takes out the functions that have errors, or else their whole file. Returns such files.
    fn take_out(&self, errors: &Errors, recipe: &mut Recipe) -> BTreeMap<String, String> {
        let mut left_out = BTreeMap::new();
        recipe.sources.retain_mut(|file| {
            let Some(errors) = errors.get(&file.path) else { return true };
            match unbuilt::without_errors(file, errors, self.layout.language, self.framework) {
                Some(rest) => *file = rest,
                None => _ = left_out.insert(file.path.clone(), unbuilt::of_whole_file(errors)),
            }
            !left_out.contains_key(&file.path)
        });
        left_out
    }

    fn add_requested(&self, source: &mut ProgramFiles) {
        let language = self.layout.language;
        let is_lacking = |file: &&File| source.all_files().all(|own| own.name() != file.name());
        let mut left: Vec<_> = self.on_request.iter().filter(is_lacking).collect();
        let mut next = 0;
        while let Some(user) = source.files.get(next).filter(|_| !left.is_empty()).cloned() {
            let (named, text) = (imported(language, &user), user.text());
            let is_named = |file: &mut &File| match self.layout.is_code(file) {
                true => named.contains(&file.stem().to_lowercase()),
                false => text.contains(file.name()),
            };
            for file in left.extract_if(.., is_named) {
                if self.layout.is_code(file) { &mut source.files } else { &mut source.data }
                    .push(file.clone());
            }
            next += 1;
        }
    }

    fn recipe(&self, source: &ProgramFiles) -> Result<Recipe<'a>, Fault> {
        let mut source = self.layout.arranged(source);
        let ProgramFiles { files, spare, data, .. } = &mut source;
        // Tests open their data from the folder that they run in, or as Java's resources.
        let resources = self.tests.iter().filter(|file| !self.layout.is_code(file));
        for file in resources.filter(|file| file.extension() != "jar") {
            let path = file.path.rsplit("resources/").next().unwrap_or_default();
            let copy = file.at(path.strip_prefix(FOLDER).unwrap_or(path));
            data.retain(|own| own.path != copy.path);
            data.push(copy);
        }
        for file in &self.given {
            if files.iter().chain(&*spare).chain(&*data).all(|own| own.name() != file.name()) {
                if self.layout.is_code(file) { &mut *files } else { &mut *data }.push(file.clone());
            }
        }
        self.add_requested(&mut source);
        let mut recipe = Recipe::in_place(source);
        self.framework.equip(&mut recipe, &self.tests, self.machine)?;
        Ok(recipe)
    }
}

impl TestProgram<'_, '_> {
    pub fn run(&self, request: Request) -> Result<TestRun, Fault> {
        let (harness, Request { tests, limits, seed, .. }) = (self.harness, request);
        let recipe = &self.runnable.recipe;
        let whole = limits.with_time(limits.cpu + harness.framework.start_time());
        let has_threads = harness.mentions(&["thread", "concurrent", "<future>"]);
        let processes = limits.processes.max(if has_threads { MOST_THREADS } else { 0 });
        let mut job =
            self.runnable.job(Limits { memory: limits.memory + START_MEMORY, processes, ..whole });
        let asked: Vec<_> = harness.layout.asked.iter().map(|asked| &*asked.path).collect();
        harness.framework.start(&mut job, recipe, &asked);
        job.environment.extend_from_slice(request.environment);
        // No program can hold its own digest, and the same one keeps a cached run valid.
        let secret = &digest(&(seed, recipe.identity().as_bytes())).to_hex()[..24];
        job.stdin = File::new("stdin", Order { secret, time: limits.cpu, seed, tests }.text());
        let outcome = harness.machine.run(&self.runnable, job)?;
        Ok(TestRun { report: Report::read(&outcome.stdout, secret, request.counts), outcome })
    }
}

/// The log of a [`Harness::bare`] build, less the way by which the compiler came to each header.
pub fn of_the_student(log: &str) -> String {
    let lines: Vec<_> = log.lines().filter(|line| !line.contains(" from ./tests/")).collect();
    lines.join("\n").replace("./tests/../", "./")
}
