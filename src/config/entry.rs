//! One `[[problems]]` table: where a problem is, what it is worth, and its own rules.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::values::{Credit, Memory, Points, Seconds, Tolerance, Weight};
use crate::language::{Language, Languages};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProblemEntry {
    pub id: String,
    /// `problems/<id>` unless given.
    pub path: Option<PathBuf>,
    #[serde(default = "default_points")]
    pub points: Points,
    pub time: Option<Seconds>,
    pub memory: Option<Memory>,
    /// The problem's checker, interactor and validators follow testlib's conventions.
    #[serde(default)]
    pub testlib: bool,
    #[serde(default)]
    pub input: InputKind,
    pub compare: Option<Comparison>,
    pub tolerance: Option<Tolerance>,
    pub wrong_format_credit: Option<Credit>,
    /// By group.
    #[serde(default)]
    pub weights: BTreeMap<String, Weight>,
    /// Cases and groups that are left out.
    #[serde(default)]
    pub drop: Vec<String>,
    /// Empty where any will do.
    #[serde(default)]
    pub languages: Vec<String>,
    /// Names that a program's code may not use.
    #[serde(default)]
    pub forbid: Vec<String>,
    /// It is a student's copy, whose samples are its only cases.
    #[serde(skip)]
    pub is_in_kit: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    Words,
    Lines,
    Exact,
}

/// What a case's `.in` holds.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum InputKind {
    /// What a whole program reads.
    #[default]
    Stdin,
    /// A call of a function.
    Call,
}

impl ProblemEntry {
    /// A problem that the exam does not list.
    pub fn unlisted(id: String, path: Option<PathBuf>) -> Self {
        Self {
            id,
            path,
            points: default_points(),
            time: None,
            memory: None,
            testlib: false,
            input: InputKind::default(),
            compare: None,
            tolerance: None,
            wrong_format_credit: None,
            weights: BTreeMap::new(),
            drop: Vec::new(),
            languages: Vec::new(),
            forbid: Vec::new(),
            is_in_kit: false,
        }
    }

    /// From the exam's folder.
    pub fn folder(&self) -> PathBuf {
        self.path.clone().unwrap_or_else(|| ["problems", &self.id].iter().collect())
    }

    pub fn allows(&self, language: &Language) -> bool {
        self.languages.is_empty() || self.languages.iter().any(|name| is_called(language, name))
    }

    /// What no single value shows to be wrong.
    pub(super) fn check(&self, languages: &Languages) -> Result<(), String> {
        let is_known = |name: &str| languages.iter().any(|language| is_called(language, name));
        if let Some(unknown) = self.languages.iter().find(|name| !is_known(name)) {
            let ids: Vec<_> = languages.iter().map(|language| &*language.id).collect();
            return Err(format!(
                "`languages` of {} has `{unknown}`, which is none of {}",
                self.id,
                ids.join(", ")
            ));
        }
        if self.input == InputKind::Call && self.compare.is_some_and(|way| way != Comparison::Words)
        {
            return Err(format!("{} compares values, not text, so remove its `compare`", self.id));
        }
        if self.forbid.iter().any(|name| name.trim().is_empty()) {
            return Err(format!("`forbid` of {} has an empty name", self.id));
        }
        Ok(())
    }
}

fn is_called(language: &Language, name: &str) -> bool {
    language.id.eq_ignore_ascii_case(name) || language.name.eq_ignore_ascii_case(name)
}

fn default_points() -> Points {
    Points(100.0)
}
