//! Reads and writes `decisions.toml`, which keeps its owner's comments and layout.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, ser};

use super::decision::{Decision, Signature, Tables};
use super::entry::Entry;
use crate::config::{Document, Error};
use crate::store::{Revision, replace_file};

const HEADING: &str = "\
# What people decided, and safe to edit. An entry that you add at the end needs no signature.
format = 1
";

#[derive(Default)]
pub struct DecisionsFile {
    path: PathBuf,
    /// The file as it was last read or written here.
    revision: Option<Revision>,
    /// The stamp of its exam.
    pub exam: Option<String>,
    /// The signatures that typed and edited entries have yet to get, by the byte where each starts.
    pub unwritten: HashMap<usize, Signature>,
    /// It is UTF-8, has its stamp, and stays valid whatever table is added at its end.
    is_appendable: bool,
}

impl DecisionsFile {
    pub fn open(path: &Path) -> Result<(Self, Vec<(usize, Decision)>), Error> {
        let mut file = Self { path: path.into(), revision: Revision::of(path), ..Self::default() };
        let document = file.document()?;
        let mut tables: Tables = document.parse()?;
        file.exam = tables.exam.take();
        let decisions = tables.in_written_order();
        // A list that is written as `ruling = [...]` comes before every table.
        let top = decisions.first().and_then(|&(start, _)| document.text.get(..start));
        let top = top.unwrap_or(&document.text).parse::<toml::Table>();
        file.is_appendable = file.exam.is_some()
            && top.is_ok_and(|top| Tables::NAMES.iter().all(|&name| !top.contains_key(name)))
            && path.metadata().is_ok_and(|stored| stored.len() == document.text.len() as u64);
        Ok((file, decisions))
    }

    pub fn has_changed(&self) -> bool {
        Revision::of(&self.path) != self.revision
    }

    /// Writes only the new tables where it can, so that marking a large class stays quick.
    pub fn add(&mut self, entries: &[Entry], exam: &str) -> anyhow::Result<()> {
        let mut added = String::new();
        for entry in entries {
            let table = ser::to_document(&entry.decision)?.into_table();
            let mut document = DocumentMut::new();
            document[entry.table()] = ArrayOfTables::from_iter([table]).into();
            added += &format!("\n{document}");
        }
        if self.is_appendable && self.unwritten.is_empty() {
            append(&self.path, &added)?;
        } else {
            let exam = self.exam.get_or_insert(exam.into()).clone();
            let text = format!("{}\n{added}", self.tidied(&exam)?.to_string().trim_end());
            replace_file(&self.path, text.as_bytes())?;
            (self.is_appendable, self.unwritten) = (true, HashMap::new());
        }
        self.revision = Revision::of(&self.path);
        Ok(())
    }

    /// The file with its stamp, with every entry signed, and with no inline list.
    fn tidied(&self, exam: &str) -> anyhow::Result<DocumentMut> {
        let parsed = toml_edit::Document::parse(self.document()?.text)?;
        let starts = |&name: &&str| -> Vec<_> {
            let members = (0..).map_while(|at| parsed.get(name)?.get(at));
            members.map(|member| member.span().map(|span| span.start)).collect()
        };
        let starts: Vec<_> = Tables::NAMES.iter().map(starts).collect();
        let mut document = parsed.into_mut();
        document.entry("exam").or_insert(exam.into());
        for (&name, starts) in Tables::NAMES.iter().zip(starts) {
            let Some(Ok(mut tables)) = document.remove(name).map(Item::into_array_of_tables) else {
                continue;
            };
            for (table, start) in tables.iter_mut().zip(starts) {
                let signature = start.and_then(|start| self.unwritten.get(&start));
                signature.map(|signature| sign(table, signature)).transpose()?;
            }
            document[name] = tables.into();
        }
        Ok(document)
    }

    fn document(&self) -> Result<Document, Error> {
        if self.path.exists() {
            Document::open(&self.path)
        } else {
            Ok(Document::new(&self.path, HEADING.into()))
        }
    }
}

fn sign(table: &mut Table, signature: &Signature) -> Result<(), ser::Error> {
    table.retain(|key, _| !Signature::KEYS.contains(&key));
    table.extend(ser::to_document(signature)?.into_table());
    Ok(())
}

/// A full disk leaves the file as it was.
fn append(path: &Path, text: &str) -> io::Result<()> {
    let mut file = fs::File::options().append(true).open(path)?;
    let length = file.metadata()?.len();
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_data());
    written.or_else(|error| file.set_len(length).and(Err(error)))
}
