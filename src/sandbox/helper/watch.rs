//! Follows a running job until it ends or passes a limit.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::time::{ClockId, clock_gettime};

use super::Helper;
use super::calls::Calls;
use super::spawn::Child;
use super::streams::{Printed, Streams};
use super::tree::Tree;
use crate::sandbox::wire::Care;
use crate::sandbox::{Exit, Job, Mode, Outcome, Stop, Usage};

/// How often time and memory are read.
const TICK: Duration = Duration::from_millis(5);

/// Finding processes and measuring the disk cost more, so they wait for every so many ticks.
const TICKS_PER_SURVEY: u32 = 4;

/// A run that is given no processor is abandoned after this many wall limits.
pub const PATIENCE: u32 = 20;

struct Watch<'a> {
    helper: &'a Helper<'a>,
    job: &'a Job,
    child: Child,
    streams: Streams,
    calls: Calls<'a>,
    needs_more_care: bool,
    tree: Tree,
    started: Instant,
    ticks: u32,
    /// Ticks in a row on which the main process had exited and no other was running.
    idle_ticks: u32,
    exit: Option<Exit>,
}

/// `None` if the job needs closer care than it was started with.
pub fn until_done(
    helper: &Helper,
    job: &Job,
    care: Care,
    child: Child,
    streams: Streams,
) -> io::Result<Option<Outcome>> {
    let mut watch = Watch {
        helper,
        job,
        child,
        streams,
        calls: Calls::new(helper, job, care)?,
        needs_more_care: false,
        tree: Tree::default(),
        started: Instant::now(),
        ticks: 0,
        idle_ticks: 0,
        exit: None,
    };
    let stop = watch.follow();
    let wall = watch.started.elapsed();
    watch.tree.end(watch.child.pid, &mut watch.exit);
    (!watch.needs_more_care).then(|| watch.finish(stop?, wall)).transpose()
}

impl Watch<'_> {
    fn follow(&mut self) -> io::Result<Option<Stop>> {
        let mut next_tick = self.started + TICK;
        loop {
            self.wait(self.streams.next_look().map_or(next_tick, |look| look.min(next_tick)))?;
            if self.needs_more_care || !self.tree.reap(self.child.pid, &mut self.exit) {
                return Ok(None);
            }
            if !self.streams.drain()? {
                return Ok(Some(Stop::Output));
            }
            self.streams.type_if_awaited(|| self.tree.survey())?;
            if Instant::now() >= next_tick {
                let stop = self.tick();
                // Children left working are still the program; children left asleep are litter.
                if stop.is_some() || self.idle_ticks > TICKS_PER_SURVEY {
                    return Ok(stop);
                }
                next_tick = Instant::now() + TICK;
            }
        }
    }

    /// Sleeps until something happens, and answers the program if one of its calls is paused.
    fn wait(&mut self, until: Instant) -> io::Result<()> {
        let listener = self.child.listener.as_ref().map(AsFd::as_fd);
        let exit = self.exit.is_none().then(|| self.child.exit.as_fd());
        // Most runs end within a tick with their output still in the pipe: one wake-up, not two.
        let [stdout, stderr] = self.streams.readers().map(|fd| (self.ticks > 0).then_some(fd));
        let [is_paused, ..] = wait(self.helper, [listener, exit, stdout, stderr], until)?;
        if let Some(listener) = listener.filter(|_| is_paused) {
            self.needs_more_care = !self.calls.answer(listener, &mut self.tree)?;
        }
        Ok(())
    }

    fn tick(&mut self) -> Option<Stop> {
        let limits = &self.job.limits;
        // Only namespaces cap processes and disk; without them every tick must look.
        let is_capped = self.helper.mode == Mode::Full;
        let surveying = !is_capped || self.ticks.is_multiple_of(TICKS_PER_SURVEY);
        self.ticks += 1;
        if surveying {
            self.tree.survey();
        }
        let snapshot = self.tree.read(limits.memory);
        let is_idle = self.exit.is_some() && !snapshot.any_running;
        self.idle_ticks = if is_idle { self.idle_ticks + 1 } else { 0 };
        let elapsed = self.started.elapsed();

        if self.tree.peak_memory > limits.memory {
            Some(Stop::Memory)
        } else if snapshot.cpu > limits.cpu {
            Some(Stop::Cpu)
        } else if elapsed > (limits.wall + self.tree.queued).min(limits.wall * PATIENCE) {
            Some(Stop::Wall)
        } else if self.tree.threads > limits.processes as usize {
            Some(Stop::Processes)
        } else if surveying && self.helper.folder.is_overfull() {
            Some(Stop::Disk)
        } else {
            None
        }
    }

    fn finish(mut self, stop: Option<Stop>, wall: Duration) -> io::Result<Outcome> {
        let limits = &self.job.limits;
        let usage = usage(&self.tree, self.tree.cpu(), wall);
        // A limit can also be passed between the last tick and the end.
        let stop = stop
            .or((usage.memory > limits.memory).then_some(Stop::Memory))
            .or((!self.streams.drain()?).then_some(Stop::Output))
            // The only sign of a large file that has no name in the folder.
            .or((self.exit == Some(Exit::Signal(libc::SIGXFSZ))).then_some(Stop::Disk))
            .or((usage.cpu > limits.cpu).then_some(Stop::Cpu));
        let Printed { stdout, stderr, waits } = self.streams.finish(stop.is_some());
        let exit = self.exit.ok_or_else(|| io::Error::other("the program's exit was lost"))?;
        let attempts = self.calls.into_attempts();
        Ok(Outcome { exit, stop, usage, stdout, stderr, written: vec![], attempts, waits })
    }
}

/// Sleeps until one of `fds` can be read, and says which can.
pub fn wait<const N: usize>(
    helper: &Helper,
    fds: [Option<BorrowedFd>; N],
    until: Instant,
) -> io::Result<[bool; N]> {
    let all = [helper.judge.as_fd()].into_iter().chain(fds.into_iter().flatten());
    let mut all: Vec<_> = all.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
    let timeout = Timespec::try_from(until.saturating_duration_since(Instant::now()));
    rustix::io::retry_on_intr(|| poll(&mut all, timeout.as_ref().ok()))?;
    if !all[0].revents().is_empty() {
        return Err(io::Error::other("the judge has gone"));
    }
    let mut ready = all[1..].iter().map(|fd| fd.revents().contains(PollFlags::IN));
    Ok(fds.map(|fd| fd.is_some() && ready.next() == Some(true)))
}

pub fn usage(tree: &Tree, cpu: Duration, wall: Duration) -> Usage {
    Usage {
        cpu,
        wall,
        queued: tree.queued,
        read_disk: tree.read_disk,
        memory: tree.peak_memory,
        ended: Duration::try_from(clock_gettime(ClockId::Monotonic)).unwrap_or_default(),
    }
}
