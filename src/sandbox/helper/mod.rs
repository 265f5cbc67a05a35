//! The process that runs jobs. It has one thread, and serves jobs until its socket closes, which
//! also happens when the judge is killed.

mod calls;
mod contents;
mod filter;
mod folder;
mod landlock;
mod namespaces;
mod policy;
mod resident;
mod spawn;
mod streams;
mod tree;
mod typist;
mod watch;

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use folder::Folder;
pub(super) use namespaces::NOBODY;
use resident::Resident;
use rustix::process::{DumpableBehavior, getpid, set_child_subreaper, set_dumpable_behavior};
use streams::Streams;

use super::wire::{self, Care, Finished, Order, Ready, Reply, Setup};
use super::{Job, Mode, Outcome, Stop};

/// The `argv[0]` by which the judge's executable knows to be a helper.
pub const NAME: &str = "sandbox-helper";

/// Where the shared folder appears in the full mode.
pub const SHARED_FOLDER: &str = "/shared";

struct Helper<'a> {
    judge: &'a UnixStream,
    mode: Mode,
    can_listen: bool,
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
    // It ends before the helper's folder is removed.
    let mut resident = None;
    loop {
        let (order, pipes) = wire::receive(&judge)?;
        let reply: Reply =
            helper.obey(order, pipes, &mut resident).map_err(|error| error.to_string());
        wire::send(&judge, &reply, &[])?;
    }
}

impl<'a> Helper<'a> {
    fn set_up(judge: &'a UnixStream, setup: Setup) -> io::Result<Self> {
        let Setup { mode, can_listen, mut visible, shared_folder, temp_dir } = setup;
        if mode == Mode::Full {
            namespaces::enter()?;
        }
        let peak_reset = std::fs::File::options().write(true).open("/proc/self/clear_refs").ok();
        let folder = if mode == Mode::Full {
            namespaces::furnish(&visible, &shared_folder)?;
            visible.push(SHARED_FOLDER.into());
            Folder::mounted(namespaces::SCRATCH)
        } else {
            visible.push(shared_folder);
            set_child_subreaper(Some(getpid()))?;
            Folder::temporary(&temp_dir).step("making a scratch folder")?
        };
        rustix::thread::set_no_new_privs(true)?;
        // Installed once and inherited, as compiling a filter costs as much as a whole run.
        if mode != Mode::None {
            filter::install(&policy::for_helper(mode)).step("installing the seccomp filter")?;
        }
        set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        // A program that reads memory it never wrote then behaves the same way every time.
        // SAFETY: no memory is involved. Where it is refused, addresses just stay random.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
        tree::check_support().step("listing child processes in /proc")?;
        Ok(Self { judge, mode, can_listen, visible, folder, peak_reset })
    }

    fn obey(
        &mut self,
        order: Order,
        pipes: Vec<OwnedFd>,
        resident: &mut Option<Resident>,
    ) -> io::Result<Finished> {
        let outcome;
        // Whatever goes wrong with a resident, the judge runs the job without it.
        (outcome, *resident) = match (order, resident.take()) {
            (Order::Run(job, care), None) => (self.run(job, care, pipes)?, None),
            (Order::Settle(job), None) => (None, Resident::start(self, job, pipes).ok()),
            (Order::Ask(job, request), Some(mut resident)) => {
                let outcome = resident.serve(self, job, request.as_bytes()).ok();
                let outcome = outcome.filter(|it| self.mode != Mode::Fallback || !was_refused(it));
                outcome.map(|outcome| (outcome, resident)).unzip()
            }
            _ => (None, None),
        };
        let outcome = outcome.map(|outcome| self.folder.with_usual_name(outcome));
        let has_resident = resident.is_some();
        Ok(Finished {
            outcome,
            has_resident,
            reusable: has_resident || self.folder.empty().is_ok(),
        })
    }

    /// `None` if the job needs closer care.
    fn run(
        &mut self,
        mut job: Job,
        care: Care,
        pipes: Vec<OwnedFd>,
    ) -> io::Result<Option<Outcome>> {
        let stdin = self.folder.fill(&mut job).step("filling the program's folder")?;
        let streams = Streams::new(&job, stdin, pipes)?;
        let child = spawn::start(self, &job, care, &streams, &[])?;
        let Some(mut outcome) = watch::until_done(self, &job, care, child, streams)? else {
            return Ok(None);
        };
        match self.folder.written() {
            Some(written) if outcome.stop.is_none() => outcome.written = written,
            Some(_) => {}
            None => outcome.stop = outcome.stop.or(Some(Stop::Disk)),
        }
        if self.mode == Mode::Fallback {
            self.if_as_in_full(outcome, care)
        } else {
            Ok(Some(outcome))
        }
    }

    /// The fallback refuses some things that the full mode allows, or reports as absent.
    fn if_as_in_full(&self, outcome: Outcome, care: Care) -> io::Result<Option<Outcome>> {
        let (was_refused, errors) =
            (was_refused(&outcome), String::from_utf8_lossy(&outcome.stderr));
        if self.can_listen && care == Care::Usual {
            Ok((!was_refused && outcome.stop != Some(Stop::Processes)).then_some(outcome))
        } else if was_refused && (!self.can_listen || errors.contains("/proc/")) {
            Err(io::Error::other(calls::cannot_imitate("was refused something")))
        } else {
            Ok(Some(outcome))
        }
    }

    /// Where the file is that a program in the full mode would find at `path`, if anywhere.
    fn place_of(&self, path: &Path) -> Option<PathBuf> {
        let root = &self.folder.root;
        let mut shown = self.visible.iter().chain([root]);
        let temporary = ["/tmp", "/dev/shm"].iter().find_map(|at| path.strip_prefix(at).ok());
        let is_shown = shown.any(|shown| path.starts_with(shown) || shown.starts_with(path));
        match temporary {
            _ if self.mode != Mode::Fallback => Some(path.into()),
            Some(inside) if !is_shown || inside == Path::new("") => Some(root.join(inside)),
            _ => (is_shown
                || path.starts_with("/proc")
                || path.starts_with("/dev")
                || path.starts_with("/sys"))
            .then(|| path.into()),
        }
    }
}

fn was_refused(outcome: &Outcome) -> bool {
    let refusals = ["Permission denied", "permission denied", "not permitted", "AccessDenied"];
    let says = |words: &&str| String::from_utf8_lossy(&outcome.stderr).contains(words);
    !outcome.succeeded() && refusals.iter().any(says)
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
