//! One program on the tests of one circle.
//!
//! One run gives many verdicts. When it ends early, another takes up the remaining tests. A test is
//! blamed for the end only if it ran first or used up its own time, so that what earlier tests
//! leaked or damaged is never its fault.

use std::collections::HashMap;
use std::time::Duration;

use super::program::{Request, TestProgram, TestRun};
use super::report::{Ended, Ending, Obstacle};
use super::unit_test::UnitTest;
use crate::model::{Failure, Fault, Limits, Verdict, text};
use crate::question::{Bench, JudgedRun, Judgement, Merit, Time};
use crate::sandbox::{Exit, Outcome, Stop, Usage};

/// After a time-out, a test gets this share of its limit at first, and never less than the least.
const SHORT_SHARE: u32 = 10;
const LEAST_CPU: Duration = Duration::from_millis(250);

/// With this, Python's harness lets a file of tests import a name that the program lacks.
const LENIENT: &str = "JUDGE_LENIENT=1";

pub struct TestRunner<'r, 'h, 'a, 'b> {
    pub program: &'r TestProgram<'h, 'a>,
    pub bench: Bench<'r, 'b>,
    pub seed: u64,
    pub environment: Vec<String>,
    /// Whether it defines anything that the tests use.
    pub is_attempt: bool,
    pub progress: &'r mut Progress,
}

/// What the runs so far have shown of a program.
#[derive(Default)]
pub struct Progress {
    /// The tests that ended a run, by their ids.
    pub fatal: Vec<String>,
    has_timed_out: bool,
}

impl TestRunner<'_, '_, '_, '_> {
    /// A run for each of the `judged` ids. The other `tests` run too, as those may build on them.
    pub fn run(&mut self, tests: &[&UnitTest], judged: &[&str]) -> Result<Vec<JudgedRun>, Fault> {
        let counts = |id: &str| judged.contains(&id);
        let mut results: HashMap<&str, JudgedRun> =
            tests.iter().filter_map(|test| Some((&*test.id, self.left_out(test)?))).collect();
        // Those that ended by themselves, and those of them that failed after a fresh start.
        let (mut sound, mut orphans) = (Vec::new(), Vec::new());
        let mut goes_by_class = false;
        while judged.iter().any(|id| !results.contains_key(id)) {
            let is_due = |test: &&UnitTest| {
                !results.contains_key(&*test.id)
                    && (counts(&test.id) || !self.progress.fatal.contains(&test.id))
            };
            let mut batch: Vec<_> = tests.iter().copied().filter(is_due).collect();
            let class = batch[0].class();
            batch.retain(|test| !goes_by_class || test.class() == class);
            let run = self.execute(&batch, &counts)?;

            let (known, is_restart) = (results.len(), !sound.is_empty());
            for &test in &batch {
                let Some(result) = self.result_in(&run, &batch, test) else { continue };
                if !run.report.ended.iter().any(|it| it.id == test.id && it.ending != Ending::Late)
                {
                    self.progress.fatal.push(test.id.clone());
                } else {
                    sound.push(&test.id);
                    let has_failed = counts(&test.id) && result.judgement.merit() < Merit::Accepted;
                    orphans.extend((is_restart && has_failed).then_some(test));
                }
                results.insert(&test.id, result);
            }
            // The run ended before any test. The fault may be in one class or file alone.
            let obstacle = run.report.broken.as_ref().and_then(|broken| broken.cause);
            if results.len() > known {
            } else if obstacle == Some(Obstacle::Name)
                && !self.environment.contains(&LENIENT.into())
            {
                self.environment.push(LENIENT.into());
            } else if batch.iter().any(|test| test.class() != class) {
                goes_by_class = true;
            } else {
                results.extend(batch.iter().map(|test| (&*test.id, self.never_started(&run))));
            }
            let timed_out = |run: &JudgedRun| run.judgement.verdict() >= Verdict::TimeLimit;
            self.progress.has_timed_out |= self.bench.hurries && results.values().any(timed_out);
        }
        if !orphans.is_empty() {
            let batch: Vec<_> =
                tests.iter().copied().filter(|it| sound.contains(&&it.id)).collect();
            let run = self.execute(&batch, &counts)?;
            for test in orphans {
                let again = self.result_in(&run, &batch, test);
                let again = again.filter(|run| run.judgement.merit() == Merit::Accepted);
                results.extend(again.map(|run| (&*test.id, run)));
            }
        }
        Ok(judged.iter().map(|id| results[id].clone()).collect())
    }

    fn execute(
        &self,
        batch: &[&UnitTest],
        counts: &dyn Fn(&str) -> bool,
    ) -> Result<TestRun, Fault> {
        let tests = &batch.iter().map(|test| &*test.id).collect::<Vec<_>>();
        let (limits, seed, environment) = (self.limits(), self.seed, &self.environment);
        self.program.run(Request { tests, counts, limits, seed, environment })
    }

