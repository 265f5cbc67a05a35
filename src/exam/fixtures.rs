//! Adding an input that was found to a problem's hidden cases.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::folder::Exam;
use crate::config::ProblemEntry;
use crate::store::{digest, replace_file};

/// A problem's `data/secret/`, which may not exist yet.
pub struct Fixtures(PathBuf);

impl Exam {
    pub fn fixtures(&self, problem: &ProblemEntry) -> anyhow::Result<Fixtures> {
        let data = self.config.folder.join(problem.folder()).join("data");
        ensure!(
            data.is_dir(),
            "--keep needs the folder {}; `judge init DIR` writes it for the card problems",
            data.display()
        );
        Ok(Fixtures(data.join("secret")))
    }
}

impl Fixtures {
    /// The file is named after `finder` and the input, so the same input is never kept twice.
    pub fn keep(&self, finder: &str, input: &str) -> anyhow::Result<PathBuf> {
        let path = self.0.join(format!("{finder}-{}.in", &digest(&input).to_hex()[..8]));
        let written =
            std::fs::create_dir_all(&self.0).and_then(|()| replace_file(&path, input.as_bytes()));
        written.with_context(|| path.display().to_string())?;
        Ok(path)
    }
}
