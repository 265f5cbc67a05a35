//! Measures and ends all of the helper's descendants. Orphans come to the helper, so none escapes.

use std::collections::HashMap;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, Signal, getpgid, getpid, kill_process, kill_process_group};

use crate::model::Size;
use crate::sandbox::Exit;

#[derive(Default)]
pub struct Tree {
    pub processes: Vec<i32>,
    pub threads: usize,
    /// How long each thread had waited for a processor when last seen.
    waits: HashMap<i32, Duration>,
    pub queued: Duration,
    pub read_disk: bool,
    reaped_cpu: Duration,
    pub peak_memory: Size,
}

/// The living processes at one moment.
#[derive(Default)]
pub struct Snapshot {
    /// Including the processes that have ended.
    pub cpu: Duration,
    pub any_running: bool,
}

pub fn check_support() -> io::Result<()> {
    fs::read("/proc/thread-self/children").map(drop)
}

pub fn threads_on_machine() -> u64 {
    text("/proc/loadavg")
        .split(['/', ' '])
        .nth(4)
        .and_then(|total| total.parse().ok())
        .unwrap_or(1 << 20)
}

/// Whether the process or thread is one of the job's.
pub fn is_descendant(pid: i32) -> bool {
    let parent = |pid: &i32| {
        text(&format!("/proc/{pid}/stat")).rsplit(") ").next()?.split(' ').nth(1)?.parse().ok()
    };
    std::iter::successors(parent(&pid), parent).any(|ancestor| ancestor == getpid().as_raw_pid())
}

/// The most memory that a living process has held.
pub fn peak_of(pid: Pid) -> Size {
    Size::kib(kib(pid.as_raw_pid(), "status", "\nVmHWM:").unwrap_or(0))
}

/// How many files a process has open, and the size of those that have no name any more.
pub fn open_files(pid: Pid) -> io::Result<(usize, Size)> {
    let files: Vec<_> = fs::read_dir(format!("/proc/{}/fd", pid.as_raw_pid()))?.flatten().collect();
    let removed =
        files.iter().flat_map(|file| fs::metadata(file.path())).filter(|file| file.nlink() == 0);
    Ok((files.len(), Size(removed.map(|file| file.len()).sum())))
}

impl Tree {
    /// Starts to measure a resident's next job.
    pub fn forget_peaks(&mut self) {
        (self.queued, self.peak_memory) = Default::default();
    }

    /// Whether any of the job's processes is in this group.
    pub fn has_group(&mut self, group: i32) -> bool {
        self.survey();
        let group_of = |&pid| getpgid(Pid::from_raw(pid)).ok();
        group > 1 && self.processes.iter().filter_map(group_of).any(|it| it.as_raw_pid() == group)
    }

    /// Finds the processes and threads anew, and returns the threads' folders in `/proc`.
    pub fn survey(&mut self) -> Vec<String> {
        self.processes = numbers("/proc/thread-self/children").collect();
        let mut tasks = Vec::new();
        let mut longest_wait = Duration::ZERO;
        let mut next = 0;
        while let Some(&pid) = self.processes.get(next) {
            for thread in threads_of(pid) {
                let task = format!("/proc/{pid}/task/{thread}");
                self.processes.extend(numbers::<i32>(&format!("{task}/children")));
                let waited = numbers(&format!("{task}/schedstat")).nth(1).unwrap_or(0);
                let waited = Duration::from_nanos(waited);
                let before = self.waits.insert(thread, waited).unwrap_or_default();
                longest_wait = longest_wait.max(waited.saturating_sub(before));
                tasks.push(task);
            }
            next += 1;
        }
        self.queued += longest_wait;
        self.threads = tasks.len();
        tasks
    }

