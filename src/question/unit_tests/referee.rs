//! One program in every circle of the tests, and the copies of it that are tried where it fails.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use super::circle::Circle;
use super::layout::StudentsNames;
use super::program::TestProgram;
use super::running::{Progress, TestRunner, unstarted};
use super::unit_test::{UnitTest, id_of};
use crate::case::Case;
use crate::model::{Failure, Fault, File};
use crate::program::Runnable;
use crate::question::outline::Outline;
use crate::question::{
    Bench, ChangedCopy, Counts, Entrant, JudgedRun, Judgement, Merit, Referee, Time, aside,
};
use crate::syntax::Reach;

/// Tests that replace the standard streams. A program may have kept the ones that it met first.
const STREAM_SIGNS: &[&str] =
    &["system.setin", "system.setout", "sys.stdin", "sys.stdout", "rdbuf("];

/// Tests that may fail because the machine was busy.
const CLOCK_SIGNS: &[&str] = &[
    "time.time",
    "perf_counter",
    "monotonic",
    "timeit",
    "timeout",
    "hypothesis",
    "nanotime",
    "currenttimemillis",
    "_clock::now",
    "date.now",
    "performance.now",
];

/// So many failed tests are tried alone before it is given up, if none passes.
const LONE_TRIES: usize = 2;

#[derive(Clone)]
pub struct TestReferee<'h, 'a> {
    /// The program as it is built in each circle, or why it cannot be.
    pub builds: Vec<(&'h Circle<'a>, Result<TestProgram<'h, 'a>, Failure>)>,
    /// Its build in the narrowest circle that has one, or else with no tests.
    pub program: Runnable<'a>,
    pub names: StudentsNames,
    /// Whether it defines anything that the tests use.
    pub is_attempt: bool,
    pub manner: Manner,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Together,
    /// Each test in a process of its own.
    Apart,
    /// Together, and never from the cache.
    Afresh,
}

impl Referee for TestReferee<'_, '_> {
    fn run(&self, bench: Bench, case: &Case, _: Time) -> Result<JudgedRun, Fault> {
        Ok(self.run_all(bench, &[id_of(case)], false)?.remove(0))
    }

    fn run_together(&self, bench: Bench, cases: &[&Case]) -> Result<Option<Vec<JudgedRun>>, Fault> {
        let ids: Vec<_> = cases.iter().map(|case| id_of(case)).collect();
        if self.manner != Manner::Apart {
            return self.run_all(bench, &ids, true).map(Some);
        }
        // The later a test ran, the likelier it is that an earlier one did it harm.
        let mut runs: Vec<JudgedRun> = Vec::new();
        for id in ids.into_iter().rev() {
            let has_helped = runs.iter().any(|run| run.judgement.merit() == Merit::Accepted);
            runs.push(match runs.len() < LONE_TRIES || has_helped {
                true => self.run_all(bench, &[id], false)?.remove(0),
                false => unstarted(Err(Failure::default()).into()),
            });
        }
        runs.reverse();
        Ok(Some(runs))
    }
}

impl<'h, 'a> TestReferee<'h, 'a> {
    pub fn entrant(self) -> Entrant<'h, 'a> {
        let original = self.clone();
        Entrant {
            copier: Some(Arc::new(move |bench: Bench| original.copies(bench))),
            ..self.plain()
        }
    }

    fn plain(self) -> Entrant<'h, 'a> {
        let entrant = Entrant::new(self.program.clone());
        Entrant { referee: Some(Arc::new(self)), ..entrant }
    }

    /// With `company`, the other tests of each circle run too.
    fn run_all(&self, bench: Bench, ids: &[&str], company: bool) -> Result<Vec<JudgedRun>, Fault> {
        static BEGUN: LazyLock<SystemTime> = LazyLock::new(SystemTime::now);
        let mut environment =
            Vec::from_iter((bench.repeat > 0).then(|| format!("JUDGE_REPEAT={}", bench.repeat)));
        environment
            .extend((self.manner == Manner::Afresh).then(|| format!("JUDGE_BEGUN={:?}", *BEGUN)));
        let (mut results, mut progress) = (HashMap::new(), Progress::default());
        for (circle, built) in &self.builds {
            let is_due = |id: &&str| circle.holds(id) && !results.contains_key(id);
            let judged: Vec<_> = ids.iter().copied().filter(is_due).collect();
            let runs = match built {
                Ok(program) => {
                    let runs_too = |test: &&UnitTest| company || judged.contains(&&*test.id);
                    let tests: Vec<_> = circle.tests.iter().filter(runs_too).collect();
                    let (environment, progress) = (environment.clone(), &mut progress);
                    let (seed, is_attempt) = (circle.seed, self.is_attempt);
                    TestRunner { program, bench, seed, environment, is_attempt, progress }
                        .run(&tests, &judged)?
                }
                Err(why) => vec![unstarted(Judgement::Untried(why.clone())); judged.len()],
            };
            results.extend(judged.into_iter().zip(runs));
        }
        let mut runs: Vec<_> = ids.iter().map(|id| results[id].clone()).collect();
        for failure in runs.iter_mut().filter_map(|run| run.judgement.failure_mut()) {
            *failure = Failure::new(&failure.summary, self.names.restore(failure.detail.text()));
        }
        Ok(runs)
    }

