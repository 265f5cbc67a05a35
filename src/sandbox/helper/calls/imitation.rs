//! Gives a program in the fallback what namespaces would have: a `/tmp` and a `/dev/shm` of its own,
//! power over its own files and processes, and nothing else in sight.
//!
//! The helper is not confined, so it acts only on what the kernel resolves beneath the scratch.

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, RenameFlags, ResolveFlags, Timestamps};
use rustix::io::Errno;
use rustix::time::Timespec;

use super::paused::{Answer, Paused};
use super::table::{Call, Name, Operation};
use crate::sandbox::Job;
use crate::sandbox::helper::Helper;
use crate::sandbox::helper::tree::{self, Tree};
use crate::sandbox::wire::Care;

/// Landlock can show only the first process its own folder in `/proc`.
const PROCESS_FACTS: [&str; 8] =
    ["stat", "statm", "status", "maps", "smaps", "cmdline", "comm", "limits"];

pub fn answer(
    helper: &Helper,
    care: Care,
    paused: &Paused,
    call: &Call,
    tree: &mut Tree,
    job: &Job,
) -> Answer {
    let unless = |is_refused: bool, errno| if is_refused { fail(errno) } else { Answer::Proceed };
    match *call {
        Call::File(ref name, ref operation) => {
            Files { helper, paused }.answer(care, name, operation)
        }
        Call::Signal(target) if target > 0 => unless(!tree::is_descendant(target), Errno::SRCH),
        Call::Signal(target) => unless(!tree.has_group(target.wrapping_neg()), Errno::SRCH),
        // A process outside the job's group can be caught only if it cannot fork unseen.
        Call::NewGroup if care != Care::Close => Answer::StartAgain,
        Call::NewGroup | Call::Other => Answer::Proceed,
        Call::NewThreadOrProcess => {
            unless(tree.survey().len() >= job.limits.processes as usize, Errno::AGAIN)
        }
    }
}

fn fail(errno: Errno) -> Answer {
    Answer::Return(Err(errno.into()))
}

struct Files<'a> {
    helper: &'a Helper<'a>,
    paused: &'a Paused<'a>,
}

