//! Measures and ends all of the helper's descendants. Orphans come to the helper, so none escapes.

use std::collections::HashMap;
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use crate::model::Size;
use crate::sandbox::Exit;

#[derive(Default)]
pub struct Tree {
    processes: Vec<i32>,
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

pub fn threads_on_machine() -> io::Result<u64> {
    let load = fs::read_to_string("/proc/loadavg")?;
    Ok(load.split(['/', ' ']).nth(4).and_then(|total| total.parse().ok()).unwrap_or(1 << 20))
}

impl Tree {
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
            let stat = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
            let stat = String::from_utf8_lossy(&stat);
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
            memory = Size::kib(self.processes.iter().filter_map(|&pid| own_share_kib(pid)).sum());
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
            self.peak_memory = self.peak_memory.max(Size::kib(usage.ru_maxrss as u64));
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

fn threads_of(pid: i32) -> impl Iterator<Item = i32> {
    let tasks = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    tasks.filter_map(|task| task.file_name().to_str()?.parse().ok())
}

/// The numbers in a file of `/proc`; none if its process has gone.
fn numbers<T: std::str::FromStr>(path: &str) -> impl Iterator<Item = T> + use<T> {
    let text = fs::read_to_string(path).unwrap_or_default();
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect::<Vec<_>>().into_iter()
}

fn own_share_kib(pid: i32) -> Option<u64> {
    let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    rollup.split_once("\nPss:")?.1.split_whitespace().next()?.parse().ok()
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}
