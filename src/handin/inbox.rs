//! Keeps the online judge's uploads as plain files. An upload is there whole, or not at all.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use walkdir::WalkDir;

use super::served::{DRAFTS, NAMES, Names, Stamp, folder_name};
use crate::model::{Enrolled, File, Size};
use crate::store::replace_file;

pub struct Inbox {
    folder: PathBuf,
    /// Two servers would give one number to two uploads.
    _lock: fs::File,
}

/// One upload on disk.
pub struct Stored {
    pub stamp: Stamp,
    pub folder: PathBuf,
}

impl Inbox {
    /// Gives each student a folder, so that the grading lists even those who hand in nothing.
    pub fn open(folder: &Path, students: &[Enrolled]) -> anyhow::Result<Self> {
        let failed = || format!("cannot keep uploads in {}", folder.display());
        let lock = fs::create_dir_all(folder).and_then(|()| fs::File::open(folder));
        let inbox = Self { folder: folder.to_owned(), _lock: lock.with_context(failed)? };
        // Some network disks have no locks.
        if let Err(TryLockError::WouldBlock) = inbox._lock.try_lock() {
            bail!("another `judge serve` is running for this exam. Stop that one first");
        }
        inbox.prepare(students).with_context(failed)?;
        Ok(inbox)
    }

    fn prepare(&self, students: &[Enrolled]) -> anyhow::Result<()> {
        let (drafts, path) = (self.folder.join(DRAFTS), self.folder.join(NAMES));
        // Whatever is left there was never acknowledged.
        let _ = fs::remove_dir_all(&drafts);
        fs::create_dir_all(&drafts)?;
        // A student who has left the roster may have uploads still.
        let before = Self::names(&self.folder)?;
        let mut known = Names { names: before.clone() };
        for student in students {
            known.names.insert(student.id.clone(), student.name.clone());
            fs::create_dir_all(self.folder.join(folder_name(&student.id)))?;
        }
        if known.names != before {
            replace_file(&path, toml::to_string(&known)?.as_bytes())?;
        }
        Ok(sync(&self.folder).and_then(|()| sync(&self.folder.join("..")))?)
    }

    /// Everybody who has been served from `folder`, by id.
    pub fn names(folder: &Path) -> anyhow::Result<BTreeMap<String, String>> {
        match fs::File::open(folder.join(NAMES)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeMap::new()),
            file => Ok(Names::read(file?)?.names),
        }
    }

    /// The latest first.
    pub fn uploads(&self, student: &str, problem: &str) -> io::Result<Vec<Stored>> {
        let entries = match fs::read_dir(self.shelf(student, problem)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?.collect::<io::Result<Vec<_>>>()?,
        };
        let stored = |entry: fs::DirEntry| {
            Some(Stored { stamp: Stamp::read(entry.file_name().to_str()?)?, folder: entry.path() })
        };
        let mut uploads: Vec<_> = entries.into_iter().filter_map(stored).collect();
        uploads.sort_by_key(|upload| std::cmp::Reverse(upload.stamp));
        Ok(uploads)
    }

    /// Once this returns, the upload survives a kill or a power cut.
    pub fn store(
        &self,
        student: &str,
        problem: &str,
        stamp: Stamp,
        files: &[File],
    ) -> io::Result<Stored> {
        let draft = tempfile::tempdir_in(self.folder.join(DRAFTS))?;
        let mut folders = BTreeSet::new();
        for file in files {
            fs::create_dir_all(draft.path().join(file.folder()))?;
            folders.extend(Path::new(file.folder()).ancestors());
            let mut written = fs::File::create_new(draft.path().join(&file.path))?;
            written.write_all(&file.bytes)?;
            written.sync_all()?;
        }
        folders.iter().try_for_each(|folder| sync(&draft.path().join(folder)))?;

        let shelf = self.shelf(student, problem);
        let folder = shelf.join(stamp.folder_name());
        fs::create_dir_all(&shelf)?;
        fs::rename(draft.path(), &folder)?;
        if let Err(error) = sync(&shelf).and_then(|()| sync(&shelf.join(".."))) {
            // The student is told that it was not stored, so it must not count.
            let _ = fs::rename(&folder, draft.path());
            return Err(error);
        }
        Ok(Stored { stamp, folder })
    }

    fn shelf(&self, student: &str, problem: &str) -> PathBuf {
        self.folder.join(folder_name(student)).join(folder_name(problem))
    }
}

impl Stored {
    /// Each file's path within the upload, and its size.
    pub fn files(&self) -> io::Result<Vec<(String, Size)>> {
        let mut files = Vec::new();
        for entry in WalkDir::new(&self.folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                let path = entry.path().strip_prefix(&self.folder).unwrap_or(entry.path());
                files.push((path.to_string_lossy().into(), Size(entry.metadata()?.len())));
            }
        }
        Ok(files)
    }
}

fn sync(folder: &Path) -> io::Result<()> {
    fs::File::open(folder)?.sync_all()
}
