//! Which system calls programs are denied, and why.

use libc::*;

use super::filter::{Action, Rule, When};
use crate::sandbox::Mode;

// Newer than the libc crate's lists, and the same on every architecture.
pub const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

/// The calls that send a signal to their first argument.
pub const SIGNALS: &[c_long] =
    &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];

fn deny(errno: i32, when: When, calls: &[c_long]) -> Vec<Rule> {
    let rule = |&call| Rule { call, when: when.clone(), action: Action::Return(errno) };
    calls.iter().map(rule).collect()
}

pub fn never(errno: i32, calls: &[c_long]) -> Vec<Rule> {
    deny(errno, When::Always, calls)
}

fn request(call: c_long, code: u32) -> Vec<Rule> {
    deny(EPERM, When::Masked(1, u32::MAX, code), &[call])
}

fn all<const N: usize>(rules: [Vec<Rule>; N]) -> Vec<Rule> {
    rules.into_iter().flatten().collect()
}

/// What the helper can do without, and so passes on to every program.
pub fn for_helper(mode: Mode) -> Vec<Rule> {
    let mut rules = always();
    rules.retain(|rule| mode == Mode::Full || rule.call != SYS_openat2);
    rules
}

/// The rules of both modes.
fn always() -> Vec<Rule> {
    all([
        // No network. One end of a datagram pair could still be aimed at a named socket.
        never(EACCES, &[SYS_socket]),
        deny(EACCES, When::AnyBit(1, SOCK_DGRAM as u32), &[SYS_socketpair]),
        // These hide their arguments from a filter. Libraries fall back on older calls.
        never(ENOSYS, &[SYS_io_uring_setup, SYS_clone3, SYS_openat2]),
        // A new user namespace would bring capabilities back.
        deny(EPERM, When::AnyBit(0, CLONE_NEWUSER as u32), &[SYS_clone, SYS_unshare]),
        // Much kernel to attack, and no use in an exam.
        never(EPERM, &[SYS_ptrace, SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog]),
        // Makes the kernel load a driver for a terminal.
        request(SYS_ioctl, TIOCSETD as u32),
        // State that would outlive the run, or memory that no process is charged for.
        never(ENOSYS, &[SYS_keyctl, SYS_add_key, SYS_request_key, SYS_memfd_create]),
        never(ENOSYS, &[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_mq_open, SYS_mq_unlink]),
        never(ENOSYS, &[SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl]),
        never(ENOSYS, &[SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl]),
        never(ENOTSUP, &[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SETXATTRAT]),
        // Takes up disk without changing a file's size. The C library writes zeros instead.
        never(ENOTSUP, &[SYS_fallocate]),
        // These reach any process of the same user, such as the helper, which runs the next
        // student's program. Slowing oneself down would also pass for a busy machine.
        deny(EPERM, When::NoneOf(0, vec![0]), &[SYS_prlimit64]),
        // They feign success, as Mono complains of a refusal on standard output.
        never(0, &[SYS_setpriority, SYS_ioprio_set, SYS_sched_setaffinity]),
        never(0, &[SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr]),
    ])
}

/// What namespaces would have made harmless, and Landlock does not cover.
pub fn without_namespaces(helper: i32) -> Vec<Rule> {
    let truncating =
        |position| When::Masked(position, (O_TRUNC | O_ACCMODE) as u32, O_TRUNC as u32);
    all([
        never(ENOSYS, &[SYS_openat2]),
        // A signal to that group would reach the helper.
        request(SYS_setpgid, helper as u32),
        // Changes to the metadata of any file that the user owns. Linkers expect them to succeed.
        never(0, &[SYS_fchown, SYS_fchownat]),
        #[cfg(target_arch = "x86_64")]
        never(0, &[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]),
        never(ENOTSUP, &[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr, REMOVEXATTRAT]),
        never(EPERM, &[FILE_SETATTR]),
        request(SYS_ioctl, FS_IOC_SETFLAGS as u32),
        // Landlock lets files be emptied before Linux 6.2.
        deny(EPERM, truncating(2), &[SYS_openat]),
        #[cfg(target_arch = "x86_64")]
        deny(EPERM, truncating(1), &[SYS_open]),
        never(EPERM, &[SYS_fanotify_init]),
    ])
}

/// What the fallback refuses outright where the helper cannot look at each call.
pub fn without_listener(pid: i32, scopes_signals: bool) -> Vec<Rule> {
    let others = When::NoneOf(0, vec![0, pid as u32, -pid as u32]);
    all([
        // The process group is what gets killed, so nobody may leave it.
        never(EPERM, &[SYS_setsid, SYS_setpgid]),
        never(0, &[SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_utimensat]),
        #[cfg(target_arch = "x86_64")]
        never(0, &[SYS_chmod]),
        // Watching a folder would list its names.
        never(EPERM, &[SYS_truncate, SYS_inotify_add_watch]),
        deny(EPERM, others, if scopes_signals { &[] } else { SIGNALS }),
    ])
}

/// For kernels whose Landlock cannot scope signals: the ways to send one that name no process.
pub fn no_indirect_signals() -> Vec<Rule> {
    const F_SETOWN_EX: u32 = 15;
    const FIOSETOWN: u32 = 0x8901;
    const SIOCSPGRP: u32 = 0x8902;
    all([
        never(EPERM, &[SYS_pidfd_send_signal]),
        // The owner of a file is sent SIGIO.
        request(SYS_fcntl, F_SETOWN as u32),
        request(SYS_fcntl, F_SETOWN_EX),
        request(SYS_ioctl, FIOSETOWN),
        request(SYS_ioctl, SIOCSPGRP),
    ])
}
