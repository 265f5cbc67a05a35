//! Runs a program's cases in parallel, and skips those that it would only time out on.
//!
//! Two rules skip a case, and both look only at verdicts, never at what happened to run first:
//! - the two cases before it in its group timed out (for a sample, the one before it);
//! - the program timed out three times, on the samples and on far-apart groups, before it
//!   finished any hidden case.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::entrant::Entrant;
use crate::model::{CaseResult, Fault, Verdict};
use crate::problem::Case;

const TIMEOUTS_OF_A_LOOP: usize = 3;

struct Schedule<'s> {
    cases: &'s [Case],
    skips: bool,
    results: Vec<OnceLock<Result<CaseResult, Fault>>>,
}

pub fn run_cases(entrant: &Entrant) -> Result<Vec<CaseResult>, Fault> {
    let cases = &entrant.examiner.suite.cases;
    let fitted =
        entrant.samples.iter().zip(cases).map(|(sample, case)| Ok(sample.result(case)).into());
    let results = fitted.chain(std::iter::repeat_with(OnceLock::new)).take(cases.len()).collect();
    let schedule = Schedule { cases, skips: entrant.examiner.policy.skip_after_timeouts, results };
    let attempt = |case: &Case| Ok(entrant.attempt(case)?.result(case));

    let samples = entrant.examiner.suite.samples().len();
    let order = in_rounds(cases, samples);
    let mut timeouts =
        (0..samples).map(|at| usize::from(schedule.run(at, attempt))).max().unwrap_or(0);
    for at in probes(cases, &order) {
        if timeouts == TIMEOUTS_OF_A_LOOP || !schedule.run(at, attempt) {
            break;
        }
        timeouts += 1;
    }
    if !schedule.skips || timeouts < TIMEOUTS_OF_A_LOOP {
        // Idle workers join in, so that the last program of a class does not run on one core.
        let next = AtomicUsize::new(0);
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).for_each(|_| {
            while let Some(&at) = order.get(next.fetch_add(1, Ordering::Relaxed)) {
                schedule.run(at, attempt);
            }
        });
    }
    schedule.finish()
}

impl Schedule<'_> {
    /// Runs a case unless it is done or sure to be skipped. Says whether it ran out of time.
    fn run(&self, at: usize, attempt: impl Fn(&Case) -> Result<CaseResult, Fault>) -> bool {
        let known = |before: usize| Some(self.results[before].get()?.as_ref().ok()?.verdict);
        let case = &self.cases[at];
        let result = self.results[at]
            .get_or_init(|| if self.is_cut(at, known) { Ok(skipped(case)) } else { attempt(case) });
        result.as_ref().is_ok_and(|result| ran_out(result.verdict))
    }

    fn is_cut(&self, at: usize, verdict: impl Fn(usize) -> Option<Verdict>) -> bool {
        let case = &self.cases[at];
        let streak = if case.is_sample() { 1 } else { 2 };
        let counts = |before: usize| {
            self.cases[before].group == case.group && verdict(before).is_some_and(ran_out)
        };
        self.skips && at >= streak && (at - streak..at).all(counts)
    }

    /// Applies the rule in order, which also discards what eager workers ran beyond it.
    fn finish(mut self) -> Result<Vec<CaseResult>, Fault> {
        let mut done: Vec<CaseResult> = Vec::with_capacity(self.cases.len());
        for (at, result) in std::mem::take(&mut self.results).into_iter().enumerate() {
            let result = result
                .into_inner()
                .filter(|_| !self.is_cut(at, |before| Some(done[before].verdict)));
            done.push(result.unwrap_or_else(|| Ok(skipped(&self.cases[at])))?);
        }
        Ok(done)
    }
}

fn ran_out(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::Skipped)
}

fn skipped(case: &Case) -> CaseResult {
    CaseResult::new(&case.name, &case.group, Verdict::Skipped)
}

/// The hidden cases: each group's first, then each group's second, and so on.
fn in_rounds(cases: &[Case], samples: usize) -> Vec<usize> {
    let rounds = cases.chunk_by(|a, b| a.group == b.group).flat_map(|group| 0..group.len());
    let mut order: Vec<_> = rounds.zip(0..).skip(samples).collect();
    order.sort_unstable();
    order.into_iter().map(|(_, at)| at).collect()
}

/// Three unlike cases, so that one bug is not taken for a program that never ends.
fn probes(cases: &[Case], order: &[usize]) -> Vec<usize> {
    let groups =
        cases.chunk_by(|a, b| a.group == b.group).filter(|group| !group[0].is_sample()).count();
    let last = groups.max(TIMEOUTS_OF_A_LOOP) - 1;
    [0, last / 2, last].iter().filter_map(|&place| order.get(place).copied()).collect()
}
