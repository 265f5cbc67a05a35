//! Measures and removes what a program left in a folder, however locked or deeply nested.

use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};

/// The least that a file or a folder costs.
pub const BLOCK: u64 = 4096;

/// In bytes below the root. Well short of the kernel's limit, past which nothing can be named.
const LONGEST_PATH: usize = 1024;

const OPEN_TO_OWNER: u32 = 0o700;

pub fn cost(bytes: u64) -> u64 {
    bytes.max(1).next_multiple_of(BLOCK)
}

/// The files under `root`, or `None` if it holds more than `allowed` or is too deep to measure.
pub fn files(root: &Path, allowed: u64) -> Option<Vec<(PathBuf, Metadata)>> {
    let (mut used, mut files, mut folders) = (0, Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        // A running program may remove an entry at any moment.
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, Ok(metadata)) = (entry.path(), entry.metadata()) else { continue };
            used += cost(metadata.len());
            if used > allowed + BLOCK || is_too_deep(&path, root) {
                return None;
            }
            if metadata.is_file() {
                files.push((path, metadata));
            } else if metadata.is_dir() {
                if metadata.mode() & OPEN_TO_OWNER != OPEN_TO_OWNER {
                    // Refused only in the full mode, whose helper can read any folder as it is.
                    let _ = unlock_past_no_link(&path);
                }
                folders.push(path);
            }
        }
    }
    Some(files)
}

/// Empties `root`. Every process of the job must be gone, as this trusts what is not a link.
pub fn remove(root: &Path) -> io::Result<()> {
    let mut hoisted = Vec::new();
    unlock(root)?;
    clear(root, root, &mut hoisted)?;
    while let Some(folder) = hoisted.pop() {
        clear(&folder, root, &mut hoisted)?;
        fs::remove_dir(folder)?;
    }
    Ok(())
}

/// Empties `folder`, moving what is too deep up into `root` for later.
fn clear(folder: &Path, root: &Path, hoisted: &mut Vec<PathBuf>) -> io::Result<()> {
    let describe = |entry: fs::DirEntry| Ok((entry.path(), entry.file_type()?));
    let entries = fs::read_dir(folder)?.map(|entry| describe(entry?));
    for (path, kind) in entries.collect::<io::Result<Vec<_>>>()? {
        if !kind.is_dir() {
            fs::remove_file(path)?;
            continue;
        }
        unlock(&path)?;
        if is_too_deep(&path, root) {
            let place = tempfile::tempdir_in(root)?.keep();
            fs::rename(path, &place)?;
            hoisted.push(place);
        } else {
            clear(&path, root, hoisted)?;
            fs::remove_dir(path)?;
        }
    }
    Ok(())
}

fn is_too_deep(path: &Path, root: &Path) -> bool {
    path.as_os_str().len() > root.as_os_str().len() + LONGEST_PATH
}

fn unlock(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(OPEN_TO_OWNER))
}

/// Safe while the program runs, and can swap any part of the path for a link.
fn unlock_past_no_link(folder: &Path) -> io::Result<()> {
    let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC;
    let opened = openat2(CWD, folder, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS)?;
    unlock(format!("/proc/self/fd/{}", opened.as_raw_fd()).as_ref())
}
