//! Remembers results in content-addressed files.
//!
//! An entry is named by a hash of all that went into it, and checked when read. So nothing is
//! ever invalidated, a killed judge loses nothing, and judges can share a store.

mod atomic;
mod journal;
pub mod migrate;
mod revision;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

pub use atomic::replace_file;
pub use journal::Journal;
pub use revision::Revision;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::model::Fault;

const ENTRIES: &str = "entries";
const SHARED_FOLDER: &str = "shared";
const LOGS: &str = "logs";

pub struct Store {
    root: PathBuf,
    /// Set for a store that remembers nothing, whose shared_folder lasts as long as it does.
    temporary: Option<TempDir>,
    failure: OnceLock<Fault>,
}

/// A short name for any value.
pub fn digest(value: &impl Serialize) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    postcard::to_io(value, &mut hasher).expect("keys are plain data, and hashing cannot fail");
    hasher.finalize()
}

impl Store {
    pub fn open(root: &Path) -> Result<Self, Fault> {
        let opened = Self::prepare(root).and_then(|root| {
            // Keeps an exam's repository clean without asking anything of its owner.
            if !root.join(".gitignore").exists() && fs::read_dir(&root)?.count() == 1 {
                fs::write(root.join(".gitignore"), "*\n")?;
            }
            Ok(Self { root, temporary: None, failure: OnceLock::new() })
        });
        opened.map_err(Fault::during(format!("opening the cache {}", root.display())))
    }

    pub fn forgetful() -> Result<Self, Fault> {
        let made = TempDir::with_prefix("judge-").and_then(|folder| {
            let root = Self::prepare(folder.path())?;
            Ok(Self { root, temporary: Some(folder), failure: OnceLock::new() })
        });
        made.map_err(Fault::during("making a temporary folder"))
    }

    fn prepare(root: &Path) -> io::Result<PathBuf> {
        fs::create_dir_all(root.join(SHARED_FOLDER))?;
        root.canonicalize()
    }

    /// Removes what stores keep under `root`, and nothing else that may be there.
    pub fn empty(root: &Path) -> io::Result<()> {
        let parts = [ENTRIES, SHARED_FOLDER, LOGS].map(|part| root.join(part));
        parts.iter().filter(|part| part.exists()).try_for_each(fs::remove_dir_all)
    }

    /// The folder to remove if the judge is stopped before this store can.
    pub fn temporary_folder(&self) -> Option<&Path> {
        self.temporary.as_ref().map(TempDir::path)
    }

    /// A folder for large files that are used in place, such as precompiled headers.
    pub fn shared_folder(&self) -> PathBuf {
        self.root.join(SHARED_FOLDER)
    }

    /// A new folder that every machine which shares the store can see.
    pub fn log_folder(&self) -> Result<TempDir, Fault> {
        let logs = self.root.join(LOGS);
        let made = fs::create_dir_all(&logs).and_then(|()| TempDir::with_prefix_in("job-", &logs));
        made.map_err(self.write_failure())
    }

    /// The place for the entries about `subject`. It only groups them: a key must be whole by itself.
    pub fn journal(&self, subject: &impl Serialize) -> Journal {
        let name = digest(subject).to_hex();
        Journal::at(self.root.join(ENTRIES).join(&name[..2]).join(&name[2..]))
    }

    /// The value stored under `key`, or else the one that `compute` gives. Faults are not stored,
    /// and nor is a value that may change although its key does not.
    pub fn remember<T: Serialize + DeserializeOwned>(
        &self,
        journal: &Journal,
        key: &impl Serialize,
        is_lasting: impl FnOnce(&T) -> bool,
        compute: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.temporary.is_some() {
            return compute();
        }
        let name = digest(&(env!("CARGO_PKG_VERSION"), key));
        if let Some(value) = journal.read(name).and_then(|bytes| postcard::from_bytes(&bytes).ok())
        {
            return Ok(value);
        }
        self.check()?;
        let value = compute()?;
        if !is_lasting(&value) {
            return Ok(value);
        }
        let bytes = postcard::to_stdvec(&value).map_err(io::Error::other);
        if let Err(error) = bytes.and_then(|bytes| journal.append(name, &bytes)) {
            self.failure.get_or_init(|| self.write_failure()(error));
        }
        Ok(value)
    }

    /// Fails once an entry could not be written, as on a full disk.
    pub fn check(&self) -> Result<(), Fault> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    fn write_failure(&self) -> impl FnOnce(io::Error) -> Fault {
        Fault::during(format!("cannot write to the cache {}", self.root.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remembers_lasting_values_but_not_faults() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let remember =
            |key, value| store.remember(&store.journal(&"subject"), &key, |&n| n > 0, || value);
        assert!(remember("key", Err(Fault::Machine("no".into()))).is_err());
        assert_eq!(remember("key", Ok(0)), Ok(0));
        assert_eq!(remember("key", Ok(1u8)), Ok(1));
        assert_eq!(remember("other", Ok(2)), Ok(2));
        assert_eq!(remember("key", Ok(3)), Ok(1));
    }
}
