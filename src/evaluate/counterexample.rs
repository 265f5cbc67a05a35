//! For each of a program's bugs, the smallest input on which it shows.
//!
//! Failed cases are sorted by how they look, and the smallest of each look is shrunk. One bug can
//! have several looks on large inputs, so only those that still differ when shrunk count as two.

use super::case_runner::{CaseRunner, Time};
use super::evaluation::Evaluation;
use super::judgement::{JudgedRun, Merit};
use super::record::CaseRecord;
use super::symptom::{Ending, Symptom};
use crate::model::{Counterexample, Fault, Verdict, text};
use crate::problem::{Case, shrink};

const MOST_BUGS: usize = 3;

/// The most inputs tried for a program's first bug, and for each further one.
const BUDGET: usize = 400;
const FURTHER_BUDGET: usize = 40;

/// How many failed cases are run again to see how they look.
const MOST_LOOKS: usize = 8;

/// After this many inputs on which the program passes a limit, a search keeps what it has.
const MOST_STOPS: usize = 2;
const MOST_WANTED_STOPS: usize = 4;

/// Nobody learns from a longer one, and cutting it would make it invalid.
const LONGEST_INPUT: usize = 64 << 10;

/// A case, and the run that failed it.
#[derive(Clone)]
pub struct FailedRun {
    pub case: Case,
    pub run: JudgedRun,
}

struct Bug {
    example: FailedRun,
    symptom: Symptom,
    /// The weight of the cases that it is taken to have cost.
    cost: f64,
}

/// The bug that cost the most comes first, but wording never hides a wrong answer.
pub fn find(evaluation: &Evaluation) -> Result<Vec<FailedRun>, Fault> {
    let runner = &evaluation.runner;
    if runner.prepared.problem.interactor().is_some() {
        return Ok(Vec::new());
    }
    let by_cost = |a: &Bug, b: &Bug| {
        let merit = |bug: &Bug| bug.example.run.judgement.merit();
        merit(a).cmp(&merit(b)).then(b.cost.total_cmp(&a.cost))
    };
    let mut suspects = suspects(evaluation)?;
    suspects.sort_by(by_cost);
    let mut bugs = Vec::new();
    for (at, Bug { example, cost, .. }) in suspects.into_iter().take(MOST_BUGS + 1).enumerate() {
        let example = example.shrunk(runner, if at == 0 { BUDGET } else { FURTHER_BUDGET })?;
        add(&mut bugs, runner, example, cost);
    }
    bugs.sort_by(by_cost);
    Ok(bugs.into_iter().take(MOST_BUGS).map(|bug| bug.example).collect())
}

/// The smallest failed case of each look. Cases of one group that end alike are taken to look alike.
fn suspects(evaluation: &Evaluation) -> Result<Vec<Bug>, Fault> {
    let Evaluation { runner, records, .. } = evaluation;
    let samples_pass =
        records.iter().all(|record| !record.case.is_sample() || record.merit() == Merit::Accepted);
    let is_news = |record: &&CaseRecord| match record.verdict() {
        Verdict::Accepted | Verdict::Skipped => false,
        Verdict::WrongFormat => samples_pass,
        _ => true,
    };
    let weight = |record: &CaseRecord| {
        let group = runner.prepared.suite.groups.iter().find(|own| *own.name == *record.case.group);
        let size = records.iter().filter(|other| other.case.group == record.case.group).count();
        group.map_or(0.0, |group| group.weight / size as f64)
    };
    let can_shrink = runner.prepared.problem.reference.can_validate();
    let mut sets: Vec<(_, &CaseRecord, f64)> = Vec::new();
    for record in records.iter().filter(is_news) {
        let by_group = can_shrink && record.verdict() == Verdict::WrongAnswer;
        let key = (Ending::of(&record.judgement), by_group.then_some(&record.case.group));
        match sets.iter_mut().find(|set| set.0 == key) {
            Some(set) => set.2 += weight(record),
            None => sets.push((key, record, weight(record))),
        }
    }
    let skipped = records.iter().filter(|record| record.verdict() == Verdict::Skipped);
    if let Some(set) = sets.iter_mut().find(|set| set.1.verdict() == Verdict::TimeLimit) {
        set.2 += skipped.map(weight).sum::<f64>();
    }

    let mut suspects = Vec::new();
    for (_, record, cost) in sets.into_iter().take(MOST_LOOKS) {
        let run = runner.run(record.case, time_to_see(record.verdict()))?;
        if run.judgement.merit() < Merit::Accepted {
            add(&mut suspects, runner, FailedRun { case: record.case.clone(), run }, cost);
        }
    }
    Ok(suspects)
}

