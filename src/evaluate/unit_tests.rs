//! One program on a problem's unit tests.
//!
//! One run gives many verdicts. When it ends early, another takes up the remaining tests. A test is
//! blamed for the end only if it ran first or used up its own time, so that what earlier tests
//! leaked or damaged is never its fault.

use std::time::Duration;

use super::judgement::Judgement;
use super::prepared::PreparedProblem;
use super::schedule::{self, Scheduled, Timed};
use super::time::Time;
use super::verdict;
use crate::model::{
    CaseResult, Doubt, DoubtCause, Failure, Fault, Limits, ProblemResult, ProgramRecord, Status,
    Verdict, text,
};
use crate::problem::Case;
use crate::problem::unit_tests::{
    BuildFailure, Ended, Ending, SHARED, TestProgram, TestRun, UnitTests,
};
use crate::program::ProgramFiles;
use crate::sandbox::{Exit, Outcome, Stop};

/// After a time-out, a test gets this share of its limit at first, and never less than the least.
const SHORT_SHARE: u32 = 10;
const LEAST_CPU: Duration = Duration::from_millis(250);

struct TestRunner<'r, 'a> {
    prepared: &'r PreparedProblem<'a>,
    program: TestProgram<'r, 'a>,
}

struct Tried {
    result: CaseResult,
    /// The test itself ran, and not just the loading of its file or the set-up of its class.
    has_started: bool,
}

impl<'a> PreparedProblem<'a> {
    pub(super) fn evaluate_on(
        &self,
        tests: &UnitTests<'a>,
        source: &ProgramFiles,
    ) -> Result<ProblemResult, Fault> {
        if !tests.can_test(source) {
            let why = format!("It is in {}, and the tests are not.", source.language.name);
            return Ok(self.without_cases(source, Status::Unresolved, &why));
        }
        let program = match tests.build(source, &|allowance| self.permits(allowance))? {
            Ok(program) => program,
            Err(failure) => {
                let result = self.unbuilt(source, failure);
                let message = result.message.as_ref().map(|log| tests.in_own_names(source, log));
                return Ok(ProblemResult { message, ..result });
            }
        };
        let runner = TestRunner { prepared: self, program };
        let mut cases = runner.results(&self.suite.cases.iter().collect::<Vec<_>>())?;
        let trials = runner.retry_without_trials(&mut cases)?;
        let mut cases: Vec<_> = cases.into_iter().map(|tried| tried.result).collect();
        for failure in cases.iter_mut().filter_map(|case| case.failure.as_mut()) {
            let detail = tests.in_own_names(source, failure.detail.text());
            *failure = Failure::new(&failure.summary, detail).into();
        }

        let recipe = &runner.program.runnable.recipe;
        let crashes = cases.iter().filter(|case| case.verdict == Verdict::RuntimeError);
        let crash = crashes.filter_map(|case| case.failure.as_deref()).next();
        let errors = crash.map(|failure| format!("{}\n{}", failure.detail.text(), failure.summary));
        let mut doubts: Vec<_> = (errors.iter())
            .filter_map(|errors| self.languages.doubt(recipe.language, &source.files, errors))
            .collect();
        doubts.extend(trials.or_else(|| unrun(&cases)));
        let library = errors.and_then(|errors| {
            recipe
                .language
                .missing_library
                .as_ref()?
                .capture(&errors)
                .map(|name| text::head(name, 1, 60))
        });
        let status =
            if cases.iter().all(|case| case.passed) { Status::Accepted } else { Status::Failed };
        Ok(ProblemResult {
            language: Some(recipe.language.id.clone()),
            allowances: recipe.allowances.iter().copied().collect(),
            doubts,
            program: Some(ProgramRecord::default()),
            missing_library: library,
            cases,
            ..ProblemResult::new(self.problem.id(), status)
        })
    }

    /// Unit tests have no samples, so this shows that a program is meant for them.
    pub(super) fn passes_most(
        &self,
        tests: &UnitTests<'a>,
        source: &ProgramFiles,
    ) -> Result<bool, Fault> {
        let cases = self.evaluate_on(tests, source)?.cases;
        Ok(2 * cases.iter().filter(|case| case.passed).count() > self.suite.cases.len())
    }

    fn unbuilt(&self, source: &ProgramFiles, failure: BuildFailure) -> ProblemResult {
        let (message, doubt) = match failure {
            BuildFailure::OwnError(log) => {
                let doubt = self.languages.doubt(source.language, &source.files, &log);
                (log, doubt)
            }
            BuildFailure::Mismatch(why) => {
                (format!("The tests do not build with the program: {why}"), Some(mismatch()))
            }
        };
        let result = self.without_cases(source, Status::CompileError, &message);
        ProblemResult { doubts: doubt.into_iter().collect(), ..result }
    }
}

fn mismatch() -> Doubt {
    let summary = "Tests that the program might pass could not be run: it lacks something that they \
                   share, or it asks for input as soon as it is loaded.";
    Doubt::new(DoubtCause::TestsCannotRun, summary)
}

