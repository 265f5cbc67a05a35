//! One paused call: its arguments, its process's memory, and the ways to answer it.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};

use libc::{c_long, seccomp_notif};

use crate::sandbox::helper::checked;

pub enum Answer {
    /// The kernel makes the call.
    Proceed,
    /// The helper has made it.
    Return(io::Result<i64>),
    /// The job needs other care than it was started with.
    StartAgain,
    /// The fallback cannot do what the full mode would have.
    Impossible(&'static str),
}

pub struct Paused<'a> {
    listener: BorrowedFd<'a>,
    notice: seccomp_notif,
}

/// Has the program and the helper take turns on one processor, where the kernel can (Linux 6.6).
pub fn hand_over_quickly(listener: BorrowedFd) {
    const SET_FLAGS: u32 = 0x4008_2104;
    // SAFETY: the request takes a number.
    unsafe { libc::ioctl(listener.as_raw_fd(), SET_FLAGS as _, 1usize) };
}

impl<'a> Paused<'a> {
    pub fn receive(listener: BorrowedFd<'a>) -> Option<Self> {
        // SAFETY: the notice is plain numbers, and the request is the one that fills it.
        let (received, notice) = unsafe {
            let mut notice: seccomp_notif = std::mem::zeroed();
            (libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice), notice)
        };
        (received != -1).then_some(Self { listener, notice })
    }

    pub fn number(&self) -> c_long {
        self.notice.data.nr.into()
    }

    pub fn arguments(&self) -> [u64; 6] {
        self.notice.data.args
    }

    pub fn thread(&self) -> i32 {
        self.notice.pid as i32
    }

    /// `None` lets the call through.
    pub fn reply(&self, result: Option<io::Result<i64>>) {
        let (val, error, flags) = match result {
            None => (0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Some(Ok(value)) => (value, 0, 0),
            Some(Err(error)) => (0, -error.raw_os_error().unwrap_or(libc::EIO), 0),
        };
        let response = libc::seccomp_notif_resp { id: self.notice.id, val, error, flags };
        // SAFETY: the request takes a pointer to a response.
        unsafe {
            libc::ioctl(self.listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &response)
        };
    }

    /// Gives the process a file that it asked for with `flags`, and returns its number there.
    pub fn give(&self, file: &OwnedFd, flags: u32) -> io::Result<i64> {
        let gift = libc::seccomp_notif_addfd {
            id: self.notice.id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: flags & libc::O_CLOEXEC as u32,
        };
        // SAFETY: the request takes a pointer to such a structure.
        let fd = unsafe {
            libc::ioctl(self.listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_ADDFD, &gift)
        };
        checked(fd).map(i64::from)
    }

    /// Fills the process's `stat`, or its `statx`, with the facts of `file`.
    pub fn describe(&self, file: &OwnedFd, buffer: u64, is_statx: bool) -> io::Result<i64> {
        let mut facts = [0u8; 256];
        let (fd, name, into) = (file.as_raw_fd(), c"".as_ptr(), facts.as_mut_ptr());
        let (itself, wanted) = (libc::AT_EMPTY_PATH, libc::STATX_BASIC_STATS);
        // SAFETY: `name` is a C string, and `facts` has room for either structure.
        checked(unsafe {
            match is_statx {
                true => libc::syscall(libc::SYS_statx, fd, name, itself, wanted, into),
                false => libc::syscall(libc::SYS_newfstatat, fd, name, into, itself),
            }
        })?;
        let size = if is_statx { facts.len() } else { size_of::<libc::stat>() };
        self.write(&mut facts[..size], buffer).map(|_| 0)
    }

    pub fn text(&self, address: u64) -> Option<String> {
        let mut bytes = [0u8; libc::PATH_MAX as usize];
        let read = self.read(&mut bytes, address).ok()?;
        let length = bytes[..read].iter().position(|&byte| byte == 0)?;
        Some(String::from_utf8_lossy(&bytes[..length]).into_owned())
    }

    pub fn read(&self, into: &mut [u8], address: u64) -> io::Result<usize> {
        self.copy(libc::process_vm_readv, into, address)
    }

    pub fn write(&self, from: &mut [u8], address: u64) -> io::Result<usize> {
        self.copy(libc::process_vm_writev, from, address)
    }

    fn copy(&self, transfer: Transfer, local: &mut [u8], remote: u64) -> io::Result<usize> {
        let remote = libc::iovec { iov_base: remote as *mut _, iov_len: local.len() };
        let local = libc::iovec { iov_base: local.as_mut_ptr().cast(), iov_len: local.len() };
        // SAFETY: the local range is a live slice, and the kernel checks the remote one.
        let moved = unsafe { transfer(self.thread(), &local, 1, &remote, 1, 0) };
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
