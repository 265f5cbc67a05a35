//! The scratch space: a fresh working folder for each job, and room beside it for temporary files.

use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::mount::{MountFlags, mount_remount};

use super::contents::{self, BLOCK, cost};
use crate::model::{File, Size};
use crate::sandbox::Job;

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
        let piped =
            if job.at_terminal { Default::default() } else { std::mem::take(&mut job.stdin.bytes) };
        fs::write(&stdin, piped)?;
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
        contents::files(&self.root, self.allowed).is_none()
    }

    /// The files added to the working folder, or `None` if the disk limit was passed.
    pub fn written(&self) -> Option<Vec<File>> {
        let read = |path: PathBuf| {
            let name = path.strip_prefix(&self.work).ok()?;
            let bytes = (!self.placed.contains(&path)).then(|| fs::read(&path).ok())??;
            Some(File::new(name.to_string_lossy(), bytes))
        };
        let paths = contents::files(&self.root, self.allowed)?;
        let mut files: Vec<_> = paths.into_iter().filter_map(read).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Some(files)
    }

    pub fn empty(&self) -> io::Result<()> {
        contents::remove(&self.root)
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
