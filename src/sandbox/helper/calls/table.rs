//! Which calls are paused, and what their arguments mean.

use std::path::{Component, Path, PathBuf};

use libc::*;
use rustix::fs::OFlags;

use super::paused::Paused;
use crate::sandbox::helper::filter::{Action, Rule, When};
use crate::sandbox::helper::policy::{FCHMODAT2, SIGNALS, never};

pub enum Call {
    File(Name, Operation),
    /// A signal for a process or a thread or, if negative, for a group.
    Signal(i32),
    NewGroup,
    NewThreadOrProcess,
    Other,
}

/// A path as a program gave it. An empty one stands for the descriptor itself.
pub struct Name {
    /// The descriptor that a relative path starts from.
    pub folder: i32,
    pub text: String,
}

pub enum Operation {
    Open { flags: OFlags, mode: u32 },
    Stat { buffer: u64, follows: bool, is_statx: bool },
    Access,
    Enter,
    ReadLink { buffer: u64, size: usize },
    MakeFolder { mode: u32 },
    MakeSymlink,
    Remove { flags: u32 },
    Rename { from: Name, flags: u32 },
    Link { from: Name },
    SetMode(u32),
    SetTimes(u64),
    SetSize(u64),
    Watch,
}

fn pause(when: When, calls: &[c_long]) -> Vec<Rule> {
    calls.iter().map(|&call| Rule { call, when: when.clone(), action: Action::Notify }).collect()
}

/// The calls by which a program looks for a file. There are many in every run.
pub fn looks() -> Vec<Rule> {
    let by_name = |position| When::Masked(position, AT_EMPTY_PATH as u32, 0);
    let rules = [
        pause(When::Always, &[SYS_openat, SYS_faccessat, SYS_faccessat2, SYS_chdir]),
        pause(by_name(3), &[SYS_newfstatat]),
        pause(by_name(2), &[SYS_statx]),
        #[cfg(target_arch = "x86_64")]
        pause(When::Always, &[SYS_open, SYS_stat, SYS_lstat, SYS_access]),
    ];
    rules.into_iter().flatten().collect()
}

/// The few calls that show whether the fallback has something to imitate. `pid` is the program's.
pub fn changes(pid: i32) -> Vec<Rule> {
    let creating = |position| When::AnyBit(position, (O_CREAT | O_TMPFILE & !O_DIRECTORY) as u32);
    let rules = [
        pause(creating(2), &[SYS_openat]),
        pause(When::Always, &[SYS_mkdirat, SYS_symlinkat, SYS_linkat, SYS_renameat, SYS_renameat2]),
        pause(When::Always, &[SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_utimensat, SYS_truncate]),
        pause(When::Always, &[SYS_inotify_add_watch, SYS_setsid, SYS_setpgid]),
        pause(When::NoneOf(0, vec![0, pid as u32, -pid as u32]), SIGNALS),
        #[cfg(target_arch = "x86_64")]
        pause(creating(1), &[SYS_open]),
        #[cfg(target_arch = "x86_64")]
        pause(When::Always, &[SYS_creat, SYS_mkdir, SYS_symlink, SYS_link, SYS_rename, SYS_chmod]),
    ];
    rules.into_iter().flatten().collect()
}

/// What else the fallback must see once it has.
pub fn details() -> Vec<Rule> {
    let rules = [
        // Copying tools ask for these, and would be told that a file in `/tmp` is absent.
        never(ENOTSUP, &[SYS_listxattr, SYS_llistxattr, SYS_getxattr, SYS_lgetxattr]),
        pause(When::Always, &[SYS_unlinkat, SYS_readlinkat, SYS_clone]),
        #[cfg(target_arch = "x86_64")]
        pause(When::Always, &[SYS_unlink, SYS_rmdir, SYS_readlink, SYS_fork, SYS_vfork]),
    ];
    rules.into_iter().flatten().collect()
}

/// The ways in which a job could change its resident for the next, or thaw it.
pub fn meddling() -> Vec<Rule> {
    const F_SETSIG: u32 = 10;
    let rules = [
        pause(When::Always, &[SYS_process_vm_writev, SYS_pidfd_getfd, SYS_timer_create]),
        pause(When::Masked(1, u32::MAX, F_SETSIG), &[SYS_fcntl]),
        pause(When::Always, &[SYS_symlinkat]),
        #[cfg(target_arch = "x86_64")]
        pause(When::Always, &[SYS_symlink]),
    ];
    rules.into_iter().flatten().collect()
}

