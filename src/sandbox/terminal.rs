//! Opens a pseudo-terminal for one job. The judge does this, as a helper cannot see `/dev/ptmx`.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use rustix::fs::{Mode, OFlags};

use super::helper::{NOBODY, checked};

/// The most bytes that a terminal takes on one line, and the most lines that are worth typing.
const LONGEST_LINE: usize = 4000;
const MOST_LINES: usize = 5000;

pub fn can_be_typed(input: &str) -> bool {
    input.lines().count() <= MOST_LINES && input.lines().all(|line| line.len() < LONGEST_LINE)
}

/// The program's end of a new terminal, then the keyboard's. It hands over whole lines, and
/// neither echoes nor translates anything.
pub fn open() -> io::Result<Vec<OwnedFd>> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let keyboard = rustix::fs::open("/dev/ptmx", flags | OFlags::NONBLOCK, Mode::empty())?;
    // SAFETY: each call gets an open descriptor, and the peer's descriptor is new.
    let program = unsafe {
        checked(libc::unlockpt(keyboard.as_raw_fd()))?;
        let peer = checked(libc::ioctl(keyboard.as_raw_fd(), libc::TIOCGPTPEER, flags.bits()))?;
        OwnedFd::from_raw_fd(peer)
    };
    reset(program.as_fd())?;
    // Under root, programs run as another user, who must be able to open `/dev/stdin`.
    let _ = std::os::unix::fs::fchown(&program, Some(NOBODY), None);
    Ok(vec![program, keyboard])
}

/// Gives the program's end those settings, and drops what it has not read.
pub fn reset(terminal: BorrowedFd) -> io::Result<()> {
    // SAFETY: the descriptor is open, and the settings are plain numbers.
    unsafe {
        let mut settings: libc::termios = std::mem::zeroed();
        checked(libc::tcgetattr(terminal.as_raw_fd(), &mut settings))?;
        (settings.c_iflag, settings.c_oflag, settings.c_lflag) = (0, 0, libc::ICANON);
        checked(libc::tcsetattr(terminal.as_raw_fd(), libc::TCSANOW, &settings))?;
        checked(libc::tcflush(terminal.as_raw_fd(), libc::TCIFLUSH)).map(drop)
    }
}
