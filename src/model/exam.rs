//! What the results record of the exam that they were graded under.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Allowance, Course, ProblemResult, System};

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct ExamSummary {
    pub title: String,
    /// Secret: it gives every hidden case.
    pub seed: u64,
    /// The folders or archives that were graded as one class, from the exam's folder.
    pub hand_ins: Vec<String>,
    /// The paths of programs from outside the class that were compared with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub against: Vec<String>,
    /// Whose download that was, which says what the students' ids are.
    pub system: System,
    /// `full`, `fallback` or `none`.
    pub sandbox: String,
    pub judge_version: String,
    /// It was judged as a contest would be.
    pub strict: bool,
    pub problems: Vec<ProblemSummary>,
    #[serde(default)]
    pub course: Course,
    /// The share of a case's points that `wrong-format` earns, from 0 to 1.
    pub wrong_format_credit: f64,
    /// Every allowance that some program needed, by name.
    pub allowances: BTreeMap<Allowance, AllowanceTerms>,
    /// The compiler or interpreter of each language that was handed in, such as `gcc 12.2.0`.
    #[serde(default)]
    pub toolchains: BTreeMap<String, String>,
    pub basis: Basis,
}

impl ExamSummary {
    /// What a total is out of: the best problems' points, with no bonus.
    pub fn max_score(&self) -> f64 {
        let regular = self.problems.iter().filter(|problem| !problem.bonus);
        let mut points: Vec<_> = regular.map(|problem| problem.points).collect();
        points.sort_by(|a, b| b.total_cmp(a));
        points.iter().take(self.course.best.unwrap_or(usize::MAX)).sum()
    }

    /// The share of a case's points that `wrong-format` earns in this problem.
    pub fn format_credit(&self, problem: &str) -> f64 {
        let known = self.problems.iter().find(|known| known.id == problem);
        known.and_then(|known| known.wrong_format_credit).unwrap_or(self.wrong_format_credit)
    }

    /// Where the exam would forgive a right program's format and its problem cannot, a person chooses.
    pub fn format_forfeits_all(&self, result: &ProblemResult) -> bool {
        self.problems.iter().any(|problem| problem.id == result.problem && problem.all_or_nothing)
            && self.wrong_format_credit > 0.0
            && self.format_credit(&result.problem) == 0.0
            && result.first_format_failure().is_some()
            && result.cases.iter().all(|case| case.verdict.is_right())
    }
}

/// Fingerprints of what a grading read.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// By a name for people, such as "the limits".
    pub settings: BTreeMap<String, String>,
    /// Each problem, hand-in or download, by its path from the exam's folder, and the choices of file.
    pub files: BTreeMap<String, String>,
}

/// These names are stored, so they must not be reworded.
impl Basis {
    pub const POLICY: &str = "the judging or the allowances";
    /// Ahead of a problem's id.
    pub const PROBLEM: &str = "the problem ";
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AllowanceTerms {
    pub explanation: String,
    /// The share of its score that a program keeps when it needs this, from 0 to 1.
    pub credit: f64,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProblemSummary {
    pub id: String,
    pub title: String,
    pub points: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bonus: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub all_or_nothing: bool,
    /// In place of the exam's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wrong_format_credit: Option<f64>,
    /// In the order of the cases.
    pub groups: Vec<Group>,
    /// One line on how outputs are compared, and why.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comparison: String,
    /// Without a validator no input can be shrunk.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_validator: bool,
    /// Cases that some program failed, by name. All but the samples are secret.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub quoted_cases: BTreeMap<String, QuotedCase>,
}

/// The start of a case's texts, and the size of its whole input.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct QuotedCase {
    pub input: Arc<str>,
    pub answer: Arc<str>,
    pub input_lines: usize,
    pub input_chars: usize,
}

/// Cases that test one behaviour and are scored together.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    /// What the group tests, fit to show to students. It may be empty.
    pub about: String,
    /// Its share of the problem's points, relative to the other groups. Samples have 0.
    pub weight: f64,
    pub aggregation: Aggregation,
    /// Groups that must be passed whole before this one earns anything.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rejections: Option<Rejections>,
}

impl Group {
    /// A group with an equal share of the points, and partial credit for each case.
    pub fn plain(name: &str, about: &str) -> Self {
        Self { name: name.into(), about: about.into(), weight: 1.0, ..Self::default() }
    }
}

/// How the credits of a group's cases make the group's.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    #[default]
    Mean,
    Min,
    Max,
    /// The mean, with every case from the first failure on counted as 0.
    UntilFailure,
}

/// What a failure costs in a legacy scoring package, at each level from a group upwards. A program
/// that the top level rejects earns nothing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rejections {
    /// Over the group's cases.
    pub group: Level,
    /// Over the hidden groups.
    pub secret: Level,
    /// Over the samples, and then the hidden groups as one.
    pub root: Level,
    pub ignores_sample: bool,
}

/// How the verdicts of a folder's parts make the folder's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// Nothing after the first rejected part counts.
    pub stops: bool,
    pub needs: Needs,
}

/// How many of a folder's parts must be accepted for the folder to be.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Needs {
    All,
    Any,
    Nothing,
}

impl Level {
    /// The parts that count, which include the one that ends the folder.
    pub fn reached<T>(self, parts: &[T], is_accepted: impl Fn(&T) -> bool) -> &[T] {
        let last = parts.iter().position(|part| self.stops && !is_accepted(part));
        last.map_or(parts, |last| &parts[..=last])
    }

    pub fn accepts(self, mut parts: impl Iterator<Item = bool>) -> bool {
        match self.needs {
            Needs::All => parts.all(|is_accepted| is_accepted),
            Needs::Any => parts.any(|is_accepted| is_accepted),
            Needs::Nothing => true,
        }
    }
}
