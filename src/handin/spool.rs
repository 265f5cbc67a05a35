//! Keeps a class's files on disk between the one pass over a download and each student's turn.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::archive::scratch_file;
use crate::model::{Fault, File};

#[derive(Debug)]
pub struct Spool {
    file: fs::File,
    written: Mutex<Written>,
    failure: OnceLock<Fault>,
}

#[derive(Debug, Default)]
struct Written {
    end: u64,
    /// Where each distinct content starts. A class hands in many copies of the same files.
    starts: HashMap<blake3::Hash, u64>,
}

/// A file whose contents are in the spool.
#[derive(Debug, Clone)]
pub struct Spooled {
    pub path: String,
    pub length: usize,
    start: u64,
}

impl Spool {
    pub fn new() -> Result<Self, Fault> {
        let file = scratch_file().map_err(fault)?;
        Ok(Self { file, written: Mutex::default(), failure: OnceLock::new() })
    }

    /// A failure is the machine's and no student's, so it is left for [`Self::check`].
    pub fn put(&self, path: String, bytes: &[u8]) -> Spooled {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        let Written { end, starts } = &mut *written;
        let start = *starts.entry(blake3::hash(bytes)).or_insert_with(|| {
            if let Err(error) = self.file.write_all_at(bytes, *end) {
                self.failure.get_or_init(|| fault(error));
            }
            std::mem::replace(end, *end + bytes.len() as u64)
        });
        Spooled { path, length: bytes.len(), start }
    }

    pub fn check(&self) -> Result<(), Fault> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    pub fn get(&self, spooled: &Spooled) -> Result<File, Fault> {
        let mut bytes = vec![0; spooled.length];
        self.file.read_exact_at(&mut bytes, spooled.start).map_err(fault)?;
        Ok(File::new(&*spooled.path, bytes))
    }
}

fn fault(error: io::Error) -> Fault {
    Fault::Machine(format!(
        "cannot keep the hand-ins in a temporary file ({error}); set TMPDIR to a folder with room"
    ))
}
