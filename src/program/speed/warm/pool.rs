//! Keeps residents between jobs, for as long as their owner lives and memory allows.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::Plan;
use crate::model::{Limits, Size};
use crate::sandbox::{Job, Outcome, Resident, Sandbox};
use crate::store::digest;

/// One resident for each job is always kept, and more while they fit in this much for each job.
const ROOM: Size = Size::mib(96);

/// For a resident to become ready.
const START_TIME: Duration = Duration::from_secs(20);

pub struct Pool<O> {
    jobs: usize,
    state: Mutex<State<O>>,
}

struct State<O> {
    records: Vec<Record<O>>,
    /// The one that has waited longest comes first.
    idle: Vec<Idle<O>>,
    /// How many owners were met, and how many of them were met again.
    owners: usize,
    regulars: usize,
}

/// How an owner's jobs have fared.
struct Record<O> {
    owner: Weak<O>,
    meetings: usize,
    done: usize,
    given_up: usize,
}

struct Idle<O> {
    owner: Weak<O>,
    /// Stands for the job that started it.
    start: blake3::Hash,
    memory: Size,
    resident: Resident,
}

impl<O> Pool<O> {
    pub fn new(jobs: usize) -> Self {
        let state = State { records: vec![], idle: vec![], owners: 0, regulars: 0 };
        Self { jobs, state: Mutex::new(state) }
    }

    /// Says whether this owner is likely to come back: it has done so before, or most others did.
    pub fn meet(&self, owner: &Arc<O>) -> bool {
        let mut state = self.state();
        let record = state.record(owner);
        record.meetings += 1;
        let meetings = record.meetings;
        state.owners += usize::from(meetings == 1);
        state.regulars += usize::from(meetings == 2);
        meetings > 1 || state.regulars * 2 > state.owners
    }

    pub fn run(&self, sandbox: &Sandbox, owner: &Arc<O>, plan: Plan) -> Option<Outcome> {
        if !self.state().record(owner).pays() {
            return None;
        }
        let Plan { command, files, environment, request, job } = plan;
        // The resident is one process more, and its output is that of no job.
        let processes = job.limits.processes + 1;
        let limits = Limits { processes, output: Size::mib(1), ..job.limits }.with_time(START_TIME);
        let start = Job {
            environment: [&job.environment[..], &environment].concat(),
            at_terminal: job.at_terminal,
            ..Job::new(command, files, limits)
        };
        let key = digest(&start);
        let waiting = self.state().take(owner, key);
        let done = waiting
            .or_else(|| sandbox.settle(&start))
            .and_then(|mut resident| Some((sandbox.ask(&mut resident, job, &request)?, resident)));

        let mut state = self.state();
        let Some((outcome, resident)) = done else {
            state.record(owner).given_up += 1;
            return None;
        };
        state.record(owner).done += 1;
        let (owner, memory) = (Arc::downgrade(owner), outcome.usage.memory);
        state.idle.push(Idle { owner, start: key, memory, resident });
        let surplus = state.surplus(self.jobs);
        // Ending a resident takes a while, so others are let in first.
        drop(state);
        drop(surplus);
        Some(outcome)
    }

    pub fn forget_the_gone(&self) {
        let mut state = self.state();
        state.records.retain(|record| record.owner.strong_count() > 0);
        let gone: Vec<_> =
            state.idle.extract_if(.., |idle| idle.owner.strong_count() == 0).collect();
        drop(state);
        drop(gone);
    }

    fn state(&self) -> MutexGuard<'_, State<O>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<O> State<O> {
    fn record(&mut self, owner: &Arc<O>) -> &mut Record<O> {
        let at = self.records.iter().position(|record| is(&record.owner, owner));
        let at = at.unwrap_or_else(|| {
            self.records.push(Record {
                owner: Arc::downgrade(owner),
                meetings: 0,
                done: 0,
                given_up: 0,
            });
            self.records.len() - 1
        });
        &mut self.records[at]
    }

    fn take(&mut self, owner: &Arc<O>, start: blake3::Hash) -> Option<Resident> {
        let at =
            self.idle.iter().rposition(|idle| idle.start == start && is(&idle.owner, owner))?;
        Some(self.idle.remove(at).resident)
    }

    fn surplus(&mut self, jobs: usize) -> Vec<Idle<O>> {
        let fits = |kept: &[Idle<O>]| {
            kept.len() <= jobs
                || kept.iter().map(|idle| idle.memory.0).sum::<u64>() <= ROOM.0 * jobs as u64
        };
        let count = (0..).take_while(|&count| !fits(&self.idle[count..])).count();
        self.idle.drain(..count).collect()
    }
}

impl<O> Record<O> {
    /// A job that is given up costs a start more than it would have without a resident.
    fn pays(&self) -> bool {
        self.given_up < 2 + self.done / 4
    }
}

fn is<O>(known: &Weak<O>, owner: &Arc<O>) -> bool {
    known.as_ptr() == Arc::as_ptr(owner)
}
