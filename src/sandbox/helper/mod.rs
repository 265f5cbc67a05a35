//! The process that runs jobs. It has one thread, and serves jobs until its socket closes, which
//! also happens when the judge is killed.

mod contents;
mod filter;
mod folder;
mod landlock;
mod namespaces;
mod paths;
mod policy;
mod spawn;
mod streams;
mod tree;
mod typist;
mod watch;

use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use folder::Folder;
pub(super) use namespaces::NOBODY;
use rustix::process::{DumpableBehavior, getpid, set_child_subreaper, set_dumpable_behavior};
use streams::Streams;

use super::wire::{self, Finished, Ready, Reply, Setup};
use super::{Job, Mode, Stop};

/// The `argv[0]` by which the judge's executable knows to be a helper.
pub const NAME: &str = "sandbox-helper";

/// Where the shared folder appears in the full mode.
pub const SHARED_FOLDER: &str = "/shared";

struct Helper<'a> {
    judge: &'a UnixStream,
    mode: Mode,
    visible: Vec<PathBuf>,
    folder: Folder,
    /// `/proc/self/clear_refs`, opened while that is still allowed.
    peak_reset: Option<std::fs::File>,
}

pub fn serve() -> io::Result<()> {
    // A session of its own keeps the terminal, and its Ctrl-C, away: the helper must outlive
    // the judge for long enough to clean up.
    rustix::process::setsid()?;
    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (setup, _) = wire::receive(&judge)?;
    let mut helper = match Helper::set_up(&judge, setup) {
        Ok(helper) => helper,
        Err(error) => return wire::send(&judge, &Ready::Err(error.to_string()), &[]),
    };
    wire::send(&judge, &Ready::Ok(()), &[])?;
    loop {
        let (job, pipes) = wire::receive(&judge)?;
        let reply: Reply = helper.run(job, pipes).map_err(|error| error.to_string());
        wire::send(&judge, &reply, &[])?;
    }
}

impl<'a> Helper<'a> {
    fn set_up(judge: &'a UnixStream, setup: Setup) -> io::Result<Self> {
        let Setup { mode, mut visible, shared_folder, temp_dir } = setup;
        if mode == Mode::Full {
            namespaces::enter()?;
        }
        let peak_reset = std::fs::File::options().write(true).open("/proc/self/clear_refs").ok();
        let folder = if mode == Mode::Full {
            namespaces::furnish(&visible, &shared_folder)?;
            visible.push(SHARED_FOLDER.into());
            rustix::thread::set_no_new_privs(true)?;
            // Installed once and inherited, as compiling a filter costs as much as a whole run.
            filter::install(&policy::always()).step("installing the seccomp filter")?;
            Folder::mounted(namespaces::SCRATCH)
        } else {
            visible.push(shared_folder);
            set_child_subreaper(Some(getpid()))?;
            Folder::temporary(&temp_dir).step("making a scratch folder")?
        };
        set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        // A program that reads memory it never wrote then behaves the same way every time.
        // SAFETY: no memory is involved. Where it is refused, addresses just stay random.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
        tree::check_support().step("listing child processes in /proc")?;
        Ok(Self { judge, mode, visible, folder, peak_reset })
    }

    fn run(&mut self, mut job: Job, pipes: Vec<OwnedFd>) -> io::Result<Finished> {
        let stdin = self.folder.fill(&mut job).step("filling the program's folder")?;
        let streams = Streams::new(&job, stdin, pipes)?;
        // A program's peak memory starts from its parent's, which a large job may have raised.
        if let Some(mut reset) = self.peak_reset.as_ref() {
            reset.write_all(b"5")?;
        }
        let child = spawn::start(self, &job, &streams)?;
        let mut outcome = watch::until_done(self, &job, child, streams)?;
        match self.folder.written() {
            Some(written) if outcome.stop.is_none() => outcome.written = written,
            Some(_) => {}
            None => outcome.stop = outcome.stop.or(Some(Stop::Disk)),
        }
        Ok(Finished { outcome, reusable: self.folder.empty().is_ok() })
    }
}

/// Names the step that failed in front of its errno.
trait Step<T> {
    fn step(self, name: impl std::fmt::Display) -> io::Result<T>;
}

impl<T, E: std::fmt::Display> Step<T> for Result<T, E> {
    fn step(self, name: impl std::fmt::Display) -> io::Result<T> {
        self.map_err(|cause| io::Error::other(format!("{name}: {cause}")))
    }
}

/// The result of a C call that returns -1 and sets `errno`.
pub(super) fn checked<T: Into<i64> + Copy>(result: T) -> io::Result<T> {
    if result.into() == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
