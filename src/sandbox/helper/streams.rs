//! A program's standard input, output and error.

use std::io;
use std::mem::take;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Instant;

use rustix::buffer::spare_capacity;
use rustix::fs::{OFlags, SeekFrom, fcntl_setfl};
use rustix::io::Errno;

use super::typist::Typist;
use crate::model::{Size, Wait};
use crate::sandbox::Job;

/// How much is kept from each end of a stream that is only shown, never judged.
const EXCERPT: usize = 16 << 10;

pub struct Streams {
    stdin: OwnedFd,
    /// Another job's standard input, in a conversation.
    partner: Option<OwnedFd>,
    typist: Option<Typist>,
    stdout: Capture,
    stderr: Capture,
    limit: Size,
}

pub struct Printed {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub waits: Vec<Wait>,
}

struct Capture {
    reader: OwnedFd,
    /// Kept open here too, so that the program's exit wakes the helper only once.
    writer: OwnedFd,
    bytes: Vec<u8>,
}

impl Streams {
    pub fn new(job: &Job, stdin: std::fs::File, pipes: Vec<OwnedFd>) -> io::Result<Self> {
        let (stdin, partner, typist, stdout) = match <[OwnedFd; 2]>::try_from(pipes) {
            Ok([terminal, keyboard]) if job.at_terminal => {
                let (reader, writer) = (keyboard.try_clone()?, terminal.try_clone()?);
                let typist = Typist::new(terminal.try_clone()?, keyboard, job.stdin.bytes.clone());
                (terminal, None, Some(typist), Capture { reader, writer, bytes: Vec::new() })
            }
            Ok([from_partner, to_partner]) => {
                (from_partner, Some(to_partner), None, Capture::new()?)
            }
            Err(_) => (stdin.into(), None, None, Capture::new()?),
        };
        Ok(Self {
            stdin,
            partner,
            typist,
            stdout,
            stderr: Capture::new()?,
            limit: job.limits.output,
        })
    }

    /// Makes the same streams ready for a resident's next job.
    pub fn renew(&mut self, job: &Job) -> io::Result<()> {
        self.limit = job.limits.output;
        match &mut self.typist {
            Some(typist) => typist.start_again(job.stdin.bytes.clone()),
            None => Ok(rustix::fs::seek(&self.stdin, SeekFrom::Start(0)).map(drop)?),
        }
    }

    /// When to call [`Self::type_if_awaited`] next, if the job is at a terminal.
    pub fn next_look(&self) -> Option<Instant> {
        self.typist.as_ref().map(Typist::next_look)
    }

    /// `threads` lists the folders in `/proc` of the program's threads.
    pub fn type_if_awaited(&mut self, threads: impl FnOnce() -> Vec<String>) -> io::Result<()> {
        if let Some(typist) = &mut self.typist
            && typist.is_awaited(&threads())
        {
            self.stdout.drain(self.limit)?;
            typist.type_line(&mut self.stdout.bytes)?;
        }
        Ok(())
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

    /// A stopped program's output is never judged.
    pub fn finish(&mut self, stopped: bool) -> Printed {
        let (mut stdout, mut stderr) = (take(&mut self.stdout.bytes), take(&mut self.stderr.bytes));
        let waits = self.typist.as_mut().map_or(vec![], |typist| typist.finish(&mut stdout));
        if stopped {
            stdout.truncate(EXCERPT);
        }
        if stderr.len() > 2 * EXCERPT {
            stderr.splice(EXCERPT..stderr.len() - EXCERPT, "\n…\n".bytes());
        }
        Printed { stdout, stderr, waits }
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
                Ok(0) | Err(Errno::AGAIN | Errno::IO) => return Ok(true),
                Ok(_) | Err(Errno::INTR) => {}
                Err(errno) => return Err(errno.into()),
            }
        }
        Ok(false)
    }
}
