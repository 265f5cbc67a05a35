use std::cell::Cell;
use std::io::{self, Read};

use super::Error;
use crate::model::Size;

/// The bytes and entries that may still be read, shared by an archive and those inside it.
pub struct Budget {
    max_bytes: Size,
    max_entries: u64,
    bytes: Cell<u64>,
    entries: Cell<u64>,
}

impl Budget {
    pub const fn new(max_bytes: Size, max_entries: u64) -> Self {
        Self { max_bytes, max_entries, bytes: Cell::new(0), entries: Cell::new(0) }
    }

    pub fn spend_entry(&self) -> Result<(), Error> {
        self.entries.update(|entries| entries + 1);
        self.check()
    }

    /// Fails now, as it would later, if this many more entries would pass the limit.
    pub(super) fn foresee_entries(&self, count: usize) -> Result<(), Error> {
        if self.entries.get() + count as u64 > self.max_entries {
            self.entries.update(|entries| entries + count as u64);
        }
        self.check()
    }

    pub fn spend_bytes(&self, count: usize) -> Result<(), Error> {
        self.bytes.update(|bytes| bytes + count as u64);
        self.check()
    }

    /// Fails from the moment that either limit is passed.
    pub fn check(&self) -> Result<(), Error> {
        if self.bytes.get() > self.max_bytes.0 {
            Err(Error::TooLarge(self.max_bytes))
        } else if self.entries.get() > self.max_entries {
            Err(Error::TooMany(self.max_entries))
        } else {
            Ok(())
        }
    }

    /// Charges everything that is read from `reader`.
    pub fn meter(&self, reader: impl Read) -> impl Read {
        Watched { reader, watch: |count| self.spend_bytes(count) }
    }
}

/// A reader that tells `watch` the length of each read, and fails when `watch` does.
pub(super) struct Watched<R, W> {
    pub reader: R,
    pub watch: W,
}

impl<R: Read, W: FnMut(usize) -> Result<(), Error>> Read for Watched<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        (self.watch)(count).map_err(io::Error::other)?;
        Ok(count)
    }
}

/// Reads to the end, unless that is further than `limit`.
pub fn read_up_to(reader: impl Read, limit: Size) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    reader.take(limit.0 + 1).read_to_end(&mut bytes)?;
    if Size::of(&bytes) > limit { Err(Error::TooLarge(limit)) } else { Ok(bytes) }
}
