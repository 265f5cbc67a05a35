//! The scratch space: a fresh working folder for each job, and room beside it for temporary files.

use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::mount::{MountFlags, mount_remount};
use walkdir::{DirEntry, WalkDir};

use crate::model::{File, Size};
use crate::sandbox::Job;

/// The least that a file or a folder costs.
const BLOCK: u64 = 4096;

/// A mount grows in steps of this, so that it is seldom resized.
const STEP: u64 = Size::mib(4).0;

pub struct Folder {
    pub root: PathBuf,
    pub work: PathBuf,
    /// The size of the tmpfs at `root`, or `None` for a folder on the host.
    capacity: Option<u64>,
    placed: HashSet<PathBuf>,
    /// The placed files' size and the job's disk limit, together.
    allowed: u64,
}

impl Folder {
    pub fn mounted(root: &str) -> Self {
        Self::new(root.into(), Some(0))
    }

    pub fn temporary(parent: &Path) -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        let root =
            tempfile::Builder::new().prefix("judge-").permissions(private).tempdir_in(parent)?;
        Ok(Self::new(root.keep().canonicalize()?, None))
    }

    fn new(root: PathBuf, capacity: Option<u64>) -> Self {
        Self { work: root.join("work"), root, capacity, placed: HashSet::new(), allowed: 0 }
    }

    /// Moves the job's files to disk, and opens its standard input.
    pub fn fill(&mut self, job: &mut Job) -> io::Result<fs::File> {
        let sizes = job.files.iter().chain([&job.stdin]).map(|file| cost(file.bytes.len() as u64));
        self.allowed = sizes.sum::<u64>() + job.limits.disk.0;
        self.resize()?;
        fs::create_dir(&self.work)?;
        self.placed.clear();
        for file in job.files.drain(..) {
            let path = self.work.join(&file.path);
            if !file.folder().is_empty() {
                fs::create_dir_all(self.work.join(file.folder()))?;
            }
            let mut options = fs::File::options();
            options.write(true).create(true).truncate(true).mode(0o755);
            options.open(&path)?.write_all(&file.bytes)?;
            self.placed.insert(path);
        }
        let stdin = self.root.join(".stdin");
        fs::write(&stdin, std::mem::take(&mut job.stdin.bytes))?;
        fs::File::open(stdin)
    }

    /// The mount is a little larger than allowed, so that passing the limit can be seen.
    fn resize(&mut self) -> io::Result<()> {
        let size = (self.allowed / STEP + 2) * STEP;
        if self.capacity.is_some_and(|capacity| capacity != size) {
            let options = format!("size={size},nr_inodes={}", size / BLOCK);
            mount_remount(&self.root, MountFlags::NOSUID | MountFlags::NODEV, options)?;
            self.capacity = Some(size);
        }
        Ok(())
    }

    pub fn is_overfull(&self) -> bool {
        self.entries().is_none()
    }

    /// The files added to the working folder, or `None` if the disk limit was passed.
    pub fn written(&self) -> Option<Vec<File>> {
        let read = |entry: DirEntry| {
            let path = entry.path().strip_prefix(&self.work).ok()?;
            let is_new_file = entry.file_type().is_file() && !self.placed.contains(entry.path());
            let bytes = is_new_file.then(|| fs::read(entry.path()).ok())??;
            Some(File::new(path.to_string_lossy(), bytes))
        };
        let mut files: Vec<_> = self.entries()?.into_iter().filter_map(read).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Some(files)
    }

    fn entries(&self) -> Option<Vec<DirEntry>> {
        let mut used = 0;
        let entries = WalkDir::new(&self.root).min_depth(1).into_iter().flatten();
        let within_limit = |entry: DirEntry| {
            used += cost(entry.metadata().map_or(0, |metadata| metadata.len()));
            (used <= self.allowed + BLOCK).then_some(entry)
        };
        entries.map(within_limit).collect()
    }

    /// Must run only when every process of the job is gone, as it trusts what is not a link.
    pub fn empty(&self) -> io::Result<()> {
        clear(&self.root)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if self.capacity.is_none() {
            let _ = self.empty();
            let _ = fs::remove_dir_all(&self.root);
        }
    }
}

fn cost(bytes: u64) -> u64 {
    bytes.max(1).next_multiple_of(BLOCK)
}

/// Unlike `remove_dir_all`, gets past folders that the program made unreadable.
fn clear(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    for entry in fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()? {
        if entry.file_type()?.is_dir() {
            clear(&entry.path())?;
            fs::remove_dir(entry.path())?;
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
