//! Runs cases in parallel, and keeps time-outs cheap.
//!
//! Cases go from the smallest input to the largest. After the first time-out the rest get a short
//! limit. Those that need more are *cut short*, and [`revisit`] gives them the full limit if there is
//! any sign that the program would finish. Only the cases' order decides this, never which worker
//! was quicker.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;

use crate::model::Fault;
use crate::question::Time;

/// What scheduling needs to know of a run.
pub trait Timed: Send + Sync {
    fn timed_out(&self) -> bool;
    fn cpu(&self) -> Duration;

    /// Whether it ended at a limit of any kind.
    fn was_stopped(&self) -> bool {
        self.timed_out()
    }
}

pub enum Scheduled<T> {
    Ran(T),
    /// It needed more than this.
    CutShort(Time),
}

/// Runs the rest of `0..count`. Case 0 has run alone, so that a loop does not hold every core for
/// a whole limit. `short` is the short limit's CPU time, or `None` to give every case the full one.
pub fn run_all<T: Timed>(
    first: T,
    count: usize,
    short: Option<Duration>,
    run: impl Fn(usize, Time) -> Result<T, Fault> + Sync,
) -> Result<Vec<Scheduled<T>>, Fault> {
    let next = AtomicUsize::new(1);
    let first_time_out = AtomicUsize::new(if first.timed_out() { 0 } else { usize::MAX });
    let is_hurried = |at: usize| short.is_some() && at > first_time_out.load(Ordering::Relaxed);
    let mut runs = vec![OnceLock::from(Ok(first))];
    runs.resize_with(count, OnceLock::new);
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
    // Idle workers join in, so that the last program of a class does not run on one core.
    (0..rayon::current_num_threads())
        .into_par_iter()
        .with_max_len(1)
        .for_each(|_| while run_next().is_some() {});
    let schedule = |(at, done): (usize, Result<T, Fault>)| {
        let done = done?;
        let is_cut = is_hurried(at) && (done.timed_out() || Some(done.cpu()) > short);
        Ok(if is_cut { Scheduled::CutShort(Time::Short) } else { Scheduled::Ran(done) })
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
    let mut runs: Vec<_> = (0..count).map(|_| Scheduled::CutShort(Time::Short)).collect();
    for at in tries {
        if !matches!(runs.get(at), Some(Scheduled::CutShort(_))) {
            continue;
        }
        let done = run(at, Time::Full)?;
        let has_finished = !done.timed_out();
        runs[at] = Scheduled::Ran(done);
        if has_finished {
            let finish = |(at, known)| match known {
                Scheduled::CutShort(_) => run(at, Time::Full).map(Scheduled::Ran),
                ran => Ok(ran),
            };
            return runs.into_par_iter().with_max_len(1).enumerate().map(finish).collect();
        }
    }
    Ok(runs)
}

#[cfg(test)]
pub mod testing {
    use super::*;

    pub const NEVER: u64 = u64::MAX;

    /// A program that needs these milliseconds on its cases, under a limit of 1,000.
    pub struct MadeUp<'n> {
        needs: &'n [u64],
        spent: AtomicUsize,
    }

    pub struct Run {
        needed: u64,
        limit: u64,
    }

    impl<'n> MadeUp<'n> {
        pub fn new(needs: &'n [u64]) -> Self {
            Self { needs, spent: AtomicUsize::new(0) }
        }

        pub fn run(&self, at: usize, time: Time) -> Result<Run, Fault> {
            let limit = match time {
                Time::Brief => 5,
                Time::Short => 50,
                Time::Medium => 125,
                Time::Exact | Time::Full => 1000,
            };
            let run = Run { needed: self.needs[at], limit };
            self.spent.fetch_add(run.cpu().as_millis() as usize, Ordering::Relaxed);
            Ok(run)
        }

        pub fn spent(&self) -> usize {
            self.spent.load(Ordering::Relaxed)
        }
    }

    impl Timed for Run {
        fn timed_out(&self) -> bool {
            self.needed > self.limit
        }

        fn cpu(&self) -> Duration {
            Duration::from_millis(self.needed.min(self.limit))
        }
    }

    pub fn letters(runs: &[Scheduled<Run>]) -> String {
        let letter = |run: &Scheduled<Run>| match run {
            Scheduled::Ran(run) if run.timed_out() => 'T',
            Scheduled::Ran(_) => '.',
            Scheduled::CutShort(_) => '-',
        };
        runs.iter().map(letter).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::testing::{MadeUp, NEVER, letters};
    use super::*;

    /// A letter for each case, and the time spent.
    fn graded(needs: &[u64]) -> (String, usize) {
        let program = MadeUp::new(needs);
        let run = |at, time| program.run(at, time);
        let first = run(0, Time::Full).unwrap();
        let mut runs = run_all(first, needs.len(), Some(Duration::from_millis(50)), run).unwrap();
        let cut: Vec<_> = letters(&runs).match_indices('-').map(|(at, _)| at).collect();
        let has_finished_any = letters(&runs).contains('.');
        let second = revisit(cut.len(), None, has_finished_any, |at, time| run(cut[at], time));
        cut.iter().zip(second.unwrap()).for_each(|(&at, run)| runs[at] = run);
        (letters(&runs), program.spent())
    }

    #[test]
    fn a_loop_on_most_cases_costs_four_limits_and_a_short_one_for_each_case() {
        let needs = [1, NEVER, NEVER, NEVER, NEVER, NEVER, NEVER, NEVER];
        let (letters, spent) = graded(&needs);
        assert_eq!(letters, ".TT--T-T");
        // Other workers may have begun a case before the first time-out was known.
        assert!(spent <= (3 + rayon::current_num_threads()) * 1000 + 7 * 50, "{spent}");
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
        let program = MadeUp::new(&[1; 9]);
        let run = |at, time| {
            if at == 2 { Err(Fault::Machine("no disk".into())) } else { program.run(at, time) }
        };
        assert!(run_all(run(0, Time::Full).unwrap(), 9, None, run).is_err());
    }
}
