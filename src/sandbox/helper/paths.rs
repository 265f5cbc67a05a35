//! Sees the paths that a program names, in any language, and serves those that are aliases.
//!
//! The kernel pauses each such call and asks the helper. Nothing here protects anything: a call
//! that is let through still meets the sandbox.

use std::ffi::CString;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Component, Path, PathBuf};

use libc::{c_long, seccomp_notif};
use rustix::fs::{Mode, OFlags};

use super::filter::{Action, Rule, When};
use super::{Helper, checked};
use crate::sandbox::{Intent, Job, PathAttempt};

const MOST_ATTEMPTS: usize = 256;

/// What a call does with its path.
#[derive(Clone, Copy)]
enum Kind {
    Open,
    Stat,
    Statx,
    Access,
    Chdir,
}

/// Each call, the position of its path (after a directory's descriptor, if 1), and what it does.
const CALLS: &[(c_long, usize, Kind)] = &[
    (libc::SYS_openat, 1, Kind::Open),
    (libc::SYS_newfstatat, 1, Kind::Stat),
    (libc::SYS_statx, 1, Kind::Statx),
    (libc::SYS_faccessat, 1, Kind::Access),
    (libc::SYS_faccessat2, 1, Kind::Access),
    (libc::SYS_chdir, 0, Kind::Chdir),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 0, Kind::Open),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_stat, 0, Kind::Stat),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_lstat, 0, Kind::Stat),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_access, 0, Kind::Access),
];

pub fn rules() -> Vec<Rule> {
    CALLS
        .iter()
        .map(|&(call, ..)| Rule { call, when: When::Always, action: Action::Notify })
        .collect()
}

pub struct Paths<'a> {
    helper: &'a Helper<'a>,
    job: &'a Job,
    /// Held open, so that a program cannot swap its folder for a link to another.
    work: Option<OwnedFd>,
    attempts: Vec<PathAttempt>,
}

/// A paused call.
struct Call<'a> {
    listener: BorrowedFd<'a>,
    notice: seccomp_notif,
    kind: Kind,
    /// The arguments after the path.
    rest: &'a [u64],
}

impl<'a> Paths<'a> {
    pub fn new(helper: &'a Helper, job: &'a Job) -> io::Result<Self> {
        let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        let open = || rustix::fs::open(&helper.folder.work, flags, Mode::empty());
        let work = (!job.aliases.is_empty()).then(open).transpose()?;
        Ok(Self { helper, job, work, attempts: Vec::new() })
    }

    pub fn into_attempts(self) -> Vec<PathAttempt> {
        self.attempts
    }

    /// Answers one paused call. Errors mean that its process has gone, and need no answer.
    pub fn answer(&mut self, listener: BorrowedFd) {
        // SAFETY: the notice is plain numbers, and the request is the one that fills it.
        let (received, notice) = unsafe {
            let mut notice: seccomp_notif = std::mem::zeroed();
            (libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice), notice)
        };
        if received == -1 {
            return;
        }
        let (val, error, flags) = match self.intercept(listener, notice) {
            None => (0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Some(Ok(value)) => (value, 0, 0),
            Some(Err(error)) => (0, -error.raw_os_error().unwrap_or(libc::EIO), 0),
        };
        let response = libc::seccomp_notif_resp { id: notice.id, val, error, flags };
        // SAFETY: the request takes a pointer to a response.
        unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &response) };
    }

    /// The call's result if its path is an alias; `None` to let it through.
    fn intercept(
        &mut self,
        listener: BorrowedFd,
        notice: seccomp_notif,
    ) -> Option<io::Result<i64>> {
        let arguments = notice.data.args;
        let &(_, at, kind) = CALLS.iter().find(|call| call.0 == c_long::from(notice.data.nr))?;
        let call = Call { listener, notice, kind, rest: &arguments[at + 1..] };
        let named = call.read_path(arguments[at])?;
        if at == 1 && arguments[0] as i32 != libc::AT_FDCWD && !named.starts_with('/') {
            return None;
        }
        let path = self.spell(&named)?;
        if let Some(alias) = self.job.aliases.iter().find(|alias| alias.path == path) {
            return Some(call.serve(self.work.as_ref()?, &alias.file));
        }
        if self.job.observe && self.attempts.len() < MOST_ATTEMPTS {
            let attempt = PathAttempt { intent: self.intent(&call, &path)?, path };
            if !self.attempts.contains(&attempt) {
                self.attempts.push(attempt);
            }
        }
        None
    }

    /// One spelling for each path, the same in every helper. `None` for the system's own.
    fn spell(&self, named: &str) -> Option<String> {
        let folder = &self.helper.folder;
        let mut path = PathBuf::new();
        for part in folder.work.join(named).components() {
            match part {
                Component::ParentDir => drop(path.pop()),
                part => path.push(part),
            }
        }
        let kernel = ["/proc", "/sys", "/dev", "/etc"].map(Path::new);
        let mut system = self.helper.visible.iter().map(PathBuf::as_path).chain(kernel);
        let spelt = match (path.strip_prefix(&folder.work), path.strip_prefix(&folder.root)) {
            (Ok(inside), _) => inside.to_owned(),
            (_, Ok(beside)) => Path::new("..").join(beside),
            _ if system.any(|system| path.starts_with(system)) => return None,
            _ if named.starts_with('/') => path,
            _ => named.into(),
        };
        Some(spelt.to_string_lossy().into_owned()).filter(|spelt| !spelt.is_empty())
    }

    fn intent(&self, call: &Call, path: &str) -> Option<Intent> {
        let if_absent = |intent| (!self.helper.folder.work.join(path).exists()).then_some(intent);
        match call.kind {
            Kind::Open if call.flags().contains(OFlags::CREATE) => {
                path.contains('/').then_some(Intent::Write)
            }
            Kind::Open if call.flags().contains(OFlags::DIRECTORY) => None,
            Kind::Open if call.writes() => if_absent(Intent::Update),
            Kind::Open => if_absent(Intent::Read),
            Kind::Stat | Kind::Statx | Kind::Access => if_absent(Intent::Inspect),
            Kind::Chdir => if_absent(Intent::Enter),
        }
    }
}

