//! A program that is built with the tests, and one run of it.

use std::collections::BTreeMap;
use std::time::Duration;

use super::framework::{FOLDER, Framework};
use super::layout::Layout;
use super::report::{Order, Report};
use super::unbuilt::{self, Errors, SHARED};
use crate::model::{Allowance, Fault, File, Limits, Size};
use crate::problem::outline::Outline;
use crate::program::{Builder, Machine, ProgramFiles, Recipe, Runnable, Runner};
use crate::sandbox::Outcome;
use crate::store::digest;

/// How often the parts of the tests that do not build are taken out.
const MOST_ROUNDS: usize = 8;

/// What a run gets beyond one test's limits, for the framework and for loading the tests.
const START_TIME: Duration = Duration::from_secs(3);
const START_MEMORY: Size = Size::mib(64);

/// A test of locking often starts a thousand threads, which is not the student's doing.
const MOST_THREADS: u32 = 1100;

/// Python's harness imports a module from the file with this after its name, where there is one.
const IMPORTED: &str = ".imported";

/// The instructor's tests, with all that joins them to a program.
pub struct Harness<'a> {
    pub framework: &'static dyn Framework,
    pub layout: Layout<'a>,
    pub tests: Vec<File>,
    /// Files that a program gets if it has none of that name.
    pub given: Vec<File>,
    pub machine: &'a Machine<'a>,
}

pub struct TestProgram<'h, 'a> {
    harness: &'h Harness<'a>,
    pub runnable: Runnable<'a>,
    /// Why each of these test files could not be built at all.
    pub left_out: BTreeMap<String, String>,
}

pub enum BuildFailure {
    /// The compiler's log.
    OwnError(String),
    /// No file of tests builds with the program. The reason quotes no line of them.
    Mismatch(String),
}

pub struct TestRun {
    pub report: Report,
    pub outcome: Outcome,
}

impl<'a> Harness<'a> {
    pub fn build(
        &self,
        source: &ProgramFiles,
        permits: &(dyn Fn(Allowance) -> bool + Sync),
    ) -> Result<Result<TestProgram<'_, 'a>, BuildFailure>, Fault> {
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
                (unbuilt::errors_in_tests(&log), self.framework.link_despite(&log));
            round += 1;
            if errors.is_empty() && (flags.is_empty() || round == MOST_ROUNDS) {
                return Ok(Err(BuildFailure::OwnError(without_tests(&log))));
            }
            recipe.flags.extend(flags);
            left_out.extend(self.take_out(&errors, &mut recipe));
            let has_tests = recipe.sources.iter().any(|file| file.path.starts_with(FOLDER));
            if !has_tests || round == MOST_ROUNDS {
                let first = errors.iter().find_map(|(path, lines)| {
                    lines.first_key_value().map(|(line, error)| format!("{path}:{line}: {error}"))
                });
                return Ok(Err(BuildFailure::Mismatch(first.unwrap_or_default())));
            }
        }
    }

    /// How many processes and threads the tests themselves may need.
    fn processes(&self) -> u32 {
        let starts_threads = |file: &File| {
            let code = file.text().to_lowercase();
            ["thread", "concurrent", "<future>"].iter().any(|sign| code.contains(sign))
        };
        let mut tests = self.tests.iter().filter(|file| !file.stem().starts_with("catch"));
        if tests.any(starts_threads) { MOST_THREADS } else { 0 }
    }

    /// Takes out the functions that have errors, or else their whole file. Returns such files.
    fn take_out(&self, errors: &Errors, recipe: &mut Recipe) -> BTreeMap<String, String> {
        let mut left_out = BTreeMap::new();
        recipe.sources.retain_mut(|file| {
            let Some(errors) = errors.get(&file.path) else { return true };
            match unbuilt::without_errors(file, errors, self.layout.language, self.framework) {
                Some(rest) => *file = rest,
                None => {
                    let why = errors.values().next().map_or("", String::as_str);
                    left_out.insert(file.path.clone(), format!("{SHARED}{why}"));
                }
            }
            !left_out.contains_key(&file.path)
        });
        left_out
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
        let mut recipe = Recipe::in_place(source);
        self.framework.equip(&mut recipe, &self.tests, self.machine)?;
        Ok(recipe)
    }
}

impl TestProgram<'_, '_> {
    /// The program with its top-level prompts and test calls left out when it is imported, though not
    /// when a test runs it as a script. `None` where it has none.
    pub fn without_trials(&self) -> Option<Self> {
        let (layout, recipe) = (&self.harness.layout, &self.runnable.recipe);
        let tested: Vec<_> = layout.tested_names().map(String::as_str).collect();
        let is_asked = |file: &&File| layout.asked.iter().any(|asked| asked.path == file.path);
        let trimmed = |file: &File| {
            let code = file.text();
            let kept = Outline::of(&code, recipe.language).without_trials(&tested);
            (kept != code).then(|| File::new(format!("{}{IMPORTED}", file.path), kept))
        };
        let modules = recipe.sources.iter().filter(|file| file.extension() == "py");
        let trimmed: Vec<_> = modules.filter(is_asked).filter_map(trimmed).collect();
        (!trimmed.is_empty()).then(|| {
            let mut runnable = self.runnable.clone();
            runnable.files.extend(trimmed);
            Self { harness: self.harness, runnable, left_out: self.left_out.clone() }
        })
    }

    /// Runs the tests with these ids, or all if there are none. `limits` are for one test, and the
    /// run as a whole gets little more.
    pub fn run(&self, tests: &[&str], limits: Limits, seed: u64) -> Result<TestRun, Fault> {
        let Harness { framework, layout, machine, .. } = self.harness;
        let recipe = &self.runnable.recipe;
        let whole = limits.with_time(limits.cpu + START_TIME);
        let processes = limits.processes.max(self.harness.processes());
        let mut job =
            self.runnable.job(Limits { memory: limits.memory + START_MEMORY, processes, ..whole });
        let asked: Vec<_> = layout.asked.iter().map(|asked| &*asked.path).collect();
        framework.start(&mut job, recipe, &asked);
        // No program can hold its own digest, and the same one keeps a cached run valid.
        let secret = &digest(&(seed, recipe.identity().as_bytes())).to_hex()[..24];
        job.stdin = File::new("stdin", Order { secret, time: limits.cpu, seed, tests }.text());
        let outcome = machine.run(&self.runnable, job)?;
        Ok(TestRun { report: Report::read(&outcome.stdout, secret), outcome })
    }
}

/// A compiler's log up to its first word on the tests, as students see it and it could quote them.
fn without_tests(log: &str) -> String {
    let lines = log.lines().filter(|line| !line.contains(" from ./tests/"));
    let own = lines.take_while(|line| !line.starts_with("./tests/") || line.contains("/../"));
    own.collect::<Vec<_>>().join("\n").replace("./tests/../", "./")
}
