//! The keys of `judge.toml` and their defaults. `docs/configuration.md` explains each.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::course::{Late, Moment};
use super::document::{Document, Error};
use super::entry::ProblemEntry;
use super::values::{Credit, Format, Memory, Seconds, Terms, Whole};
use crate::language::Language;
use crate::model::{Allowance, Course};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exam {
    #[serde(default, rename = "format")]
    _format: Format,
    #[serde(default)]
    pub title: String,
    pub seed: Option<u64>,
    #[serde(default)]
    pub kit: bool,
    #[serde(default)]
    pub strict: bool,
    #[serde(default = "default_cache")]
    pub cache: PathBuf,
    pub deadline: Option<Moment>,
    pub late: Option<Spanned<Late>>,
    pub best: Option<Spanned<Whole<1, 1000>>>,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub judging: Judging,
    #[serde(default)]
    pub allowances: BTreeMap<Allowance, Terms>,
    #[serde(default)]
    pub problems: Vec<Spanned<ProblemEntry>>,
    /// Read as languages only to check them.
    #[serde(default)]
    pub languages: BTreeMap<String, Spanned<Language>>,
    #[serde(default)]
    pub slurm: Slurm,
}

impl Exam {
    pub fn course(&self, document: &Document) -> Result<Course, Error> {
        if let (Some(late), None) = (&self.late, self.deadline) {
            let why = "[late] needs a `deadline`, which goes above the file's first [table]";
            return Err(document.error_at(late.span(), why));
        }
        let regular = self.problems.iter().filter(|entry| !entry.get_ref().bonus).count();
        if let Some(best) = self.best.as_ref().filter(|best| best.get_ref().0 as usize > regular) {
            let why =
                format!("`best` is more than the number of problems that are no bonus, {regular}");
            return Err(document.error_at(best.span(), why));
        }
        Ok(Course {
            deadline: self.deadline.map(|deadline| deadline.0),
            late: self.late.as_ref().map(|late| late.get_ref().penalty()),
            best: self.best.as_ref().map(|best| best.get_ref().0 as usize),
        })
    }
}

/// The same tables as they were written, to lay over the built-in ones.
#[derive(Deserialize)]
pub struct LanguageChanges {
    #[serde(default)]
    pub languages: BTreeMap<String, toml::Table>,
}

fn default_cache() -> PathBuf {
    ".judge-cache".into()
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub time: Seconds,
    pub memory: Memory,
    pub output: Whole<1, 256>,
    pub disk: Whole<1, 1024>,
    /// The JVM alone has some twenty threads.
    pub processes: Whole<32, 1024>,
}

impl Default for Limits {
    fn default() -> Self {
        let time = Seconds(Duration::from_secs(3));
        Self { time, memory: Whole(256), output: Whole(8), disk: Whole(16), processes: Whole(64) }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Judging {
    pub exact_output: bool,
    pub skip_after_timeouts: bool,
    pub counterexamples: bool,
    pub wrong_format_credit: Option<Credit>,
}

impl Default for Judging {
    fn default() -> Self {
        Self {
            exact_output: false,
            skip_after_timeouts: true,
            counterexamples: true,
            wrong_format_credit: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Slurm {
    pub tasks: Whole<1, 1000>,
    /// Passed to `sbatch` as they are.
    pub options: Vec<String>,
}

impl Default for Slurm {
    fn default() -> Self {
        Self { tasks: Whole(4), options: Vec::new() }
    }
}