    fn copies(&self, bench: Bench) -> Result<Vec<ChangedCopy<'h, 'a>>, Fault> {
        let (mut copies, mut latest) = (Vec::new(), self.clone());
        let mut tried = vec![Vec::new()];
        // Tests that use none of its names are about the top level itself.
        let is_library = self.builds[0].0.harness.layout.tested_names().next().is_some();
        for keeps_trials in [true, false].into_iter().filter(|_| is_library) {
            let (modules, is_needed) = self.loadable(keeps_trials, bench)?;
            if tried.contains(&modules) {
                continue;
            }
            let counts = match is_needed {
                true => Counts::ByRuling("Without the statements at its top level that fail"),
                false => {
                    Counts::WhereNothingRan("Without the prompts and test calls at its top level")
                }
            };
            let copy = self.with_modules(&modules);
            if keeps_trials {
                latest = copy.clone();
            }
            copies.push(ChangedCopy { entrant: copy.plain(), counts });
            tried.push(modules);
        }
        let whole = &self.builds.last().expect("a suite has a test").0.harness;
        for (signs, manner, change) in [
            (STREAM_SIGNS, Manner::Apart, "With each test in a process of its own"),
            (CLOCK_SIGNS, Manner::Afresh, "Its tests go by the clock. When they are run again"),
        ] {
            if whole.mentions(signs) {
                let entrant = Self { manner, ..latest.clone() }.plain();
                copies.push(ChangedCopy { entrant, counts: Counts::ByRuling(change) });
            }
        }
        Ok(copies)
    }

    /// The modules that change if what keeps them from loading is set aside, and whether what is
    /// tested can reach any of that.
    fn loadable(&self, keeps_trials: bool, bench: Bench) -> Result<(Vec<File>, bool), Fault> {
        let harness = &self.builds[0].0.harness;
        let (layout, language) = (&harness.layout, harness.layout.language);
        let tested: Vec<_> = layout.tested_names().map(String::as_str).collect();
        let (mut program, mut modules, mut is_needed) = (self.program.clone(), Vec::new(), false);
        for file in self.program.recipe.sources.iter().rev() {
            let is_the_students = !file.path.starts_with("judge_harness");
            let Some(probe) =
                harness.framework.runtime().probe(&file.path).filter(|_| is_the_students)
            else {
                continue;
            };
            let written = file.text();
            let trials =
                Outline::of(&written, language).trials(if keeps_trials { &[] } else { &tested });
            let text = aside::without(&written, language, &trials);
            let loads = |text: &str| {
                aside::loads(
                    Bench { program: &program, ..bench },
                    File::new(&*file.path, text),
                    |job| {
                        job.command.pop();
                        job.command.extend_from_slice(&probe);
                    },
                )
            };
            let failing = aside::to_load(&text, language, &loads)?.unwrap_or_default();
            let sources = [language.read(&text)];
            let reach = Reach::new(&sources, &tested);
            is_needed |= failing.iter().any(|part| reach.covers(0, part.start));
            let text = aside::without(&text, language, &failing);
            if text != written {
                modules
                    .push(File::new(harness.framework.runtime().imported_from(&file.path), &text));
                program = program.with_file(File::new(&*file.path, text));
            }
        }
        Ok((modules, is_needed))
    }

    fn with_modules(&self, modules: &[File]) -> Self {
        let mut copy = self.clone();
        for program in copy.builds.iter_mut().filter_map(|(_, built)| built.as_mut().ok()) {
            for module in modules {
                program.runnable = program.runnable.with_file(module.clone());
            }
        }
        copy
    }
}
