//! A file of entries that only grows. A program's runs share one, as a file for each would make
//! millions in a large class.
//!
//! An entry is its name, its value's length, the value, and a checksum of name and value.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use blake3::Hash;

const HEADER: u64 = (blake3::OUT_LEN + size_of::<u64>()) as u64;

/// Where each name's latest value and checksum lie.
type Index = HashMap<Hash, Range<u64>>;

pub struct Journal {
    path: PathBuf,
    index: OnceLock<Mutex<Index>>,
}

impl Journal {
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, index: OnceLock::new() }
    }

    pub(super) fn read(&self, name: Hash) -> Option<Vec<u8>> {
        let place = self.index().get(&name)?.clone();
        let mut bytes = vec![0; (place.end - place.start) as usize];
        File::open(&self.path).ok()?.read_exact_at(&mut bytes, place.start).ok()?;
        let (value, stored) = bytes.split_last_chunk()?;
        (checksum(name, value) == *stored).then(|| value.to_vec())
    }

    /// Not synced: the checksum catches what a power cut leaves.
    pub(super) fn append(&self, name: Hash, value: &[u8]) -> io::Result<()> {
        let length = (value.len() + blake3::OUT_LEN) as u64;
        let checksum = checksum(name, value);
        let entry = [name.as_bytes(), &length.to_le_bytes()[..], value, checksum.as_bytes()];
        let mut index = self.index();
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::options().append(true).create(true).open(&self.path)?;
        // A network disk needs the lock to append safely. Where it has none, entries may be lost.
        let _ = file.lock();
        file.write_all(&entry.concat())?;
        let end = file.stream_position()?;
        index.insert(name, end - length..end);
        Ok(())
    }

    fn index(&self) -> MutexGuard<'_, Index> {
        let index = self.index.get_or_init(|| Mutex::new(self.scan().unwrap_or_default()));
        index.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Also cuts off a torn entry, which would hide those that are added after it.
    fn scan(&self) -> io::Result<Index> {
        let file = File::open(&self.path)?;
        let _ = file.lock_shared();
        let size = file.metadata()?.len();
        let (mut reader, mut index, mut at) = (BufReader::new(file), Index::new(), 0);
        let (mut name, mut length) = ([0; blake3::OUT_LEN], [0; size_of::<u64>()]);
        while at + HEADER <= size {
            reader.read_exact(&mut name)?;
            reader.read_exact(&mut length)?;
            let (start, length) = (at + HEADER, u64::from_le_bytes(length));
            if length > size - start {
                break;
            }
            reader.seek_relative(length as i64)?;
            at = start + length;
            index.insert(name.into(), start..at);
        }
        if at < size {
            File::options().write(true).open(&self.path)?.set_len(at)?;
        }
        Ok(index)
    }
}

fn checksum(name: Hash, value: &[u8]) -> Hash {
    blake3::keyed_hash(name.as_bytes(), value)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::model::testing::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn damage_loses_entries_until_they_are_added_again(
            values in prop::collection::vec(any::<Vec<u8>>(), 1..6),
            (cut, at, noise) in (any::<Option<Index>>(), any::<Index>(), any::<Vec<u8>>()),
        ) {
            let folder = tempfile::tempdir()?;
            let path = folder.path().join("journal");
            let open = || Journal::at(path.clone());
            let entries = || (0u8..).map(|number| blake3::hash(&[number])).zip(&values);
            entries().try_for_each(|(name, value)| open().append(name, value))?;

            let mut bytes = fs::read(&path)?;
            let at = at.index(bytes.len());
            bytes[at..].iter_mut().zip(noise).for_each(|(byte, noise)| *byte = noise);
            bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
            fs::write(&path, bytes)?;

            let damaged = open();
            for (name, value) in entries() {
                match damaged.read(name) {
                    Some(kept) => prop_assert_eq!(&kept, value),
                    None => damaged.append(name, value)?,
                }
            }
            for journal in [damaged, open()] {
                for (name, value) in entries() {
                    prop_assert_eq!(journal.read(name), Some(value.clone()));
                }
            }
        }
    }
}
