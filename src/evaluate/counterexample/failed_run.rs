//! A run that failed: how to shrink its input, and how to show it.

use std::collections::HashSet;

use crate::case::{Case, Input, Printed};
use crate::evaluate::case_runner::CaseRunner;
use crate::evaluate::symptom::{Ending, Symptom};
use crate::evaluate::tight;
use crate::model::{Counterexample, Failure, Fault, Limits, Verdict, text};
use crate::problem::shrink;
use crate::question::Time;
use crate::question::{JudgedRun, Judgement, Merit};
use crate::sandbox::Usage;

/// After this many inputs on which the program passes a limit, a search ends.
const MOST_STOPS: usize = 2;
const MOST_WANTED_STOPS: usize = 6;

/// The fewest inputs that a search may try, however many the earlier ones took.
const LEAST_TRIES: usize = 25;

/// Nobody learns from a longer one, and cutting it would make it invalid.
const LONGEST_INPUT: usize = 64 << 10;

#[derive(Clone)]
pub struct FailedRun {
    pub case: Case,
    pub run: JudgedRun,
}

/// Shrinks the failures of one program, which share its tries.
pub struct Shrinker<'s, 'r, 'a> {
    runner: &'s CaseRunner<'r, 'a>,
    /// Of a run that ended by itself, if one is known.
    quickest: Usage,
    tries_left: usize,
    passed: HashSet<Input>,
}

impl<'s, 'r, 'a> Shrinker<'s, 'r, 'a> {
    pub fn new(runner: &'s CaseRunner<'r, 'a>, quickest: Usage) -> Self {
        // A runtime takes 15 to 100 times as long to start.
        let is_native = runner.fit.program.recipe.language.is_c_or_cpp();
        let tries_left = if is_native { 400 } else { 100 };
        Self { runner, quickest, tries_left, passed: HashSet::new() }
    }

    /// A run under limits that suit a small input.
    pub fn glance(&mut self, case: &Case) -> Result<JudgedRun, Fault> {
        self.run(case, tight::limits(self.runner, self.quickest))
    }

    /// A run that is stopped once it has printed well more than the answer.
    pub fn start_of_flood(&mut self, case: &Case) -> Result<JudgedRun, Fault> {
        self.run(case, tight::with_little_output(self.runner.limits(Time::Full), case))
    }

    fn run(&mut self, case: &Case, limits: Limits) -> Result<JudgedRun, Fault> {
        let job = tight::job(self.runner, case, limits);
        let run = self.runner.judge(case, self.runner.execute(job)?)?;
        if run.judgement.merit() == Merit::Accepted {
            self.passed.insert(case.input.clone());
        }
        Ok(run)
    }

