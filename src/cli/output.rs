//! Where a command may write.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::exam::Exam;

/// Checks an output of a command that reads `_exam` and `_hand_ins`.
pub fn check_output(
    path: Option<&Path>,
    _exam: &Exam,
    _hand_ins: &[PathBuf],
) -> anyhow::Result<()> {
    check_writable(path)
}

/// Finds a mistyped path before the work, not after it.
pub fn check_writable(path: Option<&Path>) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    ensure!(!path.is_dir(), "{} is a folder", path.display());
    ensure!(
        std::path::absolute(path)?.parent().is_some_and(Path::is_dir),
        "the folder of {} does not exist",
        path.display()
    );
    Ok(())
}
