//! Adding a problem to `judge.toml`, whose comments and layout stay as they are.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::folder::Exam;
use crate::archive::file_name;
use crate::config::{Config, Document, FROM_NEW, ProblemEntry};
use crate::store::replace_file;

/// A problem that is about to be listed.
pub struct Listing {
    /// Its `[[problems]]` table.
    pub table: String,
    /// The exam's `judge.toml` and its next text, if there is one.
    settings: Option<(PathBuf, String)>,
}

impl Exam {
    /// Fails, before anything is written, if the exam cannot take a problem in `folder`.
    pub fn listing(&self, folder: &Path, settings: &str) -> anyhow::Result<Listing> {
        let folder = std::path::absolute(folder)?;
        let home = std::path::absolute(Path::new(".").join(&self.config.folder))?;
        let (id, path) = (file_name(&folder), folder.strip_prefix(home).unwrap_or(&folder));
        let mut table = format!("[[problems]]  {FROM_NEW}\nid = {}\n", toml::Value::from(&*id));
        if path != Path::new("problems").join(&id) {
            let path = Path::new(".").join(path).display().to_string();
            table += &format!("path = {}\n", toml::Value::from(path));
        }
        table += "points = 100\n";
        table += settings;
        let Some(file) = &self.file else { return Ok(Listing { table, settings: None }) };

        let mut text = Document::open(file)?.text;
        match self.config.problems.iter().find(|entry| entry.id.eq_ignore_ascii_case(&id)) {
            Some(listed) => ensure!(
                listed.folder() == path && is_set_alike(listed, settings),
                "the exam has another problem called {id}. Choose another name"
            ),
            None => text = format!("{}\n\n{table}", text.trim_end()),
        }
        Config::read(&Document::new(file, text.clone())).context("the problem cannot be added")?;
        Ok(Listing { table, settings: Some((file.clone(), text)) })
    }
}

fn is_set_alike(listed: &ProblemEntry, settings: &str) -> bool {
    toml::from_str::<ProblemEntry>(&format!("id = ''\n{settings}"))
        .is_ok_and(|new| (new.input, &new.run) == (listed.input, &listed.run))
}

impl Listing {
    /// Whether there was an exam to add it to.
    pub fn save(&self) -> anyhow::Result<bool> {
        let Some((file, text)) = &self.settings else { return Ok(false) };
        replace_file(file, text.as_bytes())
            .with_context(|| format!("cannot write {}", file.display()))?;
        Ok(true)
    }
}