/// The doubt about tests that could not be run, with all of their points at stake.
fn unrun(cases: &[CaseResult]) -> Option<Doubt> {
    let has_any = cases.iter().any(|case| case.doubt.is_some());
    has_any.then(|| Doubt { if_granted: cases.iter().map(granted).collect(), ..mismatch() })
}

/// The case as it counts if a test that could not be run is taken to pass.
fn granted(case: &CaseResult) -> CaseResult {
    let verdict = if case.doubt.is_some() { Verdict::Accepted } else { case.verdict };
    CaseResult { verdict, passed: verdict == Verdict::Accepted, failure: None, ..case.clone() }
}

impl TestRunner<'_, '_> {
    /// Runs the failed tests again without the program's top-level prompts and test calls. Where
    /// those kept a test from starting, the new run counts. A test that ran may be about just them,
    /// so there a better run is a doubt.
    fn retry_without_trials(&self, tried: &mut [Tried]) -> Result<Option<Doubt>, Fault> {
        let failed: Vec<_> = (0..tried.len()).filter(|&at| !tried[at].result.passed).collect();
        let program = failed.first().and_then(|_| self.program.without_trials());
        let Some(program) = program else { return Ok(None) };
        let cases: Vec<_> = failed.iter().map(|&at| &self.prepared.suite.cases[at]).collect();
        let again = TestRunner { prepared: self.prepared, program }.results(&cases)?;

        let mut best: Vec<_> = tried.iter().map(|own| own.result.clone()).collect();
        for (at, new) in failed.into_iter().zip(again) {
            best[at] = new.result.clone();
            if !tried[at].has_started {
                tried[at] = new;
            }
        }
        let is_better = best.iter().zip(tried).any(|(new, old)| new.passed && !old.result.passed);
        let change = "Without the prompts and test calls at its top level";
        // Tests that still cannot be run are at stake too.
        let if_granted = best.iter().map(granted).collect();
        let doubt =
            Doubt { if_granted, ..Doubt::measured(DoubtCause::TestsCannotRun, change, best) };
        Ok(is_better.then_some(doubt))
    }

    fn results(&self, cases: &[&Case]) -> Result<Vec<Tried>, Fault> {
        let mut results = self.run_all(cases)?;
        let cut: Vec<_> =
            (0..cases.len()).filter(|&at| results[at].result.verdict == Verdict::Skipped).collect();
        let has_finished_any = results.iter().any(|result| !result.timed_out());
        let again = schedule::revisit(cut.len(), None, has_finished_any, |at, _| {
            Ok(self.run_all(&[cases[cut[at]]])?.remove(0))
        })?;
        for (&at, run) in cut.iter().zip(again) {
            if let Scheduled::Ran(result) = run {
                results[at] = result;
            }
        }
        Ok(results)
    }

