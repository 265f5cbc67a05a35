//! Runs cases in parallel, and keeps a program that never ends cheap.
//!
//! Cases go from the smallest input to the largest. After the first time-out the rest get a short
//! limit. Those that need more are *cut short*, and [`revisit`] gives them the full limit if there is
//! any sign that the program would finish. Only the cases' order decides this, never which worker
//! was quicker.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;

use super::case_runner::Time;
use crate::model::Fault;

/// What scheduling needs to know of a run.
pub trait Timed: Send + Sync {
    fn timed_out(&self) -> bool;
    fn cpu(&self) -> Duration;
}

pub enum Scheduled<T> {
    Ran(T),
    CutShort,
}

/// Runs `0..count`. `short` is the short limit's CPU time, or `None` to give every case the full one.
pub fn run_all<T: Timed>(
    count: usize,
    short: Option<Duration>,
    run: impl Fn(usize, Time) -> Result<T, Fault> + Sync,
) -> Result<Vec<Scheduled<T>>, Fault> {
    let (next, first_time_out) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let is_hurried = |at: usize| short.is_some() && at > first_time_out.load(Ordering::Relaxed);
    let runs: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    let run_next = || {
        let at = next.fetch_add(1, Ordering::Relaxed);
        let done = runs
            .get(at)?
            .get_or_init(|| run(at, if is_hurried(at) { Time::Short } else { Time::Full }));
        if done.as_ref().is_ok_and(T::timed_out) {
            first_time_out.fetch_min(at, Ordering::Relaxed);
        }
        done.as_ref().ok().map(drop)
    };
    // The first case runs alone, so that a loop does not hold every core for a whole limit. Then
    // idle workers join in, so that the last program of a class does not run on one core.
    if run_next().is_some() {
        (0..rayon::current_num_threads())
            .into_par_iter()
            .with_max_len(1)
            .for_each(|_| while run_next().is_some() {});
    }
    let schedule = |(at, done): (usize, Result<T, Fault>)| {
        let done = done?;
        let is_cut = is_hurried(at) && (done.timed_out() || Some(done.cpu()) > short);
        Ok(if is_cut { Scheduled::CutShort } else { Scheduled::Ran(done) })
    };
    runs.into_iter().filter_map(OnceLock::into_inner).enumerate().map(schedule).collect()
}

/// Gives the full limit to a few of the `count` cases that were cut short, and to all of them if the
/// program finishes one of those. `sample` is one that its author will have tried, and will be shown.
pub fn revisit<T: Timed>(
    count: usize,
    sample: Option<usize>,
    has_finished_any: bool,
    run: impl Fn(usize, Time) -> Result<T, Fault> + Sync,
) -> Result<Vec<Scheduled<T>>, Fault> {
    let last = count.saturating_sub(1);
    let others = if has_finished_any { vec![0, count / 2, last] } else { vec![count / 2, last] };
    let tries = sample.into_iter().chain(others);
    let mut runs: Vec<_> = (0..count).map(|_| Scheduled::CutShort).collect();
    for at in tries {
        if !matches!(runs.get(at), Some(Scheduled::CutShort)) {
            continue;
        }
        let done = run(at, Time::Full)?;
        let has_finished = !done.timed_out();
        runs[at] = Scheduled::Ran(done);
        if has_finished {
            let finish = |(at, known)| match known {
                Scheduled::CutShort => run(at, Time::Full).map(Scheduled::Ran),
                ran => Ok(ran),
            };
            return runs.into_par_iter().with_max_len(1).enumerate().map(finish).collect();
        }
    }
    Ok(runs)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: u64 = 1000;
    const SHORT: u64 = 50;
    const NEVER: u64 = u64::MAX;

    struct Run {
        needed: u64,
        limit: u64,
    }

    impl Timed for Run {
        fn timed_out(&self) -> bool {
            self.needed > self.limit
        }

        fn cpu(&self) -> Duration {
            Duration::from_millis(self.needed.min(self.limit))
        }
    }

    /// For a program that needs these milliseconds: a letter for each case, and the time spent.
    fn graded(needs: &[u64]) -> (String, usize) {
        let spent = AtomicUsize::new(0);
        let run = |at: usize, time| {
            let run =
                Run { needed: needs[at], limit: if time == Time::Full { FULL } else { SHORT } };
            spent.fetch_add(run.cpu().as_millis() as usize, Ordering::Relaxed);
            Ok(run)
        };
        let letter = |run: &Scheduled<Run>| match run {
            Scheduled::Ran(run) if run.timed_out() => 'T',
            Scheduled::Ran(_) => '.',
            Scheduled::CutShort => '-',
        };
        let first = run_all(needs.len(), Some(Duration::from_millis(SHORT)), run).unwrap();
        let mut letters: Vec<_> = first.iter().map(letter).collect();
        let cut: Vec<_> = (0..needs.len()).filter(|&at| letters[at] == '-').collect();
        let second =
            revisit(cut.len(), None, letters.contains(&'.'), |at, time| run(cut[at], time));
        cut.iter().zip(&second.unwrap()).for_each(|(&at, run)| letters[at] = letter(run));
        (letters.into_iter().collect(), spent.into_inner())
    }

    #[test]
    fn an_endless_loop_costs_three_limits_and_a_short_one_for_each_case() {
        assert_eq!(graded(&[NEVER; 8]), ("T---T--T".into(), 3 * 1000 + 7 * 50));
    }

    #[test]
    fn time_outs_never_cost_the_quick_cases_after_them() {
        assert_eq!(graded(&[NEVER, NEVER, NEVER, 1, NEVER, NEVER, NEVER, 1]).0, "TT-.T-T.");
    }

    #[test]
    fn a_slow_program_that_loops_on_small_cases_gets_its_time_on_the_others() {
        assert_eq!(graded(&[NEVER, NEVER, 900, 900, 900]).0, "TT...");
        assert_eq!(graded(&[1, NEVER, 900, NEVER, NEVER, NEVER, 900]).0, ".T.TTT.");
    }

    #[test]
    fn a_fault_is_passed_on() {
        let run = |at, _| {
            if at == 2 { Err(Fault("no disk".into())) } else { Ok(Run { needed: 1, limit: FULL }) }
        };
        assert!(run_all(9, None, run).is_err());
    }
}
