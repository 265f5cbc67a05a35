//! `decisions.toml`: what an instructor decided. New entries are appended and the last one counts,
//! so the file keeps its owner's comments and is its own record.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize};

use super::cause::Cause;
use crate::config::{Credit, Document, Error, Format, Points};
use crate::store::replace_file;

const HEADING: &str = "\
# Written by `judge review` and `judge override`, and safe to edit. The last entry on a matter counts.
# An entry comes up for review again when the student's files no longer have its `fingerprint`.
format = 1
";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entries {
    #[serde(rename = "format", skip_serializing)]
    pub _format: Format,
    #[serde(rename = "override", skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<Override>,
    #[serde(rename = "ruling", skip_serializing_if = "Vec::is_empty")]
    pub rulings: Vec<Ruling>,
    #[serde(rename = "file", skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileChoice>,
}

impl Entries {
    pub fn is_empty(&self) -> bool {
        self.overrides.is_empty() && self.rulings.is_empty() && self.files.is_empty()
    }
}

/// A score set by hand.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Override {
    #[serde(deserialize_with = "student_id")]
    pub student: String,
    pub problem: String,
    pub points: Points,
    pub reason: String,
    pub fingerprint: Option<String>,
}

/// A cause for review that has been looked at.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    #[serde(deserialize_with = "student_id")]
    pub student: String,
    pub problem: String,
    pub cause: Cause,
    /// In place of the exam's.
    pub credit: Option<Credit>,
    pub fingerprint: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileChoice {
    #[serde(deserialize_with = "student_id")]
    pub student: String,
    pub problem: String,
    /// The file to grade. Without it, nothing was handed in.
    pub path: Option<String>,
    pub fingerprint: Option<String>,
}

/// Learning systems' ids are numbers, which people type without quotes.
fn student_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(id) => Ok(id),
        toml::Value::Integer(id) => Ok(id.to_string()),
        _ => Err(serde::de::Error::custom("expected a student's id, in quotes")),
    }
}

/// What stands about one student's answer to one problem.
#[derive(Default)]
pub struct Standing {
    pub fixed: Option<Override>,
    pub file: Option<FileChoice>,
    pub rulings: HashMap<Cause, Ruling>,
}

#[derive(Default)]
pub struct Decisions {
    path: PathBuf,
    standing: HashMap<(String, String), Standing>,
}

impl Decisions {
    pub fn load(exam: &Path) -> Result<Self, Error> {
        let mut decisions = Self { path: exam.join("decisions.toml"), standing: HashMap::new() };
        decisions.take_in(decisions.document()?.parse()?);
        Ok(decisions)
    }

    pub fn record(&mut self, entries: Entries) -> Result<(), Error> {
        let old = self.document()?;
        let added = toml::to_string(&entries).map_err(|error| old.error(error))?;
        let new = Document::new(&self.path, format!("{}\n\n{added}", old.text.trim_end()));
        let all = new.parse()?;
        replace_file(&self.path, new.text.as_bytes()).map_err(|error| new.error(error))?;
        self.take_in(all);
        Ok(())
    }

    fn document(&self) -> Result<Document, Error> {
        if self.path.exists() {
            Document::open(&self.path)
        } else {
            Ok(Document::new(&self.path, HEADING.into()))
        }
    }

    fn take_in(&mut self, entries: Entries) {
        for entry in entries.overrides {
            self.standing_mut(&entry.student, &entry.problem).fixed = Some(entry.clone());
        }
        for entry in entries.files {
            self.standing_mut(&entry.student, &entry.problem).file = Some(entry.clone());
        }
        for entry in entries.rulings {
            self.standing_mut(&entry.student, &entry.problem)
                .rulings
                .insert(entry.cause.clone(), entry.clone());
        }
    }

    fn standing_mut(&mut self, student: &str, problem: &str) -> &mut Standing {
        self.standing.entry((student.into(), problem.into())).or_default()
    }

    pub fn standing(&self, student: &str, problem: &str) -> Option<&Standing> {
        self.standing.get(&(student.into(), problem.into()))
    }

    /// Each student and problem that some entry is about.
    pub fn subjects(&self) -> impl Iterator<Item = (&(String, String), &Standing)> {
        self.standing.iter()
    }

    pub fn override_of(&self, student: &str, problem: &str) -> Option<&Override> {
        self.standing(student, problem)?.fixed.as_ref()
    }

    pub fn ruling(&self, student: &str, problem: &str, cause: &Cause) -> Option<&Ruling> {
        self.standing(student, problem)?.rulings.get(cause)
    }

    pub fn file(&self, student: &str, problem: &str) -> FileDecision<'_> {
        match self.standing(student, problem).and_then(|standing| standing.file.as_ref()) {
            None => FileDecision::Open,
            Some(FileChoice { path: Some(path), .. }) => FileDecision::Grade(path),
            Some(_) => FileDecision::NothingHandedIn,
        }
    }
}

/// An instructor's word on which file answers a problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileDecision<'d> {
    Open,
    Grade(&'d str),
    NothingHandedIn,
}
