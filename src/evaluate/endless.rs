//! Recognises a program that ends on no case, for a few time limits however many cases there are.
//!
//! It must be stopped on its smallest case under the full limit, on every other case under a brief
//! one, and on a few of those under longer ones. If it ends even once, it is scheduled as any other.

use std::time::Duration;

use rayon::prelude::*;

use super::schedule::{Scheduled, Timed};
use crate::model::Fault;
use crate::question::Time;

/// Beyond its sample, it gets the whole limit on as many cases as fit in this, and on at least one.
const PATIENCE: Duration = Duration::from_secs(3);

/// Where those lie among the cases, in twelfths. Loops are commonest at the ends.
const PROBES: [usize; 4] = [4, 8, 2, 10];

pub enum Ends<T> {
    /// With the runs of the cases.
    Never(Vec<Scheduled<T>>),
    Quickly,
    Slowly,
}

/// For the `count` cases after the smallest. `sample` is one that its author will have tried.
pub fn runs<T: Timed>(
    count: usize,
    sample: Option<usize>,
    limit: Duration,
    run: impl Fn(usize, Time) -> Result<T, Fault> + Sync,
) -> Result<Ends<T>, Fault> {
    let brief =
        (0..count).into_par_iter().map(|at| run(at, Time::Brief).map(|run| run.was_stopped()));
    if let Some(ended) = brief.find_first(|was_stopped| !matches!(was_stopped, Ok(true))) {
        return ended.map(|_| Ends::Quickly);
    }
    let mut runs: Vec<_> = (0..count).map(|_| Scheduled::CutShort(Time::Brief)).collect();
    let affordable = (PATIENCE.div_duration_f64(limit) as usize).min(count / 3).max(1);
    let probes =
        PROBES.map(|twelfths| count * twelfths / 12).into_iter().filter(|&at| Some(at) != sample);
    let whole = sample.into_iter().chain(probes.take(affordable)).map(|at| (at, Time::Exact));
    for (at, time) in whole.chain([(count.saturating_sub(1), Time::Medium)]) {
        if !matches!(runs.get(at), Some(Scheduled::CutShort(Time::Brief))) {
            continue;
        }
        let done = run(at, time)?;
        if !done.was_stopped() {
            return Ok(Ends::Slowly);
        }
        runs[at] =
            if time == Time::Exact { Scheduled::Ran(done) } else { Scheduled::CutShort(time) };
    }
    Ok(Ends::Never(runs))
}

#[cfg(test)]
mod tests {
    use super::super::schedule::testing::{MadeUp, NEVER, letters};
    use super::*;

    fn graded(needs: &[u64], sample: Option<usize>) -> (Option<String>, usize) {
        let program = MadeUp::new(needs);
        let ends = runs(needs.len(), sample, PATIENCE, |at, time| program.run(at, time)).unwrap();
        (if let Ends::Never(runs) = ends { Some(letters(&runs)) } else { None }, program.spent())
    }

    #[test]
    fn an_endless_loop_costs_little_more_than_two_further_limits() {
        let cost = 2000 + 125 + 8 * 5;
        assert_eq!(graded(&[NEVER; 8], Some(2)), (Some("--T--T--".into()), cost));
        assert_eq!(graded(&[NEVER; 8], None).0.unwrap(), "--T-----");
        assert_eq!(graded(&[], None), (Some(String::new()), 0));
    }

    #[test]
    fn one_quick_case_anywhere_shows_that_a_program_can_end() {
        for quick in 0..8 {
            let mut needs = [NEVER; 8];
            needs[quick] = 1;
            assert_eq!(graded(&needs, None).0, None);
        }
    }

    #[test]
    fn a_slow_program_has_the_whole_limit_on_its_sample_or_a_middle_case() {
        assert_eq!(graded(&[NEVER, 990, NEVER, NEVER, NEVER], Some(1)).0, None);
        assert_eq!(graded(&[NEVER, 990, NEVER, NEVER, NEVER], None).0, None);
        assert_eq!(graded(&[NEVER, NEVER, NEVER, NEVER, 100], Some(1)).0, None);
    }
}
