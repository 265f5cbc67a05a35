//! Room on disk for what is too large to hold in memory.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;

/// A file with no name, so that nothing else can open it and nothing is left after a kill.
pub fn scratch_file() -> io::Result<fs::File> {
    if std::env::var_os("TMPDIR").is_some() {
        return tempfile::tempfile();
    }
    // Many systems keep `/tmp` in memory.
    tempfile::tempfile_in("/var/tmp").or_else(|_| tempfile::tempfile())
}

/// Reads from a position of its own, so that several can share one open file.
pub(super) struct SharedReader<'f> {
    pub file: &'f fs::File,
    pub position: u64,
}

impl Read for SharedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read_at(buffer, self.position)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for SharedReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.file.metadata()?.len().checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
