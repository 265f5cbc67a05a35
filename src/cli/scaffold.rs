//! Writes new folders of files, never over old ones.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::exam::output::Protected;
use crate::model::File;

pub fn write(folder: &Path, files: &[File]) -> anyhow::Result<()> {
    let protected = Protected::around(folder);
    for file in files {
        let path = folder.join(&file.path);
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists; nothing was written",
            path.display()
        );
        protected.check_addition(&path)?;
    }
    for file in files {
        let written = fs::create_dir_all(folder.join(file.folder()))
            .and_then(|()| fs::write(folder.join(&file.path), &file.bytes));
        written.with_context(|| format!("cannot write {}", folder.join(&file.path).display()))?;
    }
    Ok(())
}
