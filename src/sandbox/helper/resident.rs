//! A runtime that stays up and does one job after another, so that it has to start only once.
//!
//! It reads each request from descriptor 3, as words that each end in a zero byte. When it is ready,
//! and after each job, it writes a line to descriptor 4: the exit status, and the KiB that a child
//! of it used. Between jobs it is frozen, and its folder is emptied.
//!
//! A resident never passes a limit. It is given up long before, and the job is run afresh.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::io::fcntl_dupfd_cloexec;
use rustix::process::{Signal, WaitId, WaitIdOptions, kill_process, waitid};

use super::calls::Calls;
use super::folder::Skeleton;
use super::spawn::{self, Child};
use super::streams::{Printed, Streams};
use super::tree::{self, Tree};
use super::{Helper, watch};
use crate::model::{Limits, Size};
use crate::sandbox::wire::Care;
use crate::sandbox::{Exit, Job, Outcome, Usage};

const TICK: Duration = Duration::from_millis(10);

/// The status by which a resident declines a job.
const DECLINED: u64 = 255;

/// A job counts only if it would fit its limits with this many times the time and the memory.
const MARGIN: u32 = 3;

/// What earlier jobs may leave open before it could matter to a later one.
const MOST_OPEN_FILES: usize = 128;
const MOST_IN_REMOVED_FILES: Size = Size::mib(2);

pub struct Resident {
    child: Child,
    streams: Streams,
    tree: Tree,
    skeleton: Skeleton,
    requests: PipeWriter,
    replies: PipeReader,
    /// The CPU time that it took to start, which each job would have needed by itself.
    start: Duration,
    /// Its CPU time so far.
    spent: Duration,
    has_served: bool,
}

impl Resident {
    pub fn start(helper: &mut Helper, mut job: Job, pipes: Vec<OwnedFd>) -> io::Result<Self> {
        let stdin = helper.folder.fill(&mut job)?;
        let skeleton = helper.folder.skeleton()?;
        let streams = Streams::new(&job, stdin, pipes)?;
        let ((asked, requests), (replies, replying)) = (io::pipe()?, io::pipe()?);
        // Above the numbers that they will be given.
        let ends = [fcntl_dupfd_cloexec(asked, 5)?, fcntl_dupfd_cloexec(replying, 5)?];
        let limits = job.limits;
        // The kernel's own limit must last for all of its jobs.
        job.limits.cpu = Duration::from_secs(3600);
        let child = spawn::start(helper, &job, Care::Resident, &streams, &ends)?;
        let (tree, start, spent) = Default::default();
        let mut resident = Self {
            child,
            streams,
            tree,
            skeleton,
            requests,
            replies,
            start,
            spent,
            has_served: false,
        };
        // So far it runs only the judge's own code.
        resident.start = resident.follow(helper, &job, limits, Care::Usual)?.usage.cpu;
        helper.folder.empty_work(&resident.skeleton)?;
        Ok(resident)
    }

    pub fn serve(
        &mut self,
        helper: &mut Helper,
        mut job: Job,
        request: &[u8],
    ) -> io::Result<Outcome> {
        helper.folder.refill(&mut job)?;
        self.streams.renew(&job)?;
        self.requests.write_all(request)?;
        kill_process(self.child.pid, Signal::CONT)?;
        // The first job finds the runtime as cold as it would have by itself.
        let share = if self.has_served { 1.0 / f64::from(MARGIN) } else { 0.75 };
        self.has_served = true;
        let limits = Limits {
            cpu: job.limits.cpu.saturating_sub(self.start).mul_f64(share),
            wall: job.limits.wall.saturating_sub(self.start).mul_f64(share),
            memory: Size(job.limits.memory.0 / u64::from(MARGIN)),
            ..job.limits
        };
        let mut outcome = self.follow(helper, &job, limits, Care::Resident)?;
        outcome.usage.cpu += self.start;
        outcome.usage.wall += self.start;
        outcome.written = helper.folder.written().ok_or_else(|| given_up("disk"))?;
        helper.folder.empty_work(&self.skeleton)?;
        Ok(outcome)
    }