    /// Reads the use of the processes last surveyed, and updates the peak of memory.
    pub fn read(&mut self, memory_limit: Size) -> Snapshot {
        let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
        let mut snapshot = Snapshot { cpu: self.reaped_cpu, any_running: false };
        let mut resident = 0;
        for pid in &self.processes {
            let stat = text(&format!("/proc/{pid}/stat"));
            // Fields are counted from the end of the name, which can hold anything.
            let fields: Vec<_> = stat.rsplit(") ").next().unwrap_or_default().split(' ').collect();
            let number =
                |at: usize| fields.get(at).and_then(|n| n.parse::<u32>().ok()).unwrap_or(0);
            snapshot.any_running |= matches!(fields[0], "R" | "D");
            snapshot.cpu += tick * (11..=14).map(number).sum::<u32>();
            resident += u64::from(number(21)) * rustix::param::page_size() as u64;
        }
        let mut memory = Size(resident);
        if memory > memory_limit && self.processes.len() > 1 {
            // Pages that forked processes share were counted once for each.
            let share = |&pid| kib(pid, "smaps_rollup", "\nPss:");
            memory = Size::kib(self.processes.iter().filter_map(share).sum());
        }
        self.peak_memory = self.peak_memory.max(memory);
        snapshot
    }

    /// Collects the processes that have ended, noting how `main` did. Says whether any are left.
    pub fn reap(&mut self, main: Pid, exit: &mut Option<Exit>) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: `rusage` is plain numbers, and both pointers are to live values.
            let (pid, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::wait4(-1, &mut status, libc::WNOHANG | libc::__WALL, &mut usage), usage)
            };
            if pid <= 0 {
                return pid == 0;
            }
            self.read_disk |= usage.ru_majflt > 0;
            self.reaped_cpu += duration(usage.ru_utime) + duration(usage.ru_stime);
            self.peak_memory = self.peak_memory.max(own_peak(Size::kib(usage.ru_maxrss as u64)));
            if pid == main.as_raw_pid() {
                *exit = Some(match libc::WIFEXITED(status) {
                    true => Exit::Code(libc::WEXITSTATUS(status)),
                    false => Exit::Signal(libc::WTERMSIG(status)),
                });
            }
        }
    }

    /// Kills and collects every process that is left.
    pub fn end(&mut self, main: Pid, exit: &mut Option<Exit>) {
        while self.reap(main, exit) {
            if getpid().is_init() {
                // SAFETY: no memory is involved. For process 1, -1 is the rest of its namespace.
                unsafe { libc::kill(-1, libc::SIGKILL) };
            } else {
                let _ = kill_process_group(main, Signal::KILL);
                for child in numbers("/proc/thread-self/children").filter_map(Pid::from_raw) {
                    let _ = kill_process(child, Signal::KILL);
                }
            }
            std::thread::sleep(Duration::from_micros(500));
        }
    }

    pub fn cpu(&self) -> Duration {
        self.reaped_cpu
    }
}

/// The kernel starts a process's peak from the helper's, so one that is no higher says nothing of
/// the program. One that is within any limit does no harm, which saves a look at the helper's.
fn own_peak(reported: Size) -> Size {
    let (least_limit, rounding) = (Size::mib(16), Size::mib(1));
    let may_be_helpers = reported > least_limit && reported <= peak_of(getpid()) + rounding;
    if may_be_helpers { Size(0) } else { reported }
}

fn threads_of(pid: i32) -> impl Iterator<Item = i32> {
    let tasks = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    tasks.filter_map(|task| task.file_name().to_str()?.parse().ok())
}

/// A file of `/proc`; empty if its process has gone. These are read so often that each call counts.
pub fn text(path: &str) -> String {
    let (mut bytes, mut page) = (Vec::new(), [0; 4096]);
    if let Ok(mut file) = fs::File::open(path) {
        while let Ok(length @ 1..) = file.read(&mut page) {
            bytes.extend_from_slice(&page[..length]);
            if length < page.len() / 2 {
                break;
            }
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn numbers<T: std::str::FromStr>(path: &str) -> impl Iterator<Item = T> + use<T> {
    text(path)
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect::<Vec<_>>()
        .into_iter()
}

fn kib(pid: i32, file: &str, label: &str) -> Option<u64> {
    text(&format!("/proc/{pid}/{file}"))
        .split_once(label)?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}
