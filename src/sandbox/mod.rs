//! Runs untrusted commands and reports what they did.
//!
//! Setting up isolation is slow, so it is done once per *helper*: a small re-executed copy of the
//! judge (`helper/`) that then runs one job after another, killing every process and removing
//! every file in between. This file keeps the pool of helpers, and sees to it that the machine's
//! load never decides an outcome.
#![allow(unsafe_code)]

mod connection;
pub mod helper;
mod job;
mod probe;
mod resident;
mod terminal;
mod view;
mod wire;

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use connection::Connection;
pub use job::{Alias, Exit, Intent, Job, Mode, Outcome, PathAttempt, Stop, Usage};
pub use resident::Resident;
use rustix::process::{Resource, getrlimit};
pub use terminal::can_be_typed;
use view::View;
use wire::{Care, Order, Setup};

use crate::model::{Fault, Limits, Size};

/// Sharing a core's caches and threads can stretch a program's CPU time about this much.
const CROWDING: f64 = 1.5;

pub struct Options {
    /// `None` for the strongest that works.
    pub mode: Option<Mode>,
    /// Folders that stay unreadable even where they lie inside a toolchain.
    pub hidden: Vec<PathBuf>,
    pub shared_folder: PathBuf,
    pub jobs: usize,
}

pub struct Sandbox {
    mode: Mode,
    /// Whether the kernel lets helpers see which files a program opens.
    can_observe: bool,
    /// A cap on address space that the judge was started under and cannot lift.
    address_space: Option<Size>,
    /// Whether jobs may run side by side.
    crowded: bool,
    shared_folder: PathBuf,
    warnings: Vec<String>,
    pool: Arc<Mutex<Pool>>,
    /// Shared by ordinary runs, and taken whole by one that must run alone.
    machine: RwLock<()>,
}

struct Pool {
    view: View,
    view_version: usize,
    idle: Vec<Connection>,
}

impl Sandbox {
    fn unprobed(mode: Mode, options: &Options) -> Self {
        let view = View::new(&options.hidden);
        Self {
            mode,
            can_observe: true,
            address_space: [Resource::As, Resource::Data]
                .iter()
                .filter_map(|&cap| getrlimit(cap).maximum)
                .min()
                .map(Size),
            crowded: options.jobs > 1,
            shared_folder: options.shared_folder.clone(),
            warnings: vec![],
            pool: Arc::new(Mutex::new(Pool { view, view_version: 0, idle: vec![] })),
            machine: RwLock::new(()),
        }
    }

