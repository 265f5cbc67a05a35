//! The scratch space: a fresh working folder for each job, and room beside it for temporary files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, Metadata, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirEntryExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use regex::bytes::Regex;
use rustix::mount::{MountFlags, mount_remount};

use super::contents::{self, BLOCK, cost};
use super::namespaces::SCRATCH;
use crate::model::{File, Size};
use crate::sandbox::{Job, Outcome};

const STDIN: &str = ".stdin";

/// A mount grows in steps of this, so that it is seldom resized.
const STEP: u64 = Size::mib(4).0;

/// Placed files are dated this far back, so that a write shows under the coarsest clock.
const BACKDATING: Duration = Duration::from_secs(2);

/// What a file cannot keep when it is written to or replaced.
#[derive(PartialEq)]
struct Stamp {
    inode: u64,
    size: u64,
    modified: (i64, i64),
}

impl Stamp {
    fn of(file: &Metadata) -> Self {
        Self { inode: file.ino(), size: file.len(), modified: (file.mtime(), file.mtime_nsec()) }
    }
}

/// The name of each entry of the scratch, its inode, and whether it is a link.
pub type Skeleton = Vec<(OsString, u64, bool)>;

pub struct Folder {
    pub root: PathBuf,
    pub work: PathBuf,
    /// The size of the tmpfs at `root`, or `None` for a folder on the host.
    capacity: Option<u64>,
    /// Finds `root` in text, for a folder on the host.
    name: Option<Regex>,
    placed: HashMap<PathBuf, Stamp>,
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
        let name = root.to_str().filter(|_| capacity.is_none());
        let name = name.and_then(|name| Regex::new(&regex::escape(name)).ok());
        Self { name, work: root.join("work"), root, capacity, placed: HashMap::new(), allowed: 0 }
    }

    /// Moves the job's files to disk, and opens its standard input.
    pub fn fill(&mut self, job: &mut Job) -> io::Result<fs::File> {
        fs::create_dir(&self.work)?;
        self.refill(job)?;
        fs::File::open(self.root.join(STDIN))
    }

    /// Moves the job's files and its standard input into a working folder that is there already.
    pub fn refill(&mut self, job: &mut Job) -> io::Result<()> {
        let sizes = job.files.iter().chain([&job.stdin]).map(|file| cost(file.bytes.len() as u64));
        self.allowed = sizes.sum::<u64>() + job.limits.disk.0;
        self.resize()?;
        self.placed.clear();
        let date = SystemTime::now() - BACKDATING;
        for file in job.files.drain(..) {
            let path = self.work.join(&file.path);
            if !file.folder().is_empty() {
                fs::create_dir_all(self.work.join(file.folder()))?;
            }
            let mut options = fs::File::options();
            options.write(true).create(true).truncate(true).mode(0o755);
            let mut placed = options.open(&path)?;
            placed.write_all(&file.bytes)?;
            placed.set_modified(date)?;
            self.placed.insert(path, Stamp::of(&placed.metadata()?));
        }
        let piped =
            if job.at_terminal { Default::default() } else { std::mem::take(&mut job.stdin.bytes) };
        fs::write(self.root.join(STDIN), piped)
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

    /// A folder on the host has another name in each helper, which would make like runs look unlike.
    pub fn with_usual_name(&self, mut outcome: Outcome) -> Outcome {
        let Some(name) = &self.name else { return outcome };
        // The places of the waits are counted in the output as it is.
        let stdout = outcome.waits.is_empty().then_some(&mut outcome.stdout);
        for stream in stdout.into_iter().chain([&mut outcome.stderr]) {
            if let Cow::Owned(renamed) = name.replace_all(stream, SCRATCH.as_bytes()) {
                *stream = renamed;
            }
        }
        outcome
    }

    pub fn is_overfull(&self) -> bool {
        contents::files(&self.root, self.allowed).is_none()
    }

    /// The working folder's new and changed files, or `None` if the disk limit was passed.
    pub fn written(&self) -> Option<Vec<File>> {
        let read = |(path, metadata): (PathBuf, Metadata)| {
            let name = path.strip_prefix(&self.work).ok()?;
            let is_as_placed = self.placed.get(&path) == Some(&Stamp::of(&metadata));
            let bytes = (!is_as_placed).then(|| fs::read(&path).ok())??;
            Some(File::new(name.to_string_lossy(), bytes))
        };
        let paths = contents::files(&self.root, self.allowed)?;
        let mut files: Vec<_> = paths.into_iter().filter_map(read).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Some(files)
    }

    pub fn skeleton(&self) -> io::Result<Skeleton> {
        let describe = |entry: fs::DirEntry| {
            Ok((entry.file_name(), entry.ino(), entry.file_type()?.is_symlink()))
        };
        fs::read_dir(&self.root)?.take(3).map(|entry| describe(entry?)).collect()
    }

    /// Empties the working folder, if the scratch is as it was. A resident holds that folder and
    /// its standard input open.
    pub fn empty_work(&self, skeleton: &Skeleton) -> io::Result<()> {
        if self.skeleton()? != *skeleton {
            return Err(io::Error::other("the job left something beside its folder"));
        }
        contents::remove(&self.work)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Limits;

    #[test]
    fn new_and_changed_files_are_written_and_those_only_read_are_not() {
        let mut folder = Folder::temporary(&std::env::temp_dir()).unwrap();
        let files = ["read", "same-size", "moved", "replaced"].map(|name| File::new(name, "old"));
        let (cpu, disk) = (Duration::ZERO, Size::mib(1));
        let limits = Limits { cpu, wall: cpu, memory: disk, output: disk, disk, processes: 1 };
        folder.fill(&mut Job::new(vec![], files.into(), limits)).unwrap();
        let path = |name| folder.work.join(name);
        fs::write(path("same-size"), "new").unwrap();
        fs::write(path("added"), "new").unwrap();
        fs::read(path("read")).unwrap();
        fs::rename(path("moved"), path("replaced")).unwrap();
        let expected = [("added", "new"), ("replaced", "old"), ("same-size", "new")];
        assert_eq!(folder.written().unwrap(), expected.map(|(name, text)| File::new(name, text)));
    }
}
