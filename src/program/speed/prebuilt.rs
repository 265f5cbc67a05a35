//! Files that tools read in place. They are made from the judge's own text, never a student's.

use std::collections::HashMap;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use crate::sandbox::Sandbox;
use crate::store::digest;

const CHECKSUM: &str = "checksum";

pub struct Prebuilt {
    outside: PathBuf,
    inside: PathBuf,
    /// Each folder that this process has looked for or begun to make.
    states: Mutex<HashMap<String, State>>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Absent,
    /// Being made, or impossible to make.
    Claimed,
    Ready,
}

impl Prebuilt {
    pub fn new(sandbox: &Sandbox) -> Self {
        let (outside, inside) = sandbox.shared_folder();
        // Root's programs run under another id.
        let _ = fs::set_permissions(outside, Permissions::from_mode(0o755));
        Self { outside: outside.into(), inside: inside.into(), states: Mutex::default() }
    }

    /// The folder for `key`, as programs see it, if it is there and undamaged.
    pub fn get(&self, key: &impl Serialize) -> Option<PathBuf> {
        let name = digest(key).to_string();
        let mut states = self.states.lock().unwrap_or_else(PoisonError::into_inner);
        let state = states.entry(name.clone()).or_insert_with(|| {
            if is_intact(&self.outside.join(&name)) { State::Ready } else { State::Absent }
        });
        (*state == State::Ready).then(|| self.inside.join(name))
    }

    /// Has `fill` make the folder for `key`, unless that has been tried.
    pub fn make(
        &self,
        key: &impl Serialize,
        fill: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Option<PathBuf> {
        let name = digest(key).to_string();
        let states = || self.states.lock().unwrap_or_else(PoisonError::into_inner);
        if self.get(key).is_none() {
            let mut claiming = states();
            let state = claiming.get_mut(&name).filter(|state| **state == State::Absent)?;
            *state = State::Claimed;
            drop(claiming);
            self.publish(&self.outside.join(&name), fill).ok()?;
            states().insert(name, State::Ready);
        }
        self.get(key)
    }

    fn publish(&self, folder: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let draft = tempfile::tempdir_in(&self.outside)?;
        fill(draft.path())?;
        fs::write(draft.path().join(CHECKSUM), checksum(draft.path())?)?;
        for entry in walkdir::WalkDir::new(draft.path()) {
            fs::set_permissions(entry?.path(), Permissions::from_mode(0o755))?;
        }
        // Another judge may have got there first.
        if !is_intact(folder) {
            let _ = fs::remove_dir_all(folder);
            fs::rename(draft.path(), folder)?;
        }
        Ok(())
    }
}

/// Runs one of the toolchain's programs in `folder`, and returns what it printed.
pub fn run_tool(folder: &Path, command: &mut Command) -> io::Result<Vec<u8>> {
    command.current_dir(folder).env_clear().env("PATH", "/usr/bin:/bin").env("LANG", "C.UTF-8");
    let Output { status, stdout, .. } = command.output()?;
    if status.success() { Ok(stdout) } else { Err(io::Error::other(status.to_string())) }
}

fn is_intact(folder: &Path) -> bool {
    fs::read_to_string(folder.join(CHECKSUM))
        .is_ok_and(|stated| checksum(folder).is_ok_and(|real| real == stated))
}

fn checksum(folder: &Path) -> io::Result<String> {
    let mut hasher = blake3::Hasher::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.file_name() != CHECKSUM {
            hasher.update_reader(fs::File::open(entry.path())?)?;
        }
    }
    Ok(hasher.finalize().to_string())
}
