//! Notes the paths that a program tries and cannot have, and serves those that are aliases.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::paused::Paused;
use super::table::{Name, Operation};
use crate::sandbox::helper::Helper;
use crate::sandbox::{Intent, Job, PathAttempt};

const MOST_ATTEMPTS: usize = 256;

const WRITING: OFlags = OFlags::WRONLY.union(OFlags::RDWR);

pub struct Names<'a> {
    helper: &'a Helper<'a>,
    job: &'a Job,
    /// Held open, so that a program cannot swap its folder for a link to another.
    work: Option<OwnedFd>,
    attempts: Vec<PathAttempt>,
}

impl<'a> Names<'a> {
    pub fn new(helper: &'a Helper, job: &'a Job) -> io::Result<Self> {
        let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        let open = || rustix::fs::open(&helper.folder.work, flags, Mode::empty());
        let work = (!job.aliases.is_empty()).then(open).transpose()?;
        Ok(Self { helper, job, work, attempts: Vec::new() })
    }

    pub fn into_attempts(self) -> Vec<PathAttempt> {
        self.attempts
    }

    /// The call's result, if its path is an alias.
    pub fn intercept(
        &mut self,
        paused: &Paused,
        name: &Name,
        operation: &Operation,
    ) -> Option<io::Result<i64>> {
        let is_plain = name.folder == libc::AT_FDCWD || name.text.starts_with('/');
        if !is_plain || !self.job.observe && self.job.aliases.is_empty() {
            return None;
        }
        let path = self.spell(name)?;
        if let Some(alias) = self.job.aliases.iter().find(|alias| alias.path == path) {
            return serve(paused, operation, self.work.as_ref()?, &alias.file).transpose();
        }
        if self.job.observe && self.attempts.len() < MOST_ATTEMPTS {
            let attempt = PathAttempt { intent: self.intent(operation, &path)?, path };
            if !self.attempts.contains(&attempt) {
                self.attempts.push(attempt);
            }
        }
        None
    }

    /// One spelling for each path, the same in every helper. `None` for the system's own.
    fn spell(&self, name: &Name) -> Option<String> {
        let folder = &self.helper.folder;
        let path = name.starting_in(&folder.work);
        let kernel = ["/proc", "/sys", "/dev", "/etc"].map(Path::new);
        let mut system = self.helper.visible.iter().map(PathBuf::as_path).chain(kernel);
        let spelt = match (path.strip_prefix(&folder.work), path.strip_prefix(&folder.root)) {
            (Ok(inside), _) => inside.to_owned(),
            (_, Ok(beside)) => Path::new("..").join(beside),
            _ if system.any(|system| path.starts_with(system)) => return None,
            _ if name.text.starts_with('/') => path,
            _ => name.text.as_str().into(),
        };
        Some(spelt.to_string_lossy().into_owned()).filter(|spelt| !spelt.is_empty())
    }

    fn intent(&self, operation: &Operation, path: &str) -> Option<Intent> {
        let if_absent = |intent| {
            let name = Name { folder: libc::AT_FDCWD, text: path.into() };
            let real = self.helper.place_of(&name.starting_in(&self.helper.folder.work));
            real.is_none_or(|real| !real.exists()).then_some(intent)
        };
        match operation {
            Operation::Open { flags, .. } if flags.contains(OFlags::CREATE) => {
                path.contains('/').then_some(Intent::Write)
            }
            Operation::Open { flags, .. } if flags.contains(OFlags::DIRECTORY) => None,
            Operation::Open { flags, .. } if flags.intersects(WRITING) => if_absent(Intent::Update),
            Operation::Open { .. } => if_absent(Intent::Read),
            Operation::Stat { .. } | Operation::Access => if_absent(Intent::Inspect),
            Operation::Enter => if_absent(Intent::Enter),
            _ => None,
        }
    }
}

/// Does the call on `file` in the folder `work`, on the program's behalf.
fn serve(
    paused: &Paused,
    operation: &Operation,
    work: &OwnedFd,
    file: &str,
) -> io::Result<Option<i64>> {
    // The program may have put a link or a pipe in the file's place.
    let safely = OFlags::NOFOLLOW | OFlags::NONBLOCK;
    let open = |flags| rustix::fs::openat(work, file, flags | safely, Mode::from_raw_mode(0o644));
    Ok(Some(match *operation {
        Operation::Open { flags, .. } => {
            let create = if flags.intersects(WRITING) { OFlags::CREATE } else { OFlags::empty() };
            let kept = OFlags::ACCMODE | OFlags::TRUNC | OFlags::APPEND;
            paused.give(&open(flags & kept | create)?, flags.bits())?
        }
        Operation::Stat { buffer, is_statx, .. } => {
            paused.describe(&open(OFlags::PATH)?, buffer, is_statx)?
        }
        Operation::Access => open(OFlags::PATH).map(|_| 0)?,
        Operation::Enter => 0,
        _ => return Ok(None),
    }))
}
