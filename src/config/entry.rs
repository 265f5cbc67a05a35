//! One `[[problems]]` table: where a problem is, what it is worth, and its own rules.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::values::{Credit, Memory, Points, Seconds, Tolerance, Weight};
use crate::language::{Language, Languages};
use crate::syntax::Construct;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProblemEntry {
    pub id: String,
    /// `problems/<id>` unless given.
    pub path: Option<PathBuf>,
    #[serde(default = "default_points")]
    pub points: Points,
    /// Its points are added to the score, and not to the maximum.
    #[serde(default)]
    pub bonus: bool,
    #[serde(default)]
    pub all_or_nothing: bool,
    pub time: Option<Seconds>,
    pub memory: Option<Memory>,
    /// The problem's checker, interactor and validators follow testlib's conventions.
    #[serde(default)]
    pub testlib: bool,
    #[serde(default)]
    pub input: InputKind,
    /// Shell commands in place of the language's own.
    pub build: Option<String>,
    pub run: Option<String>,
    /// In C and C++, a leak or an invalid access fails the case.
    #[serde(default)]
    pub memory_errors: bool,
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
    /// What a program's code may not use, and what it must: each a [`Construct`].
    #[serde(default)]
    pub forbid: Vec<String>,
    #[serde(default)]
    pub require: Vec<String>,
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
    /// The lines may come in any order.
    Rows,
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
            bonus: false,
            all_or_nothing: false,
            time: None,
            memory: None,
            testlib: false,
            input: InputKind::default(),
            build: None,
            run: None,
            memory_errors: false,
            compare: None,
            tolerance: None,
            wrong_format_credit: None,
            weights: BTreeMap::new(),
            drop: Vec::new(),
            languages: Vec::new(),
            forbid: Vec::new(),
            require: Vec::new(),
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
        if self.id.trim().is_empty() {
            return Err("a problem's `id` must not be empty".into());
        }
        let is_known = |name: &str| languages.iter().any(|language| is_called(language, name));
        if let Some(unknown) = self.languages.iter().find(|name| !is_known(name)) {
            let ids: Vec<_> = languages.iter().map(|language| &*language.id).collect();
            return Err(format!(
                "`languages` of {} has `{unknown}`, which is none of {}",
                self.id,
                ids.join(", ")
            ));
        }
        if self.run.as_ref().map_or(self.build.is_some(), |run| run.trim().is_empty()) {
            return Err(format!(
                "{} needs `run`, the command that starts the program, such as \"./{}\"",
                self.id, self.id
            ));
        }
        let is_about_layout = matches!(self.compare, Some(Comparison::Lines | Comparison::Exact));
        if self.input == InputKind::Call && is_about_layout {
            return Err(format!("{} compares values, not text, so remove its `compare`", self.id));
        }
        for (key, rules) in [("forbid", &self.forbid), ("require", &self.require)] {
            let can_match = |rule: &&String| {
                let mut allowed = languages.iter().filter(|language| self.allows(language));
                allowed.any(|language| language.syntax().can_hold(Construct::new(rule)))
            };
            if let Some(rule) = rules.iter().find(|rule| !can_match(rule)) {
                return Err(format!(
                    "`{key}` of {} has `{rule}`, which no code can match. Give each rule its own \
                     quotes, as it stands in code: `sorted`, `math.sqrt`, `while`; or `loop` or `recursion`",
                    self.id
                ));
            }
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