    /// Waits for the resident's next reply, and freezes it.
    fn follow(
        &mut self,
        helper: &Helper,
        job: &Job,
        limits: Limits,
        care: Care,
    ) -> io::Result<Outcome> {
        let mut calls = Calls::new(helper, job, care)?;
        let started = Instant::now();
        let mut next_tick = started + TICK;
        self.tree.forget_peaks();
        loop {
            let until = self.streams.next_look().map_or(next_tick, |look| look.min(next_tick));
            let listener = self.child.listener.as_ref().map(AsFd::as_fd);
            let [stdout, stderr] = self.streams.readers();
            let (reply, exit) = (self.replies.as_fd(), self.child.exit.as_fd());
            // Most jobs end within a tick with their output still in the pipe.
            let output = |fd| (started.elapsed() >= TICK / 4).then_some(fd);
            let fds = [Some(reply), Some(exit), listener, output(stdout), output(stderr)];
            let until =
                if output(stdout).is_some() { until } else { until.min(started + TICK / 4) };
            let [has_replied, has_exited, is_paused, ..] = watch::wait(helper, fds, until)?;
            if has_replied {
                break;
            }
            let is_answered = match listener.filter(|_| is_paused) {
                Some(listener) => calls.answer(listener, &mut self.tree)?,
                None => true,
            };
            if has_exited || !is_answered || !is_paused && !self.streams.drain()? {
                return Err(given_up("an exit, a call or output"));
            }
            self.streams.type_if_awaited(|| self.tree.survey())?;
            if Instant::now() >= next_tick {
                self.tree.survey();
                self.measure(limits, started)?;
                if helper.folder.is_overfull() {
                    return Err(given_up("disk"));
                }
                next_tick = Instant::now() + TICK;
            }
        }
        let (status, child_memory) = self.reply()?;
        self.freeze()?;
        let pid = self.child.pid;
        let (open_files, in_removed_files) = tree::open_files(pid)?;
        if open_files > MOST_OPEN_FILES || in_removed_files > MOST_IN_REMOVED_FILES {
            return Err(given_up("open files"));
        }
        self.tree.peak_memory = self.tree.peak_memory.max(child_memory).max(tree::peak_of(pid));
        let usage = self.measure(limits, started)?;
        self.spent += usage.cpu;
        if !self.streams.drain()? {
            return Err(given_up("output"));
        }
        let Printed { stdout, stderr, waits } = self.streams.finish(false);
        let (exit, attempts) = (Exit::Code(status), calls.into_attempts());
        Ok(Outcome { exit, stop: None, usage, stdout, stderr, written: vec![], attempts, waits })
    }

    /// The job's use so far, if it is within `limits`.
    fn measure(&mut self, limits: Limits, started: Instant) -> io::Result<Usage> {
        let cpu = self.tree.read(limits.memory).cpu.saturating_sub(self.spent);
        let usage = watch::usage(&self.tree, cpu, started.elapsed());
        let is_within = cpu <= limits.cpu
            && usage.wall <= (limits.wall + usage.queued).min(limits.wall * watch::PATIENCE)
            && usage.memory <= limits.memory
            && self.tree.threads < limits.processes as usize;
        if is_within { Ok(usage) } else { Err(given_up("time, memory or threads")) }
    }

    fn reply(&mut self) -> io::Result<(i32, Size)> {
        let mut line = [0; 64];
        let length = self.replies.read(&mut line)?;
        let line = String::from_utf8_lossy(&line[..length]);
        match line.split_whitespace().map_while(|word| word.parse().ok()).collect::<Vec<u64>>()[..]
        {
            [status @ ..DECLINED, kib] => Ok((status as i32, Size(kib.saturating_mul(1024)))),
            _ => Err(given_up("its own word")),
        }
    }

    /// Nothing of a job may run while the helper works in its folder.
    fn freeze(&mut self) -> io::Result<()> {
        let pid = self.child.pid;
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let is_frozen = || waitid(WaitId::Pid(pid), options).map(|status| status.is_some());
        kill_process(pid, Signal::STOP)?;
        let mut pause = Duration::from_micros(20);
        while !is_frozen()? && pause < Duration::from_secs(1) {
            std::thread::sleep(pause);
            pause += pause / 2;
        }
        // Only another process could thaw it, so it is looked at again once there is none.
        self.tree.survey();
        if self.tree.processes.len() == 1 && is_frozen()? {
            Ok(())
        } else {
            Err(given_up("processes"))
        }
    }
}

fn given_up(cause: &str) -> io::Error {
    io::Error::other(format!("the resident was given up for {cause}"))
}

impl Drop for Resident {
    fn drop(&mut self) {
        self.tree.end(self.child.pid, &mut None);
    }
}
