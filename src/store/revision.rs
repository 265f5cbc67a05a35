use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::SystemTime;

/// Tells, without reading a file, whether it has been written or replaced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Revision {
    inode: u64,
    length: u64,
    modified: SystemTime,
}

impl Revision {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let modified = metadata.modified().ok()?;
        Some(Self { inode: metadata.ino(), length: metadata.len(), modified })
    }
}
