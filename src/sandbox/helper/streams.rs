//! A program's standard input, output and error.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::buffer::spare_capacity;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;

use crate::model::Size;

/// How much is kept from each end of a stream that is only shown, never judged.
const EXCERPT: usize = 16 << 10;

pub struct Streams {
    stdin: OwnedFd,
    /// Another job's standard input, in a conversation.
    partner: Option<OwnedFd>,
    stdout: Capture,
    stderr: Capture,
    limit: Size,
}

struct Capture {
    reader: OwnedFd,
    /// Kept open here too, so that the program's exit wakes the helper only once.
    writer: OwnedFd,
    bytes: Vec<u8>,
}

impl Streams {
    pub fn new(stdin: std::fs::File, pipes: Vec<OwnedFd>, limit: Size) -> io::Result<Self> {
        let mut pipes = pipes.into_iter();
        let stdin = pipes.next().unwrap_or(stdin.into());
        let (stdout, stderr) = (Capture::new()?, Capture::new()?);
        Ok(Self { stdin, partner: pipes.next(), stdout, stderr, limit })
    }

    pub fn is_conversation(&self) -> bool {
        self.partner.is_some()
    }

    pub fn program_ends(&self) -> [BorrowedFd<'_>; 3] {
        let stdout = self.partner.as_ref().unwrap_or(&self.stdout.writer);
        [self.stdin.as_fd(), stdout.as_fd(), self.stderr.writer.as_fd()]
    }

    pub fn readers(&self) -> [BorrowedFd<'_>; 2] {
        [self.stdout.reader.as_fd(), self.stderr.reader.as_fd()]
    }

    /// Reads all that is waiting. Returns whether both streams are within the limit.
    pub fn drain(&mut self) -> io::Result<bool> {
        Ok(self.stdout.drain(self.limit)? & self.stderr.drain(self.limit)?)
    }

    /// Standard output and standard error. A stopped program's output is never judged.
    pub fn finish(self, stopped: bool) -> (Vec<u8>, Vec<u8>) {
        let (mut stdout, mut stderr) = (self.stdout.bytes, self.stderr.bytes);
        if stopped {
            stdout.truncate(EXCERPT);
        }
        if stderr.len() > 2 * EXCERPT {
            stderr.splice(EXCERPT..stderr.len() - EXCERPT, "\n…\n".bytes());
        }
        (stdout, stderr)
    }
}

impl Capture {
    fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self { reader: reader.into(), writer: writer.into(), bytes: Vec::new() })
    }

    fn drain(&mut self, limit: Size) -> io::Result<bool> {
        while Size::of(&self.bytes) <= limit {
            self.bytes.reserve(EXCERPT);
            match rustix::io::read(&self.reader, spare_capacity(&mut self.bytes)) {
                Ok(0) | Err(Errno::AGAIN) => return Ok(true),
                Ok(_) | Err(Errno::INTR) => {}
                Err(errno) => return Err(errno.into()),
            }
        }
        Ok(false)
    }
}