fn add(bugs: &mut Vec<Bug>, runner: &CaseRunner, example: FailedRun, cost: f64) {
    let FailedRun { case, run } = &example;
    let symptom = Symptom::of(&run.judgement, &case.answer, &runner.answer(&run.outcome));
    match bugs.iter_mut().find(|bug| bug.symptom == symptom) {
        Some(same) => same.cost += cost,
        None => bugs.push(Bug { example, symptom, cost }),
    }
}

/// A time-out that is known needs no second full limit.
fn time_to_see(verdict: Verdict) -> Time {
    if verdict == Verdict::TimeLimit { Time::Short } else { Time::Full }
}

/// The counterexample of a case that no evaluation holds.
pub fn shrunk(
    runner: &CaseRunner,
    start: &Case,
    run: JudgedRun,
) -> Result<Option<Counterexample>, Fault> {
    Ok(FailedRun { case: start.clone(), run }.shrunk(runner, BUDGET)?.counterexample(runner))
}

impl FailedRun {
    fn shrunk(self, runner: &CaseRunner, budget: usize) -> Result<Self, Fault> {
        let problem = &runner.prepared.problem;
        let (wanted, verdict) = (Ending::of(&self.run.judgement), self.run.judgement.verdict());
        let most_stops =
            if self.run.outcome.stop.is_some() { MOST_WANTED_STOPS } else { MOST_STOPS };
        let (mut smallest, mut stops) = (None, 0);
        let still_fails = |input: &str| {
            let case = if stops < most_stops {
                problem.try_case(input, &self.case.settings)?
            } else {
                None
            };
            let Some(case) = case else { return Ok::<_, Fault>(false) };
            let run = runner.run(&case, time_to_see(verdict))?;
            stops += usize::from(run.outcome.stop.is_some());
            let fails = Ending::of(&run.judgement) == wanted;
            if fails {
                smallest = Some(Self { case, run });
            }
            Ok(fails)
        };
        let smaller = |input: &str| problem.reference.smaller(input);
        shrink(self.case.input.to_string(), budget, smaller, still_fails)?;

        let Some(smallest) = smallest else { return Ok(self) };
        // A slow program passes the short limit on inputs that it finishes within the full one.
        let is_sure = verdict != Verdict::TimeLimit
            || runner.run(&smallest.case, Time::Full)?.outcome.timed_out();
        Ok(if is_sure { smallest } else { self })
    }

    /// Whether students must not learn anything of its input.
    pub fn is_secret(&self, runner: &CaseRunner) -> bool {
        runner.prepared.problem.is_secret(&self.case.input, &runner.prepared.suite.cases)
    }

    /// `None` if the input is too long to show.
    pub fn counterexample(&self, runner: &CaseRunner) -> Option<Counterexample> {
        let Self { case, run: JudgedRun { judgement, outcome, .. } } = self;
        let failure = judgement.failure().filter(|_| case.input.len() <= LONGEST_INPUT)?;
        let reference = &runner.prepared.problem.reference;
        // How far a program got in its time differs from run to run.
        let actual = if outcome.timed_out() { "".into() } else { runner.answer(outcome) };
        Some(Counterexample {
            input: runner.input(case).into_owned(),
            expected: text::head(&case.answer, usize::MAX, LONGEST_INPUT),
            actual: text::head(&actual, 200, 4000 + case.answer.len().min(LONGEST_INPUT)),
            verdict: judgement.verdict(),
            failure: failure.clone(),
            about: reference.describe(&case.input),
            drawings: reference.draw(&case.input),
            secret: self.is_secret(runner),
        })
    }
}
