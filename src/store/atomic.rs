use std::fs::Permissions;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Gives `path` new contents at one stroke: a crash or a full disk leaves the old ones.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device such as `/dev/stdout` must be written to, and a link followed, not replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let as_umask_allows = Permissions::from_mode(0o666);
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().permissions(as_umask_allows).tempfile_in(folder)?;
    file.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        // Not every disk has permissions to set.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
