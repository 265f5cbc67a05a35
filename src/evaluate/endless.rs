//! Recognises a program that ends on no case, for a few time limits however many cases there are.
//!
//! It must be stopped on its smallest case under the full limit, on every other case under a brief
//! one, and on three of those under longer ones. If it ends even once, it is scheduled as any other.

use rayon::prelude::*;

use super::schedule::{Scheduled, Timed};
use super::time::Time;
use crate::model::Fault;

/// The runs of the `count` cases after the smallest; `None` if the program ends on some case.
/// `sample` is one that its author will have tried.
pub fn runs<T: Timed>(
    count: usize,
    sample: Option<usize>,
    run: impl Fn(usize, Time) -> Result<T, Fault> + Sync,
) -> Result<Option<Vec<Scheduled<T>>>, Fault> {
    let brief =
        (0..count).into_par_iter().map(|at| run(at, Time::Brief).map(|run| run.was_stopped()));
    if let Some(ended) = brief.find_first(|was_stopped| !matches!(was_stopped, Ok(true))) {
        return ended.map(|_| None);
    }
    let mut runs: Vec<_> = (0..count).map(|_| Scheduled::CutShort(Time::Brief)).collect();
    let mut time = Time::Exact;
    for at in sample.into_iter().chain([count / 2, count.saturating_sub(1)]) {
        if !matches!(runs.get(at), Some(Scheduled::CutShort(Time::Brief))) {
            continue;
        }
        let done = run(at, time)?;
        if !done.was_stopped() {
            return Ok(None);
        }
        runs[at] =
            if time == Time::Exact { Scheduled::Ran(done) } else { Scheduled::CutShort(time) };
        time = Time::Medium;
    }
    Ok(Some(runs))
}

#[cfg(test)]
mod tests {
    use super::super::schedule::testing::{MadeUp, NEVER, letters};
    use super::*;

    fn graded(needs: &[u64], sample: Option<usize>) -> (Option<String>, usize) {
        let program = MadeUp::new(needs);
        let runs = runs(needs.len(), sample, |at, time| program.run(at, time)).unwrap();
        (runs.as_deref().map(letters), program.spent())
    }

    #[test]
    fn an_endless_loop_costs_little_more_than_one_further_limit() {
        let cost = 1000 + 2 * 125 + 8 * 5;
        assert_eq!(graded(&[NEVER; 8], Some(2)), (Some("--T-----".into()), cost));
        assert_eq!(graded(&[NEVER; 8], None).0.unwrap(), "----T---");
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
        assert_eq!(graded(&[NEVER, NEVER, 990, NEVER, NEVER], None).0, None);
        assert_eq!(graded(&[NEVER, NEVER, NEVER, NEVER, 100], Some(1)).0, None);
    }
}