impl Call<'_> {
    fn flags(&self) -> OFlags {
        OFlags::from_bits_retain(self.rest[0] as u32)
    }

    fn writes(&self) -> bool {
        self.flags().intersects(OFlags::WRONLY | OFlags::RDWR)
    }

    /// Does the call on `file` in the folder `work`, on the program's behalf.
    fn serve(&self, work: &OwnedFd, file: &str) -> io::Result<i64> {
        let (folder, name, no_links) =
            (work.as_raw_fd(), CString::new(file)?, libc::AT_SYMLINK_NOFOLLOW);
        let mut facts = [0u8; 256];
        let (name, buffer) = (name.as_ptr(), facts.as_mut_ptr());
        // SAFETY: `name` is a C string, and `facts` has room for either structure.
        let (found, size, address) = unsafe {
            match self.kind {
                Kind::Open => return self.open(work, file),
                Kind::Chdir => return Ok(0),
                Kind::Statx => {
                    let wanted = libc::STATX_BASIC_STATS;
                    let found =
                        libc::syscall(libc::SYS_statx, folder, name, no_links, wanted, buffer);
                    (found, size_of_val(&facts), self.rest[2])
                }
                Kind::Stat | Kind::Access => {
                    let found = libc::syscall(libc::SYS_newfstatat, folder, name, buffer, no_links);
                    (found, size_of::<libc::stat>(), self.rest[0])
                }
            }
        };
        checked(found)?;
        if !matches!(self.kind, Kind::Access) {
            self.copy(libc::process_vm_writev, &mut facts[..size], address)?;
        }
        Ok(0)
    }

    fn open(&self, work: &OwnedFd, file: &str) -> io::Result<i64> {
        let create = if self.writes() { OFlags::CREATE } else { OFlags::empty() };
        let kept = OFlags::ACCMODE | OFlags::TRUNC | OFlags::APPEND;
        // The program may have put a link or a pipe in the file's place.
        let flags = self.flags() & kept | create | OFlags::NOFOLLOW | OFlags::NONBLOCK;
        let opened = rustix::fs::openat(work, file, flags, Mode::from_raw_mode(0o644))?;
        let srcfd = opened.as_raw_fd() as u32;
        let gift = libc::seccomp_notif_addfd {
            id: self.notice.id,
            flags: 0,
            srcfd,
            newfd: 0,
            newfd_flags: 0,
        };
        // SAFETY: the request takes a pointer to such a structure.
        let fd = unsafe {
            libc::ioctl(self.listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_ADDFD, &gift)
        };
        checked(fd).map(i64::from)
    }

    fn read_path(&self, address: u64) -> Option<String> {
        let mut bytes = [0u8; 1024];
        let read = self.copy(libc::process_vm_readv, &mut bytes, address).ok()?;
        let length =
            bytes[..read].iter().position(|&byte| byte == 0).filter(|&length| length > 0)?;
        Some(String::from_utf8_lossy(&bytes[..length]).into_owned())
    }

    /// Moves bytes between `local` and the program's memory at `remote`.
    fn copy(&self, transfer: Transfer, local: &mut [u8], remote: u64) -> io::Result<usize> {
        let remote = libc::iovec { iov_base: remote as *mut _, iov_len: local.len() };
        let local = libc::iovec { iov_base: local.as_mut_ptr().cast(), iov_len: local.len() };
        // SAFETY: the local range is a live slice, and the kernel checks the remote one.
        let moved = unsafe { transfer(self.notice.pid as i32, &local, 1, &remote, 1, 0) };
        checked(moved as i64).map(|moved| moved as usize)
    }
}

type Transfer = unsafe extern "C" fn(
    libc::pid_t,
    *const libc::iovec,
    libc::c_ulong,
    *const libc::iovec,
    libc::c_ulong,
    libc::c_ulong,
) -> isize;