impl Files<'_> {
    fn answer(&self, care: Care, name: &Name, operation: &Operation) -> Answer {
        use Operation::{Enter, MakeSymlink, Open, SetMode, SetSize, SetTimes, Watch};
        let is_unconfined = matches!(operation, SetMode(_) | SetTimes(_) | SetSize(_) | Watch);
        if care != Care::Close && !is_unconfined && !operation.creates() {
            return Answer::Proceed;
        }
        let path = self.absolute(name);
        let place = self.helper.place_of(&path);
        let inside = place.as_ref().and_then(|place| self.in_scratch(place));
        let is_moved = inside.is_some() && place.as_ref() != Some(&path);
        let comes_from_moved = matches!(operation, Operation::Rename { from, .. } | Operation::Link { from }
            if self.source(from).is_some() && self.in_scratch(&self.absolute(from)).is_none());
        match (operation, inside) {
            (Watch, Some(_)) => Answer::Impossible("watches a folder"),
            (Watch | SetSize(_), None) => fail(Errno::ROFS),
            // Linkers and copying tools expect these to succeed.
            (SetMode(_) | SetTimes(_), None) => Answer::Return(Ok(0)),
            _ if is_moved && care != Care::Close => Answer::StartAgain,
            // Paths that start there are moved like any other.
            (Enter, Some(inside)) if inside == Path::new(".") => Answer::Proceed,
            (Enter, Some(inside)) if is_moved => match self.open(&inside, OFlags::PATH, 0) {
                Ok(_) => Answer::Impossible("enters a folder in /tmp"),
                Err(errno) => fail(errno),
            },
            (MakeSymlink, _) if is_moved => Answer::Impossible("makes a link in /tmp"),
            (SetMode(mode), _)
                if is_moved && mode & 0o100 != 0 && place.as_deref().is_some_and(Path::is_file) =>
            {
                Answer::Impossible("makes a program in /tmp")
            }
            (_, Some(inside)) if is_moved || comes_from_moved || is_unconfined => {
                Answer::Return(self.perform(&inside, operation))
            }
            (_, Some(_)) => Answer::Proceed,
            _ if care != Care::Close || name.text.is_empty() => Answer::Proceed,
            _ if place.is_none() => fail(Errno::NOENT),
            (Open { flags, .. }, _) => match self.process_fact(&path) {
                Some(file) => Answer::Return(self.paused.give(&file.into(), flags.bits())),
                None => Answer::Proceed,
            },
            _ => Answer::Proceed,
        }
    }

    fn absolute(&self, name: &Name) -> PathBuf {
        let start = match name.folder {
            _ if name.text.starts_with('/') => return name.starting_in(Path::new("/")),
            libc::AT_FDCWD => format!("/proc/{}/cwd", self.paused.thread()),
            folder => format!("/proc/{}/fd/{folder}", self.paused.thread()),
        };
        name.starting_in(&fs::read_link(start).unwrap_or_default())
    }

    fn in_scratch(&self, place: &Path) -> Option<PathBuf> {
        Some(Path::new(".").join(place.strip_prefix(&self.helper.folder.root).ok()?))
    }

    /// Where in the scratch the other name of a call lies.
    fn source(&self, name: &Name) -> Option<PathBuf> {
        self.in_scratch(&self.helper.place_of(&self.absolute(name))?)
    }

    fn process_fact(&self, path: &Path) -> Option<fs::File> {
        let (process, fact) = path.to_str()?.strip_prefix("/proc/")?.split_once('/')?;
        let process =
            if process == "self" { self.paused.thread() } else { process.parse().ok()? };
        let is_allowed = PROCESS_FACTS.contains(&fact) && tree::is_descendant(process);
        is_allowed.then(|| fs::File::open(format!("/proc/{process}/{fact}")).ok())?
    }

    fn open(&self, inside: &Path, flags: OFlags, mode: u32) -> Result<OwnedFd, Errno> {
        let root = rustix::fs::open(&self.helper.folder.root, OFlags::PATH, Mode::empty())?;
        let beneath = ResolveFlags::BENEATH | ResolveFlags::NO_MAGICLINKS;
        rustix::fs::openat2(root, inside, flags, permissions(mode), beneath)
    }

    /// The folder that holds `inside`, and its name there.
    fn entry(&self, inside: &Path) -> Result<(OwnedFd, PathBuf), Errno> {
        let (folder, name) = inside.parent().zip(inside.file_name()).ok_or(Errno::EXIST)?;
        Ok((self.open(folder, OFlags::PATH | OFlags::DIRECTORY, 0)?, name.into()))
    }

    fn perform(&self, inside: &Path, operation: &Operation) -> io::Result<i64> {
        let find = |flags| self.open(inside, OFlags::PATH | flags, 0);
        let named = |file: &OwnedFd| format!("/proc/self/fd/{}", file.as_raw_fd());
        let source = |from| self.entry(&self.source(from).ok_or(Errno::XDEV)?);
        match *operation {
            Operation::Open { flags, mode } => {
                // A pipe must not hold the helper up.
                let safe = flags.difference(OFlags::PATH) | OFlags::NONBLOCK;
                let file = self.open(inside, safe, if operation.creates() { mode } else { 0 })?;
                rustix::fs::fcntl_setfl(&file, flags)?;
                return self.paused.give(&file, flags.bits());
            }
            Operation::Stat { buffer, follows, is_statx } => {
                let file = find(if follows { OFlags::empty() } else { OFlags::NOFOLLOW })?;
                self.paused.describe(&file, buffer, is_statx)?;
            }
            Operation::ReadLink { buffer, size } => {
                let link = rustix::fs::readlinkat(find(OFlags::NOFOLLOW)?, "", vec![]);
                let mut target = link.map_err(|_| Errno::INVAL)?.into_bytes();
                target.truncate(size);
                return self.paused.write(&mut target, buffer).map(|length| length as i64);
            }
            Operation::MakeFolder { mode } => {
                let (folder, name) = self.entry(inside)?;
                rustix::fs::mkdirat(folder, name, permissions(mode))?;
            }
            Operation::Remove { flags } => {
                let (folder, name) = self.entry(inside)?;
                rustix::fs::unlinkat(folder, name, AtFlags::from_bits_retain(flags))?;
            }
            Operation::Rename { ref from, flags } => {
                let ((old_folder, old), (folder, name)) = (source(from)?, self.entry(inside)?);
                let flags = RenameFlags::from_bits_retain(flags) - RenameFlags::WHITEOUT;
                rustix::fs::renameat_with(old_folder, old, folder, name, flags)?;
            }
            Operation::Link { ref from } => {
                let ((old_folder, old), (folder, name)) = (source(from)?, self.entry(inside)?);
                rustix::fs::linkat(old_folder, old, folder, name, AtFlags::empty())?;
            }
            // The scratch itself stays closed to other users.
            Operation::SetMode(mode) => {
                let file = find(OFlags::empty())?;
                let root = rustix::fs::stat(&self.helper.folder.root)?;
                if rustix::fs::fstat(&file)?.st_ino != root.st_ino {
                    rustix::fs::chmod(named(&file), permissions(mode))?;
                }
            }
            Operation::SetTimes(address) => {
                let (file, times) = (find(OFlags::empty())?, self.times(address)?);
                rustix::fs::utimensat(CWD, named(&file), &times, AtFlags::empty())?;
            }
            Operation::SetSize(size) => {
                let file = self.open(inside, OFlags::WRONLY | OFlags::NONBLOCK, 0)?;
                rustix::fs::ftruncate(file, size)?;
            }
            _ => drop(find(OFlags::empty())?),
        }
        Ok(0)
    }

    /// The two times at `address`, which is 0 for the present.
    fn times(&self, address: u64) -> io::Result<Timestamps> {
        let mut words = [0, libc::UTIME_NOW, 0, libc::UTIME_NOW].map(i64::to_ne_bytes);
        if address != 0 {
            self.paused.read(words.as_flattened_mut(), address)?;
        }
        let [last_access, last_modification] = [0, 2].map(|at| Timespec {
            tv_sec: i64::from_ne_bytes(words[at]),
            tv_nsec: i64::from_ne_bytes(words[at + 1]),
        });
        Ok(Timestamps { last_access, last_modification })
    }
}

fn permissions(mode: u32) -> Mode {
    Mode::from_raw_mode(mode & 0o777)
}
