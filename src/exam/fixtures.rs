//! Adding an input that was found to a problem's hidden cases.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::folder::Exam;
use crate::case::Input;
use crate::config::ProblemEntry;
use crate::store::{digest, replace_file};

/// A problem's `data/secret/`, which may not exist yet.
pub struct Fixtures(PathBuf);

impl Exam {
    pub fn fixtures(&self, problem: &ProblemEntry) -> anyhow::Result<Fixtures> {
        let folder = self.config.folder.join(problem.folder());
        ensure!(
            folder.is_dir(),
            "--keep needs the folder {}; `judge init DIR` writes it for the card problems",
            folder.display()
        );
        Ok(Fixtures(folder.join("data/secret")))
    }
}

impl Fixtures {
    /// The file is named after `finder` and the input, so the same input is never kept twice.
    pub fn keep(&self, finder: &str, input: &Input) -> anyhow::Result<PathBuf> {
        let stem = format!("{finder}-{}", &digest(input).to_hex()[..8]);
        for file in input.data_files(&stem) {
            let path = self.0.join(&file.path);
            let written = std::fs::create_dir_all(self.0.join(file.folder()))
                .and_then(|()| replace_file(&path, &file.bytes));
            written.with_context(|| path.display().to_string())?;
        }
        Ok(self.0.join(stem + ".in"))
    }
}