#[allow(non_upper_case_globals)]
pub fn decode(paused: &Paused) -> Call {
    use Operation::*;
    let (number, [a, b, c, d, e, _]) = as_newer_call(paused.number(), paused.arguments());
    let name = |folder: u64, address: u64| {
        let text = if address == 0 { None } else { paused.text(address) };
        Name { folder: folder as i32, text: text.unwrap_or_default() }
    };
    let follows = |flags: u64| flags & AT_SYMLINK_NOFOLLOW as u64 == 0;
    let here = AT_FDCWD as u64;
    let (folder, address, operation) = match number {
        SYS_openat => (a, b, Open { flags: OFlags::from_bits_retain(c as u32), mode: d as u32 }),
        SYS_newfstatat => (a, b, Stat { buffer: c, follows: follows(d), is_statx: false }),
        SYS_statx => (a, b, Stat { buffer: e, follows: follows(c), is_statx: true }),
        SYS_faccessat | SYS_faccessat2 => (a, b, Access),
        SYS_chdir => (here, a, Enter),
        SYS_readlinkat => (a, b, ReadLink { buffer: c, size: d as usize }),
        SYS_mkdirat => (a, b, MakeFolder { mode: c as u32 }),
        SYS_symlinkat => (b, c, MakeSymlink),
        SYS_unlinkat => (a, b, Remove { flags: c as u32 }),
        SYS_renameat => (c, d, Rename { from: name(a, b), flags: 0 }),
        SYS_renameat2 => (c, d, Rename { from: name(a, b), flags: e as u32 }),
        SYS_linkat => (c, d, Link { from: name(a, b) }),
        SYS_fchmod => (a, 0, SetMode(b as u32)),
        SYS_fchmodat | FCHMODAT2 => (a, b, SetMode(c as u32)),
        SYS_utimensat => (a, b, SetTimes(c)),
        SYS_truncate => (here, a, SetSize(b)),
        SYS_inotify_add_watch => (here, b, Watch),
        SYS_setsid | SYS_setpgid => return Call::NewGroup,
        SYS_clone => return Call::NewThreadOrProcess,
        _ if SIGNALS.contains(&number) => return Call::Signal(a as i32),
        _ => return Call::Other,
    };
    Call::File(name(folder, address), operation)
}

/// x86-64 also has an older form of most calls.
#[allow(non_upper_case_globals)]
fn as_newer_call(number: c_long, arguments: [u64; 6]) -> (c_long, [u64; 6]) {
    #[cfg(target_arch = "x86_64")]
    {
        let ([a, b, c, ..], here) = (arguments, AT_FDCWD as u64);
        let (number, [a, b, c, d]) = match number {
            SYS_open => (SYS_openat, [here, a, b, c]),
            SYS_creat => (SYS_openat, [here, a, (O_CREAT | O_WRONLY | O_TRUNC) as u64, b]),
            SYS_stat => (SYS_newfstatat, [here, a, b, 0]),
            SYS_lstat => (SYS_newfstatat, [here, a, b, AT_SYMLINK_NOFOLLOW as u64]),
            SYS_access => (SYS_faccessat, [here, a, b, 0]),
            SYS_readlink => (SYS_readlinkat, [here, a, b, c]),
            SYS_mkdir => (SYS_mkdirat, [here, a, b, 0]),
            SYS_symlink => (SYS_symlinkat, [a, here, b, 0]),
            SYS_unlink => (SYS_unlinkat, [here, a, 0, 0]),
            SYS_rmdir => (SYS_unlinkat, [here, a, AT_REMOVEDIR as u64, 0]),
            SYS_rename => (SYS_renameat, [here, a, here, b]),
            SYS_link => (SYS_linkat, [here, a, here, b]),
            SYS_chmod => (SYS_fchmodat, [here, a, b, 0]),
            SYS_fork | SYS_vfork => (SYS_clone, [0; 4]),
            _ => return (number, arguments),
        };
        (number, [a, b, c, d, 0, 0])
    }
    #[cfg(not(target_arch = "x86_64"))]
    (number, arguments)
}

impl Call {
    /// Whether it is [`meddling`], or may name a process's memory or open files in `/proc`.
    pub fn could_reach_other_jobs(&self) -> bool {
        match self {
            Self::Other | Self::File(_, Operation::MakeSymlink) => true,
            Self::File(name, _) => {
                name.text.split('/').any(|part| ["mem", "fd", "map_files"].contains(&part))
            }
            _ => false,
        }
    }
}

impl Name {
    /// The path, if it starts in `folder`, with no `.` or `..` in it.
    pub fn starting_in(&self, folder: &Path) -> PathBuf {
        let mut path = PathBuf::new();
        for part in folder.join(&self.text).components() {
            match part {
                Component::ParentDir => drop(path.pop()),
                part => path.push(part),
            }
        }
        path
    }
}

impl Operation {
    pub fn creates(&self) -> bool {
        match self {
            Self::Open { flags, .. } => {
                flags.contains(OFlags::CREATE) || flags.contains(OFlags::TMPFILE)
            }
            Self::MakeFolder { .. } | Self::MakeSymlink => true,
            Self::Rename { .. } | Self::Link { .. } => true,
            _ => false,
        }
    }
}