    /// `None` where the test needs another run.
    fn result_in(&self, run: &TestRun, batch: &[&UnitTest], test: &UnitTest) -> Option<JudgedRun> {
        let TestRun { report, outcome } = run;
        let is_of_batch = |ended: &Ended| batch.iter().any(|test| test.id == ended.id);
        let (judgement, cpu) = match report.ended.iter().find(|ended| ended.id == test.id) {
            Some(ended) => {
                (self.judge_test(ended, test.weight), Duration::from_millis(ended.cpu_ms))
            }
            None if report.running.as_ref() != Some(&test.id) => return None,
            None if outcome.exit == Exit::Signal(libc::SIGPROF) => {
                (self.out_of_time(), self.limits().cpu)
            }
            None if report.ended.iter().any(is_of_batch) => return None,
            None => (self.judge_ending(outcome), outcome.usage.cpu),
        };
        Some(judged(judgement, Usage { cpu, wall: cpu, ..outcome.usage }))
    }

    fn never_started(&self, TestRun { report, outcome }: &TestRun) -> JudgedRun {
        unstarted(match &report.broken {
            Some(broken) if broken.cause.is_some() && self.is_attempt => {
                Judgement::Untried(broken.failure())
            }
            Some(broken) => Judgement::Rejected(Verdict::RuntimeError, broken.failure()),
            None if report.is_done => Judgement::Untried(Failure::new(
                "the framework did not find this test beside the program",
                "",
            )),
            None => self.judge_ending(outcome),
        })
    }

    fn left_out(&self, test: &UnitTest) -> Option<JudgedRun> {
        let why = self.program.left_out.get(&test.file)?;
        Some(unstarted(Judgement::Untried(Failure::new(why, ""))))
    }

    fn judge_test(&self, ended: &Ended, weight: f64) -> Judgement {
        let failure = ended.failure();
        let out_of_memory = &self.program.runnable.recipe.language.out_of_memory;
        match (ended.ending, ended.score.filter(|_| weight > 0.0)) {
            (_, Some(score)) if score >= weight => Judgement::Accepted(1.0),
            (ending, Some(score)) => {
                let points = [score, weight].map(text::points).join(" of ");
                let awarded = Failure::new(format!("the test awarded {points} points"), "");
                Judgement::Partly(
                    score / weight,
                    if ending == Ending::Passed { awarded } else { failure },
                )
            }
            (Ending::Passed, None) => Judgement::Accepted(1.0),
            (Ending::Skipped, _) => {
                Err(Failure::new("the test was skipped, so it shows nothing", "")).into()
            }
            (Ending::Late, _) => self.out_of_time(),
            (Ending::Failed, _) => Err(failure).into(),
            (Ending::Untried, _) => Judgement::Untried(failure),
            _ if out_of_memory.as_ref().is_some_and(|sign| sign.is_match(&failure.summary)) => {
                Judgement::Rejected(Verdict::MemoryLimit, failure)
            }
            (Ending::Error | Ending::Unbuilt, _) => {
                Judgement::Rejected(Verdict::RuntimeError, failure)
            }
        }
    }

    fn judge_ending(&self, outcome: &Outcome) -> Judgement {
        if outcome.stop == Some(Stop::Cpu) || outcome.timed_out() && self.time() == Time::Short {
            return self.out_of_time();
        }
        // Standard output holds the harness's report, which is not for students.
        let outcome = Outcome { stdout: Vec::new(), ..outcome.clone() };
        Bench { limits: self.limits(), ..self.bench }.judge_ending(&outcome, false).unwrap_or_else(
            || {
                let failure = Failure::new("exited with status 0 before the test had ended", "");
                Judgement::Rejected(Verdict::RuntimeError, failure)
            },
        )
    }

    fn out_of_time(&self) -> Judgement {
        let seconds = text::points(self.limits().cpu.as_secs_f64());
        let (verdict, summary) = match self.time() {
            Time::Full => (Verdict::TimeLimit, format!("used more than {seconds} s of CPU time")),
            _ => (
                Verdict::Skipped,
                format!(
                    "stopped after {seconds} s, as the program had run out of time on other tests"
                ),
            ),
        };
        Judgement::Rejected(verdict, Failure::new(summary, ""))
    }

    fn time(&self) -> Time {
        if self.progress.has_timed_out { Time::Short } else { Time::Full }
    }

    fn limits(&self) -> Limits {
        let full = self.bench.limits;
        match self.time() {
            Time::Full => full,
            _ => full.with_time((full.cpu / SHORT_SHARE).max(LEAST_CPU).min(full.cpu)),
        }
    }
}

/// A test's share of a run. What the run printed is the harness's, and no part of it.
fn judged(judgement: Judgement, usage: Usage) -> JudgedRun {
    JudgedRun::new(judgement, Outcome { usage, ..Outcome::default() })
}

pub fn unstarted(judgement: Judgement) -> JudgedRun {
    JudgedRun { has_started: false, ..judged(judgement, Usage::default()) }
}
