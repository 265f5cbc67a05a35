//! Compiles rules into a seccomp filter and installs it.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{BPF_JEQ, BPF_JGE, BPF_JSET, c_long, c_ulong, sock_filter};

use super::checked;

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;

/// Numbers from here up are the x32 ABI's, which would slip past every rule.
const X32: u32 = 0x4000_0000;

pub struct Rule {
    pub call: c_long,
    pub when: When,
    pub action: Action,
}

/// A test of the low 32 bits of an argument, given by its position.
#[derive(Clone)]
pub enum When {
    Always,
    AnyBit(u32, u32),
    /// The argument, under a mask, has this value.
    Masked(u32, u32, u32),
    NoneOf(u32, Vec<u32>),
}

#[derive(Clone, Copy)]
pub enum Action {
    /// Does nothing and returns this errno; 0 feigns success.
    Return(i32),
    /// Waits for the helper's word.
    Notify,
}

pub fn install(rules: &[Rule]) -> io::Result<()> {
    load(rules, 0).map(drop)
}

/// Returns where the calls with [`Action::Notify`] arrive.
pub fn install_with_listener(rules: &[Rule]) -> io::Result<OwnedFd> {
    let listener = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    // From Linux 5.19, a signal need not interrupt a call that the helper is answering.
    let steady = listener | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    let fd = load(rules, steady).or_else(|_| load(rules, listener))?;
    // SAFETY: with that flag the kernel returns a new descriptor.
    Ok(unsafe { OwnedFd::from_raw_fd(fd as i32) })
}

fn load(rules: &[Rule], flags: c_ulong) -> io::Result<c_long> {
    let mut code = compile(rules);
    let program = libc::sock_fprog { len: code.len() as u16, filter: code.as_mut_ptr() };
    // Without this flag older kernels turn on a mitigation that slows the program down.
    let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: `program` points into `code`, which outlives the call.
    checked(unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
    })
}

fn compile(rules: &[Rule]) -> Vec<sock_filter> {
    let no_such_call = verdict(libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32);
    let mut code = vec![
        read(4),
        jump(BPF_JEQ, ARCHITECTURE, 1, 0),
        verdict(libc::SECCOMP_RET_KILL_PROCESS),
        read(0),
        jump(BPF_JGE, X32, 0, 1),
        no_such_call,
    ];
    for rule in rules {
        let mut body = test(&rule.when);
        let reads_argument = !body.is_empty();
        body.push(verdict(match rule.action {
            Action::Return(errno) => libc::SECCOMP_RET_ERRNO | errno as u32,
            Action::Notify => libc::SECCOMP_RET_USER_NOTIF,
        }));
        if reads_argument {
            body.push(read(0));
        }
        code.push(jump(BPF_JEQ, rule.call as u32, 0, body.len()));
        code.extend(body);
    }
    code.push(verdict(libc::SECCOMP_RET_ALLOW));
    code
}

/// Falls through when the test holds, and otherwise skips one instruction more.
fn test(when: &When) -> Vec<sock_filter> {
    let argument = |position: u32| read(16 + 8 * position);
    match *when {
        When::Always => vec![],
        When::AnyBit(position, bits) => vec![argument(position), jump(BPF_JSET, bits, 0, 1)],
        When::Masked(position, mask, value) => {
            let and = statement(libc::BPF_ALU | libc::BPF_AND, mask);
            vec![argument(position), and, jump(BPF_JEQ, value, 0, 1)]
        }
        When::NoneOf(position, ref values) => {
            let escapes = values.iter().zip((1..=values.len()).rev());
            let escapes = escapes.map(|(&value, left)| jump(BPF_JEQ, value, left, 0));
            std::iter::once(argument(position)).chain(escapes).collect()
        }
    }
}

/// Loads a word of `seccomp_data`.
fn read(offset: u32) -> sock_filter {
    statement(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset)
}

fn verdict(action: u32) -> sock_filter {
    statement(libc::BPF_RET, action)
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn jump(comparison: u32, k: u32, if_so: usize, if_not: usize) -> sock_filter {
    sock_filter { jt: if_so as u8, jf: if_not as u8, ..statement(libc::BPF_JMP | comparison, k) }
}
