//! Each student's secret, and `links.csv`. The secrets have a file of their own, so that nothing a
//! spreadsheet does to the list can change them.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::http::Secret;
use crate::model::Enrolled;
use crate::report::csv;
use crate::store::replace_file;

const SECRETS: &str = "link-secrets.toml";
const LIST: &str = "links.csv";
const ADVICE: &str = "# To give a student a new link, delete their line and restart `judge serve`.";

pub struct Links {
    folder: PathBuf,
    kept: Kept,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Kept {
    port: u16,
    /// By student.
    secrets: BTreeMap<String, Secret>,
}

impl Links {
    /// Draws a secret for each student who has none.
    pub fn open(folder: &Path, students: &[Enrolled]) -> anyhow::Result<Self> {
        let path = folder.join(SECRETS);
        let read = || -> anyhow::Result<Kept> {
            let text = if path.exists() { fs::read_to_string(&path)? } else { String::new() };
            // The whole error would quote a line, and so a secret.
            toml::from_str(&text).map_err(|error| anyhow::Error::msg(error.message().to_owned()))
        };
        let mut kept = read().with_context(|| format!("cannot read {}", path.display()))?;
        for student in students {
            kept.secrets.entry(student.id.clone()).or_insert(Secret::draw()?);
        }
        Ok(Self { folder: folder.to_owned(), kept })
    }

    /// The one that was last listened on, or 0.
    pub fn port(&self) -> u16 {
        self.kept.port
    }

    pub fn of(&self, student: &Enrolled) -> Secret {
        self.kept.secrets[&student.id].clone()
    }

    /// Returns the path of the list.
    pub fn save(&mut self, students: &[Enrolled], url: &str, port: u16) -> anyhow::Result<PathBuf> {
        self.kept.port = port;
        self.write(SECRETS, &format!("{ADVICE}\n{}", toml::to_string(&self.kept)?))?;
        let row = |student: &Enrolled| {
            let link = format!("{url}/{}", self.of(student).reveal());
            vec![csv::text(&student.id), csv::text(&student.name), link]
        };
        let header = ["id", "name", "link"].map(String::from).to_vec();
        self.write(LIST, &csv::sheet([header].into_iter().chain(students.iter().map(row))))
    }

    /// Only the instructor may read what is written.
    fn write(&self, name: &str, text: &str) -> anyhow::Result<PathBuf> {
        let path = self.folder.join(name);
        let write = || {
            fs::File::options().append(true).create(true).mode(0o600).open(&path)?;
            if fs::read(&path)? != text.as_bytes() {
                replace_file(&path, text.as_bytes())?;
            }
            fs::File::open(self.folder.join("."))?.sync_all()
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}