    /// The simplest input with the same ending, among those that it `may_try`.
    pub fn shrunk(
        &mut self,
        start: FailedRun,
        may_try: impl Fn(&Input) -> bool,
    ) -> Result<FailedRun, Fault> {
        // The solution's whole output for another input would ask more than the case does.
        if matches!(start.case.expected.stdout, Some(Printed::Holding(_))) {
            return Ok(start);
        }
        let problem = &self.runner.prepared.problem;
        let (wanted, verdict) = (Ending::of(&start.run.judgement), start.run.judgement.verdict());
        let never_ends = matches!(verdict, Verdict::TimeLimit | Verdict::OutputLimit);
        let known = if never_ends { self.quickest } else { start.run.outcome.usage };
        let limits = tight::limits(self.runner, known);
        let is_limit = start.run.outcome.stop.is_some();
        let most_stops = if is_limit { MOST_WANTED_STOPS } else { MOST_STOPS };
        let simpler = match is_limit {
            true => None,
            false => problem.question.simpler_input(&self.runner.fit.program, &start.case.input)?,
        };
        let (budget, passed) = (self.tries_left.max(LEAST_TRIES), self.passed.clone());
        let (mut smallest, mut tries, mut stops, mut is_slow) = (None, 0, 0, false);
        let still_fails = |input: &Input| {
            let may_run = stops < most_stops;
            let case = if may_run { problem.try_case(input, &start.case.settings)? } else { None };
            tries += 1;
            // An input that the solution refuses is another kind of case.
            let case =
                case.filter(|case| case.expected.must_fail() == start.case.expected.must_fail());
            let Some(case) = case else { return Ok::<_, Fault>(false) };
            let limits = if never_ends { tight::with_little_output(limits, &case) } else { limits };
            let run = self.run(&case, limits)?;
            stops += usize::from(run.outcome.stop.is_some());
            is_slow |= run.outcome.stop.is_none() && run.outcome.usage.cpu * 2 > limits.cpu;
            let fails = Ending::of(&run.judgement) == wanted;
            if fails {
                smallest = Some(FailedRun { case, run });
            }
            Ok(fails)
        };
        let smaller = |input: &Input| {
            let offers = simpler.clone().into_iter().chain(problem.reference.smaller(input));
            offers.filter(|offer| !passed.contains(offer) && may_try(offer))
        };
        shrink(start.case.input.clone(), budget, smaller, still_fails)?;
        self.tries_left = self.tries_left.saturating_sub(tries);

        let ends_at_once_below = !is_slow && stops < most_stops && tries < budget;
        let confirmed = match (smallest, verdict) {
            (Some(FailedRun { case, .. }), Verdict::TimeLimit) if ends_at_once_below => {
                self.still_running(case, limits)?
            }
            (Some(_), Verdict::TimeLimit) => None,
            (Some(FailedRun { case, .. }), Verdict::OutputLimit) => {
                Some(FailedRun { run: self.runner.run(&case, Time::Full)?, case })
            }
            (smallest, _) => smallest,
        };
        Ok(confirmed.filter(|failed| Ending::of(&failed.run.judgement) == wanted).unwrap_or(start))
    }

    /// A program that is only slow needs a little more time for an input that is a little larger.
    /// One that ends at once on every simpler input, and not in many times as long on this, is stuck.
    fn still_running(&mut self, case: Case, tight: Limits) -> Result<Option<FailedRun>, Fault> {
        let (short, full) = (self.runner.limits(Time::Short), self.runner.limits(Time::Full));
        let cpu = (tight.cpu * 4).max(short.cpu * 2).min(full.cpu);
        let run = self.run(&case, Limits { cpu, wall: (tight.wall * 4).min(full.wall), ..full })?;
        let failure = Failure::new("it was still running when it was stopped", "");
        let judgement = Judgement::Rejected(Verdict::TimeLimit, failure);
        Ok(run
            .outcome
            .timed_out()
            .then_some(FailedRun { case, run: JudgedRun { judgement, ..run } }))
    }
}

impl FailedRun {
    pub fn symptom(&self, runner: &CaseRunner) -> Symptom {
        let Self { case, run } = self;
        Symptom::of(&run.judgement, &case.expected.to_string(), &runner.shown(case, &run.outcome))
    }

    /// Whether students must not learn anything of its input.
    pub fn is_secret(&self, runner: &CaseRunner) -> bool {
        runner.prepared.problem.is_secret(&self.case.input, &runner.prepared.suite.cases)
    }

    /// `None` if the input is too long to show.
    pub fn counterexample(&self, runner: &CaseRunner) -> Option<Counterexample> {
        let Self { case, run: JudgedRun { judgement, outcome, .. } } = self;
        let failure = judgement.failure().filter(|_| case.input.size() <= LONGEST_INPUT)?;
        let reference = &runner.prepared.problem.reference;
        let expected = runner.prepared.problem.question.shown_answer(case);
        let mut actual = runner.shown(case, outcome);
        if outcome.timed_out() {
            // How far a program got in its time differs from run to run, but its start does not.
            actual = text::head(&actual, expected.lines().count() + 3, usize::MAX);
        }
        Some(Counterexample {
            input: runner.input(case).to_string(),
            expected: text::head(&expected, usize::MAX, LONGEST_INPUT),
            actual: text::head(&actual, 200, 4000 + expected.len().min(LONGEST_INPUT)),
            verdict: judgement.verdict(),
            failure: failure.clone(),
            about: reference.describe(case.input.text()),
            drawings: reference.draw(case.input.text()),
            secret: self.is_secret(runner),
        })
    }
}
