//! Reads `decisions.toml` and adds to its end, so that it keeps its owner's comments.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::entry::{Decision, Tables};
use crate::config::{Document, Error};
use crate::store::{Revision, replace_file};

const HEADING: &str = "\
# What people decided, and safe to edit. The last entry on a matter counts.
# An entry comes up for review again when the student's files no longer have its `fingerprint`.
format = 1
";

#[derive(Default)]
pub struct DecisionsFile {
    path: PathBuf,
    /// The file as it was last read or written here.
    revision: Option<Revision>,
    /// It is known to be UTF-8, and to stay valid whatever table is added.
    is_appendable: bool,
}

impl DecisionsFile {
    pub fn open(path: &Path) -> Result<(Self, Vec<Decision>), Error> {
        let file = Self { path: path.into(), revision: Revision::of(path), is_appendable: false };
        let decisions = file.document()?.parse::<Tables>()?.in_written_order();
        Ok((file, decisions))
    }

    pub fn has_changed(&self) -> bool {
        Revision::of(&self.path) != self.revision
    }

    /// Checks now what the first addition would otherwise have to.
    pub fn prepare(&mut self) {
        self.is_appendable = fs::read_to_string(&self.path).is_ok_and(takes_any_table);
    }

    /// Only the first addition rewrites the file, so that marking a large class stays quick.
    pub fn add(&mut self, decisions: &[Decision]) -> Result<(), Error> {
        let empty = Document::new(&self.path, String::new());
        let mut added = String::new();
        for decision in decisions {
            let fields = toml::to_string(decision).map_err(|error| empty.error(error))?;
            added += &format!("\n[[{}]]\n{fields}", decision.table());
        }
        if self.is_appendable {
            append(&self.path, &added).map_err(|error| empty.error(error))?;
        } else {
            let text = format!("{}\n{added}", self.document()?.text.trim_end());
            let new = Document::new(&self.path, text);
            new.parse::<Tables>()?;
            replace_file(&self.path, new.text.as_bytes()).map_err(|error| new.error(error))?;
            self.is_appendable = takes_any_table(new.text);
        }
        self.revision = Revision::of(&self.path);
        Ok(())
    }

    fn document(&self) -> Result<Document, Error> {
        if self.path.exists() {
            Document::open(&self.path)
        } else {
            Ok(Document::new(&self.path, HEADING.into()))
        }
    }
}

/// A list that is written as `ruling = [...]` can have no table added.
fn takes_any_table(text: String) -> bool {
    let headers: String = Tables::NAMES.iter().map(|own| format!("\n[[{own}]]")).collect();
    (text + &headers).parse::<toml::Table>().is_ok()
}

/// A full disk leaves the file as it was.
fn append(path: &Path, text: &str) -> io::Result<()> {
    let mut file = fs::File::options().append(true).open(path)?;
    let length = file.metadata()?.len();
    file.write_all(text.as_bytes()).and_then(|()| file.sync_data()).inspect_err(|_| {
        let _ = file.set_len(length);
    })
}