    fn run_all(&self, cases: &[&Case]) -> Result<Vec<Tried>, Fault> {
        let [ran, not_run] =
            [true, false].map(|has_started| move |result| Tried { result, has_started });
        let mut results: Vec<_> =
            cases.iter().map(|case| self.left_out(case).map(not_run)).collect();
        let (mut time, mut goes_by_class) = (Time::Full, false);
        while let Some(first) = results.iter().position(Option::is_none) {
            let is_akin = |at: &usize| class_of(cases[*at]) == class_of(cases[first]);
            let batch: Vec<_> = (first..cases.len())
                .filter(|at| results[*at].is_none() && (!goes_by_class || is_akin(at)))
                .collect();
            let ids: Vec<_> = batch.iter().map(|&at| id_of(cases[at])).collect();
            let run = self.program.run(&ids, self.limits(time), self.prepared.seed)?;

            for &at in &batch {
                results[at] = self.result_in(&run, &ids, cases[at], time).map(ran);
            }
            // The run ended before any test. The fault may be in one class or file alone.
            if batch.iter().all(|&at| results[at].is_none()) {
                goes_by_class |= !batch.iter().all(is_akin);
                for &at in batch.iter().filter(|_| batch.iter().all(is_akin)) {
                    results[at] = Some(not_run(self.never_started(&run, cases[at], time)));
                }
            }
            if self.prepared.policy.skip_after_timeouts
                && results.iter().flatten().any(Timed::timed_out)
            {
                time = Time::Short;
            }
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// `None` where the test needs another run. `ids` are all that this run was to run.
    fn result_in(
        &self,
        run: &TestRun,
        ids: &[&str],
        case: &Case,
        time: Time,
    ) -> Option<CaseResult> {
        let TestRun { report, outcome } = run;
        let (judgement, cpu_ms) = match report.ended.iter().find(|test| test.id == id_of(case)) {
            Some(ended) => (self.judge_test(ended, case, time), ended.cpu_ms),
            None if report.running.as_deref() != Some(id_of(case)) => return None,
            None if outcome.exit == Exit::Signal(libc::SIGPROF) => {
                (self.out_of_time(time), self.limits(time).cpu.as_millis() as u64)
            }
            None if report.ended.iter().any(|test| ids.contains(&&*test.id)) => return None,
            None => (self.judge_ending(outcome, time), outcome.usage.cpu.as_millis() as u64),
        };
        let memory_kib = outcome.usage.memory.in_kib();
        Some(CaseResult { cpu_ms, wall_ms: cpu_ms, memory_kib, ..result(case, &judgement) })
    }

    fn never_started(&self, run: &TestRun, case: &Case, time: Time) -> CaseResult {
        let judgement = match &run.report.broken {
            Some(failure) => Judgement::Rejected(Verdict::RuntimeError, failure.clone()),
            None => self.judge_ending(&run.outcome, time),
        };
        let asks_for_input =
            judgement.failure().is_some_and(|why| why.summary.starts_with("EOFError"));
        let doubt = asks_for_input.then_some(DoubtCause::TestsCannotRun);
        CaseResult { doubt, ..result(case, &judgement) }
    }

    fn left_out(&self, case: &Case) -> Option<CaseResult> {
        let why = self.program.left_out.get(&case.unit_test()?.file)?;
        Some(result(case, &Judgement::Rejected(Verdict::RuntimeError, Failure::new(why, ""))))
    }

    fn judge_test(&self, ended: &Ended, case: &Case, time: Time) -> Judgement {
        let weight = case.unit_test().map_or(0.0, |test| test.weight);
        let failure = ended.failure();
        let out_of_memory = &self.program.runnable.recipe.language.out_of_memory;
        let rejected = |verdict, why: &str| Judgement::Rejected(verdict, Failure::new(why, ""));
        match (ended.ending, ended.score.filter(|_| weight > 0.0)) {
            (_, Some(score)) if score > 0.0 => Judgement::Accepted((score / weight).min(1.0)),
            (Ending::Passed, None) => Judgement::Accepted(1.0),
            (Ending::Passed, Some(_)) => {
                rejected(Verdict::WrongAnswer, "the test awarded no points")
            }
            (Ending::Skipped, _) => {
                rejected(Verdict::WrongAnswer, "the test was skipped, so it shows nothing")
            }
            (Ending::Late, _) => self.out_of_time(time),
            (Ending::Failed, _) => Judgement::Rejected(Verdict::WrongAnswer, failure),
            _ if out_of_memory.as_ref().is_some_and(|sign| sign.is_match(&failure.summary)) => {
                Judgement::Rejected(Verdict::MemoryLimit, failure)
            }
            (Ending::Error | Ending::Unbuilt, _) => {
                Judgement::Rejected(Verdict::RuntimeError, failure)
            }
        }
    }

    fn judge_ending(&self, outcome: &Outcome, time: Time) -> Judgement {
        if outcome.stop == Some(Stop::Cpu) || outcome.timed_out() && time == Time::Short {
            return self.out_of_time(time);
        }
        let runnable = &self.program.runnable;
        let context = verdict::Context {
            limits: self.limits(time),
            out_of_memory: runnable.recipe.language.out_of_memory.as_deref(),
            static_size: runnable.static_size(),
            any_status_is_fine: false,
        };
        // Standard output holds the harness's report, which is not for students.
        let outcome = Outcome { stdout: Vec::new(), ..outcome.clone() };
        verdict::of_run(&outcome, &context).unwrap_or_else(|| {
            let failure = Failure::new("exited with status 0 before the test had ended", "");
            Judgement::Rejected(Verdict::RuntimeError, failure)
        })
    }

    fn out_of_time(&self, time: Time) -> Judgement {
        let seconds = text::points(self.limits(time).cpu.as_secs_f64());
        let (verdict, summary) = match time {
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

    fn limits(&self, time: Time) -> Limits {
        let full = self.prepared.limits_for(self.program.runnable.recipe.language);
        match time {
            Time::Full => full,
            _ => full.with_time((full.cpu / SHORT_SHARE).max(LEAST_CPU).min(full.cpu)),
        }
    }
}

fn result(case: &Case, judgement: &Judgement) -> CaseResult {
    let is_in_doubt = judgement.failure().is_some_and(|why| why.summary.starts_with(SHARED));
    CaseResult {
        doubt: is_in_doubt.then_some(DoubtCause::TestsCannotRun),
        weight: case.unit_test().map(|test| test.weight).filter(|&weight| weight != 1.0),
        visibility: case.unit_test().map(|test| test.visibility),
        ..judgement.result(case)
    }
}

fn id_of(case: &Case) -> &str {
    case.unit_test().map_or("", |test| &test.id)
}

/// The tests that are set up together with this one: those of its class, or else of its file.
fn class_of(case: &Case) -> &str {
    case.name.split_once('.').map_or(&case.group, |(class, _)| class)
}

impl Timed for Tried {
    fn timed_out(&self) -> bool {
        matches!(self.result.verdict, Verdict::TimeLimit | Verdict::Skipped)
    }

    fn cpu(&self) -> Duration {
        Duration::from_millis(self.result.cpu_ms)
    }
}
