use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::fs::{AtFlags, CWD, Mode, OFlags};
use tempfile::{Builder, TempPath};

/// The mode of a new file, before the umask.
const USUAL_MODE: u32 = 0o666;

/// Gives `path` new contents at one stroke: a crash or a full disk leaves the old ones.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device such as `/dev/stdout` must be written to, and a link followed, not replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let fill = |mut file: &File| {
        file.write_all(bytes)?;
        if let Ok(old) = path.metadata() {
            // Not every disk has permissions to set.
            let _ = file.set_permissions(old.permissions());
        }
        file.sync_all()
    };
    // Network disks and memory sticks have no nameless files.
    let draft = named_last(folder, fill).or_else(|_| named_first(folder, fill))?;
    Ok(draft.persist(&path)?)
}

/// The file has no name while it is written, so an interrupt then leaves nothing behind.
fn named_last(folder: &Path, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<TempPath> {
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(folder, flags, Mode::from(USUAL_MODE))?);
    fill(&file)?;
    let own = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |name: &Path| Ok(rustix::fs::linkat(CWD, &own, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    Ok(Builder::new().make_in(folder, link)?.into_temp_path())
}

fn named_first(folder: &Path, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<TempPath> {
    let file =
        Builder::new().permissions(Permissions::from_mode(USUAL_MODE)).tempfile_in(folder)?;
    fill(file.as_file())?;
    Ok(file.into_temp_path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_has_no_name_until_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let draft = named_last(folder.path(), |mut file| {
            file.write_all(b"grades")?;
            assert_eq!(folder.path().read_dir()?.count(), 0);
            Ok(())
        });
        assert_eq!(std::fs::read(draft.unwrap()).unwrap(), b"grades");
    }
}
