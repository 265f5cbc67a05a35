//! Feeds the queue to a worker, and starts another whenever one dies.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use tokio::sync::watch;

use super::queue::{Job, Queue, Stage};
use super::troubles::Troubles;
use super::worker::Report;
use crate::model::Fault;

/// Whatever kept a worker from starting, such as a full disk, takes time to mend.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);

pub struct Tester {
    state: Mutex<State>,
    job_came: Condvar,
}

struct State {
    queue: Queue,
    /// Of a worker that is ready. It holds a few lines at most, so writing never waits.
    input: Option<ChildStdin>,
}

struct Worker {
    process: Child,
    reports: Box<dyn Iterator<Item = Report> + Send>,
}

impl Tester {
    /// Fails if the first worker cannot start, as on a machine with no sandbox.
    pub fn start(
        mut command: Command,
        width: usize,
        troubles: Arc<Troubles>,
    ) -> anyhow::Result<Arc<Self>> {
        let first = Worker::start(&mut command)?;
        let state = Mutex::new(State { queue: Queue::new(width), input: None });
        let tester = Arc::new(Self { state, job_came: Condvar::new() });
        let shared = tester.clone();
        std::thread::spawn(move || {
            shared.employ(first, &troubles);
            loop {
                drop(shared.job_came.wait_while(shared.state(), |state| state.queue.load().1 == 0));
                match Worker::start(&mut command) {
                    Ok(worker) => shared.employ(worker, &troubles),
                    Err(error) => {
                        troubles.tell(format!("uploads are stored, but not tested: {error:#}"));
                        std::thread::sleep(PAUSE_AFTER_FAILURE);
                    }
                }
            }
        });
        Ok(tester)
    }

    /// Follows the test of an upload, which is queued unless it has been already.
    pub fn watch(&self, job: Job) -> watch::Receiver<Stage> {
        let mut state = self.state();
        let stage = state.queue.watch(job, Instant::now());
        state.dispatch();
        self.job_came.notify_one();
        stage
    }

    pub fn look<T>(&self, at: impl FnOnce(&Queue) -> T) -> T {
        at(&self.state().queue)
    }

    /// Returns once the worker has died.
    fn employ(&self, mut worker: Worker, troubles: &Troubles) {
        self.state().input = worker.process.stdin.take();
        self.state().dispatch();
        for report in worker.reports {
            match report {
                Report::Tested { student, outcome } => {
                    let mut state = self.state();
                    state.queue.finish(student, outcome, Instant::now());
                    state.dispatch();
                }
                Report::Trouble(trouble) => troubles.tell(trouble),
                Report::Ready => {}
            }
        }
        self.state().input = None;
        self.state().queue.abandon_running(Instant::now());
        if let Ok(status) = worker.process.wait() {
            troubles
                .tell(format!("the process that tests uploads ended ({status}), and is replaced"));
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn dispatch(&mut self) {
        while let Some(input) = &mut self.input
            && let Some(job) = self.queue.start_next(Instant::now())
        {
            // A worker that has died is noticed where its reports are read.
            let _ = serde_json::to_vec(&job).map(|line| input.write_all(&line));
        }
    }
}

impl Worker {
    fn start(command: &mut Command) -> anyhow::Result<Self> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process =
            spawned.map_err(Fault::during("starting the process that tests uploads"))?;
        let lines = BufReader::new(process.stdout.take().context("it has no output")?).lines();
        let mut reports = lines.map_while(|line| serde_json::from_str(&line.ok()?).ok());
        if !matches!(reports.next(), Some(Report::Ready)) {
            let status = process.wait()?;
            return Err(Fault::Machine(format!(
                "the process that tests uploads did not start ({status})"
            ))
            .into());
        }
        Ok(Self { process, reports: Box::new(reports) })
    }
}