    /// A folder that the judge may fill and every job may read: its path outside, and inside.
    pub fn shared_folder(&self) -> (&Path, &Path) {
        (
            &self.shared_folder,
            if self.mode == Mode::Full {
                Path::new(helper::SHARED_FOLDER)
            } else {
                &self.shared_folder
            },
        )
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether [`Job::observe`] and [`Job::aliases`] work on this machine.
    pub fn can_observe(&self) -> bool {
        self.can_observe
    }

    pub fn address_space(&self) -> Option<Size> {
        self.address_space
    }

    /// All about the sandbox that can change an outcome.
    pub fn identity(&self) -> (Mode, bool, Option<Size>) {
        (self.mode, self.can_observe, self.address_space)
    }

    /// What is weaker on this machine than it should be, and how to mend it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Lets every later job read `path`, such as a toolchain in a home folder.
    pub fn show(&self, path: &Path) {
        let mut pool = self.pool();
        if pool.view.show(path) {
            pool.view_version += 1;
        }
    }

    pub fn run(&self, job: &Job) -> Result<Outcome, Fault> {
        let [outcome] = self.run_fairly([job], |[job], care| {
            let run = || {
                let terminal = job.at_terminal.then(terminal::open).transpose();
                let terminal = terminal.map_err(Fault::during("opening a terminal"))?;
                self.run_once(job.clone(), care, terminal.unwrap_or_default())
            };
            // A helper that died is the machine's doing, and a new one may fare better.
            Ok(run().or_else(|_| run())?.map(|outcome| [outcome]))
        })?;
        Ok(outcome)
    }

    /// Runs two jobs, each reading what the other writes.
    pub fn converse(&self, jobs: [&Job; 2]) -> Result<[Outcome; 2], Fault> {
        self.run_fairly(jobs, |[first, second], care| {
            let pipe = || std::io::pipe().map_err(Fault::during("making a pipe"));
            let ((from_first, to_second), (from_second, to_first)) = (pipe()?, pipe()?);
            let mut unheard = from_second.try_clone().map_err(Fault::during("making a pipe"))?;
            std::thread::scope(|scope| {
                let other = scope.spawn(|| {
                    self.run_once(second, care, vec![from_first.into(), to_first.into()])
                });
                let outcome =
                    self.run_once(first, care, vec![from_second.into(), to_second.into()]);
                // The second may go on talking, and must not crash for want of a listener.
                let _ = std::io::copy(&mut unheard, &mut std::io::sink());
                let other = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                Ok(outcome?.zip(other?).map(Into::into))
            })
        })
    }

    /// Runs among other jobs with room for crowding, and again alone if load may have mattered.
    fn run_fairly<const N: usize>(
        &self,
        jobs: [&Job; N],
        run: impl Fn([Job; N], Care) -> Result<Option<[Outcome; N]>, Fault>,
    ) -> Result<[Outcome; N], Fault> {
        let run = |crowded| {
            let with = |care| run(jobs.map(|job| self.prepare(job, crowded)), care).transpose();
            let outcomes = with(Care::Usual).or_else(|| with(Care::Close));
            outcomes.unwrap_or_else(|| {
                Err(Fault::Machine("the sandbox's helper gave no outcome".into()))
            })
        };
        let any = |outcomes: &[Outcome; N], test: fn(&Outcome, &Limits) -> bool| {
            outcomes.iter().zip(jobs).any(|(outcome, job)| test(outcome, &job.limits))
        };
        let outcomes = {
            let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
            run(self.crowded)?
        };
        if !any(&outcomes, load_could_explain) {
            return Ok(outcomes);
        }
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        let outcomes = run(false)?;
        if any(&outcomes, starved) {
            return Err(Fault::Machine(
                "the machine is too busy to time programs; grade again later".into(),
            ));
        }
        Ok(outcomes)
    }

    fn prepare(&self, job: &Job, crowded: bool) -> Job {
        let mut job = job.clone();
        job.observe &= self.can_observe;
        if crowded && !job.has_exact_limit {
            job.limits.cpu = job.limits.cpu.mul_f64(CROWDING);
        }
        job
    }

    fn run_once(
        &self,
        job: Job,
        care: Care,
        pipes: Vec<OwnedFd>,
    ) -> Result<Option<Outcome>, Fault> {
        let connection = self.take_helper()?;
        let finished = connection.obey(&Order::Run(job, care), pipes)?;
        if finished.reusable {
            self.pool().idle.push(connection);
        }
        Ok(finished.outcome)
    }

    fn take_helper(&self) -> Result<Connection, Fault> {
        let mut pool = self.pool();
        let version = pool.view_version;
        pool.idle.retain(|connection| connection.view == version);
        if let Some(connection) = pool.idle.pop() {
            return Ok(connection);
        }
        let visible = pool.view.paths();
        drop(pool);
        let (shared_folder, temp_dir) = (self.shared_folder.clone(), std::env::temp_dir());
        let (mode, can_listen) = (self.mode, self.can_observe);
        Connection::start(&Setup { mode, can_listen, visible, shared_folder, temp_dir }, version)
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn load_could_explain(outcome: &Outcome, limits: &Limits) -> bool {
    match outcome.stop {
        // The kernel kills when the whole machine is short of memory.
        None => outcome.usage.cpu > limits.cpu || outcome.exit == Exit::Signal(libc::SIGKILL),
        Some(Stop::Wall) => {
            let Usage { cpu, queued, read_disk, .. } = outcome.usage;
            cpu > limits.cpu || queued > limits.wall / 4 || read_disk
        }
        Some(_) => false,
    }
}

/// The run was given up before the program had had its time.
fn starved(outcome: &Outcome, limits: &Limits) -> bool {
    let Usage { wall, queued, .. } = outcome.usage;
    outcome.stop == Some(Stop::Wall) && wall.saturating_sub(queued) < limits.wall
}
