//! The smallest input on which a program fails in the same way as it failed a case.

use super::case_runner::{CaseRunner, Time};
use super::evaluation::Evaluation;
use super::judgement::JudgedRun;
use super::record::CaseRecord;
use crate::model::{Counterexample, Fault, Verdict, text};
use crate::problem::{Case, shrink};

/// The most inputs tried for one program.
const BUDGET: usize = 400;

/// After this many inputs on which the program runs out of time, the search keeps what it has.
const MOST_TIME_OUTS: usize = 2;

/// Nobody learns from a longer one, and cutting it would make it invalid.
const LONGEST_INPUT: usize = 64 << 10;

/// Starts from the smallest case that is plainly wrong, so that wording never hides a bug.
pub fn find(evaluation: &Evaluation) -> Result<Option<Counterexample>, Fault> {
    let Evaluation { runner, records, .. } = evaluation;
    let samples_pass = records
        .iter()
        .all(|record| !record.case.is_sample() || record.verdict() == Verdict::Accepted);
    let is_news = |record: &&CaseRecord| match record.verdict() {
        Verdict::WrongAnswer | Verdict::RuntimeError => true,
        Verdict::WrongFormat => samples_pass,
        _ => false,
    };
    match records.iter().filter(is_news).min_by_key(|record| record.merit()) {
        Some(record) if runner.prepared.problem.interactor().is_none() => {
            shrunk(runner, record.case, runner.run(record.case, Time::Full)?)
        }
        _ => Ok(None),
    }
}

pub fn shrunk(
    runner: &CaseRunner,
    start: &Case,
    run: JudgedRun,
) -> Result<Option<Counterexample>, Fault> {
    let problem = &runner.prepared.problem;
    let way = |run: &JudgedRun| {
        let verdict = run.judgement.verdict();
        (verdict, (verdict == Verdict::RuntimeError).then_some(run.outcome.exit))
    };
    let wanted = way(&run);
    if wanted.0 == Verdict::Accepted {
        return Ok(None);
    }
    let (mut smallest, mut time_outs) = ((start.clone(), run), 0);
    let still_fails = |input: &str| {
        let case = if time_outs < MOST_TIME_OUTS {
            problem.try_case(input, &start.settings)?
        } else {
            None
        };
        let Some(case) = case else { return Ok::<_, Fault>(false) };
        let run = runner.run(&case, Time::Full)?;
        time_outs += usize::from(run.outcome.timed_out());
        let fails = way(&run) == wanted;
        if fails {
            smallest = (case, run);
        }
        Ok(fails)
    };
    shrink(start.input.to_string(), BUDGET, |input| problem.author.smaller(input), still_fails)?;

    let (case, JudgedRun { judgement, outcome, .. }) = smallest;
    let Some(failure) = judgement.failure().filter(|_| case.input.len() <= LONGEST_INPUT) else {
        return Ok(None);
    };
    Ok(Some(Counterexample {
        input: runner.input(&case).into_owned(),
        expected: text::head(&case.answer, usize::MAX, LONGEST_INPUT),
        actual: text::head(
            &runner.answer(&outcome),
            200,
            4000 + case.answer.len().min(LONGEST_INPUT),
        ),
        verdict: judgement.verdict(),
        failure: failure.clone(),
        about: problem.author.describe(&case.input),
        drawings: problem.author.draw(&case.input),
        secret: problem.is_secret(&case.input, &runner.prepared.suite.cases),
    }))
}
