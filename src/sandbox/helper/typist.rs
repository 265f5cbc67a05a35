//! Types a job's input at its terminal, one line each time that the program waits for one.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::tree;
use crate::model::Wait;
use crate::sandbox::terminal;

const END_OF_INPUT: &[u8] = b"\x04";

/// How soon after a line the program is looked at again. Each look that finds it busy doubles this.
const FIRST_PAUSE: Duration = Duration::from_micros(50);

/// A program that sleeps in some other call than `read`, as an event loop does, is taken to wait
/// for input once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(2);

const SLEEPS: &[libc::c_long] = &[libc::SYS_nanosleep, libc::SYS_clock_nanosleep];

pub struct Typist {
    /// The program's end, to see whether it has taken what was typed.
    terminal: OwnedFd,
    keyboard: OwnedFd,
    input: Arc<[u8]>,
    typed: usize,
    pause: Duration,
    /// Since when every thread has slept, and their counters then.
    quiet: Option<(Instant, String)>,
    /// The line that a program with its own line editor is about to print back.
    echo: Option<Vec<u8>>,
    waits: Vec<Wait>,
}

impl Typist {
    pub fn new(terminal: OwnedFd, keyboard: OwnedFd, input: Arc<[u8]>) -> Self {
        let (typed, pause) = (0, FIRST_PAUSE);
        Self { terminal, keyboard, input, typed, pause, quiet: None, echo: None, waits: Vec::new() }
    }

    /// Forgets the last job, and what it left unread.
    pub fn start_again(&mut self, input: Arc<[u8]>) -> io::Result<()> {
        *self = Self::new(self.terminal.try_clone()?, self.keyboard.try_clone()?, input);
        terminal::reset(self.terminal.as_fd())
    }

    pub fn next_look(&self) -> Instant {
        Instant::now() + self.pause
    }

    /// Whether the program waits for input. `threads` are its threads' folders in `/proc`.
    pub fn is_awaited(&mut self, threads: &[String]) -> bool {
        self.pause = (self.pause * 2).min(QUIET);
        if is_readable(self.terminal.as_fd()) {
            return false;
        }
        let read = |thread: &String, file: &str| tree::text(&format!("{thread}/{file}"));
        let (reading, mut is_busy) = (format!("{} 0x0 ", libc::SYS_read), threads.is_empty());
        for thread in threads {
            let call = read(thread, "syscall");
            if call.starts_with(&reading) {
                return true;
            }
            let number = call.split(' ').next().and_then(|number| number.parse().ok());
            is_busy |= number.is_some_and(|number| SLEEPS.contains(&number))
                || read(thread, "stat")
                    .rsplit(") ")
                    .next()
                    .is_some_and(|s| s.starts_with(['R', 'D']));
        }
        let counters: String = threads.iter().map(|thread| read(thread, "schedstat")).collect();
        match &self.quiet {
            _ if is_busy => self.quiet = None,
            Some((since, before)) if *before == counters => return since.elapsed() >= QUIET,
            _ => self.quiet = Some((Instant::now(), counters)),
        }
        false
    }

    /// Types the next line, or the end of the input. `output` is all that was printed so far.
    pub fn type_line(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        self.remove_echo(output);
        let rest = &self.input[self.typed..];
        let line = rest.split_inclusive(|&byte| byte == b'\n').next();
        if self.waits.last().is_none_or(|wait| wait.got_line) {
            self.waits.push(Wait { printed: output.len(), got_line: line.is_some() });
        }
        self.typed += line.map_or(0, <[u8]>::len);
        let keys = match line.map(|line| line.strip_suffix(b"\n").unwrap_or(line)) {
            Some(text) => {
                self.echo = self.edits_lines_itself().then(|| text.to_vec());
                [text, b"\n"].concat()
            }
            None => END_OF_INPUT.to_vec(),
        };
        rustix::io::write(&self.keyboard, &keys)?;
        (self.pause, self.quiet) = (FIRST_PAUSE, None);
        Ok(())
    }

    pub fn finish(&mut self, output: &mut Vec<u8>) -> Vec<Wait> {
        self.remove_echo(output);
        std::mem::take(&mut self.waits)
    }

    /// A terminal's echo is no output, so neither is that of a line editor, such as Node's.
    fn remove_echo(&mut self, output: &mut Vec<u8>) {
        let Some((echo, wait)) = self.echo.take().zip(self.waits.last()) else { return };
        let printed = |ending: &[u8]| {
            let line = [&echo, ending].concat();
            output[wait.printed..].starts_with(&line).then_some(line.len())
        };
        if let Some(length) = printed(b"\r\n").or_else(|| printed(b"\n")) {
            output.drain(wait.printed..wait.printed + length);
        }
    }

    fn edits_lines_itself(&self) -> bool {
        // SAFETY: the settings are plain numbers, and the descriptor is open.
        unsafe {
            let mut settings: libc::termios = std::mem::zeroed();
            libc::tcgetattr(self.terminal.as_raw_fd(), &mut settings) == 0
                && settings.c_lflag & libc::ICANON == 0
        }
    }
}

/// Asking also makes the kernel deliver what was typed, so the answer is never behind.
fn is_readable(terminal: BorrowedFd) -> bool {
    let mut fds = [PollFd::from_borrowed_fd(terminal, PollFlags::IN)];
    poll(&mut fds, Some(&Timespec::default())).is_ok_and(|ready| ready > 0)
}
