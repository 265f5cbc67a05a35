//! The one value that a grading produces and every report reads. It is stored as `results.json`.
//!
//! Text that came from a student is kept as it was; each report escapes it for its own format.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Allowance, Detail, Diagnosis, Doubt, DoubtCause, Drawing, ExamSummary, FileNote, Fix, Insights,
    Status, Student, Verdict,
};

/// The version of `results.json` that this release writes.
pub const RESULTS_FORMAT: u32 = 1;

/// The group of the public cases. Every other case is hidden from students.
pub const SAMPLE_GROUP: &str = "sample";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    pub exam: ExamSummary,
    /// Sorted by id.
    pub students: Vec<Student>,
    pub insights: Insights,
    /// Files in the download that belong to no student.
    pub stray_files: Vec<FileNote>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProblemResult {
    pub problem: String,
    pub status: Status,
    /// `None` for `unresolved` and `judge-fault`, unless an instructor set it.
    pub score: Option<f64>,
    pub max_score: f64,
    pub language: Option<String>,
    /// Keys of [`ExamSummary::allowances`].
    pub allowances: Vec<Allowance>,
    /// Why a person should look although there is a score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Doubt>,
    /// Doubts that a decision has removed. They return if it is taken back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub settled_doubts: Vec<Doubt>,
    /// The compiler's first lines, the fault, or why a person must look.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The files that an instructor could choose among when the status is `unresolved`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// What a person would read to settle an `unresolved` hand-in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidate_files: Vec<SourceText>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramRecord>,
    /// It ended well and printed the same on every case, as an untouched starter file does.
    #[serde(skip)]
    pub ignores_input: bool,
    /// A library that the program needs and the machine lacks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing_library: Option<String>,
    /// Changes when the graded files do, which reopens decisions about them.
    pub fingerprint: String,
    pub cases: Vec<CaseResult>,
    /// The points that each group earned, before any allowance's credit or override.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupScore>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// One more input for each further bug.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_counterexamples: Vec<Counterexample>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Diagnosis>,
    /// Students see it only if the instructor chooses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// What a wrong format earns by a ruling on this program, in place of the usual share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ruled_format_credit: Option<f64>,
    /// What markers wrote on the program's lines, by file and line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<LineComment>,
    /// The points that `judge adjust` added, which may take the score above its maximum.
    #[serde(default)]
    pub adjusted_by: f64,
    /// Each credit, ruling, rubric item, override or adjustment that moved the score, as a sentence
    /// for the student. Where points were added or taken, the last sentence is their sum.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<String>,
}

impl ProblemResult {
    pub fn first_format_failure(&self) -> Option<&Failure> {
        self.cases.iter().find(|case| case.verdict == Verdict::WrongFormat)?.failure.as_deref()
    }

    /// The failed cases that pages show in full: the first few of each group and verdict, and
    /// every unit test.
    pub fn leading_failures(&self) -> impl Iterator<Item = &CaseResult> {
        const PER_KIND: usize = 3;
        let mut seen = HashMap::new();
        self.cases.iter().filter(move |case| {
            let kind = seen.entry((&case.group, case.verdict));
            !case.passed
                && (case.is_unit_test() || *kind.and_modify(|n| *n += 1).or_insert(1) <= PER_KIND)
        })
    }

    /// A result with no program, no cases and no score yet.
    pub fn new(problem: &str, status: Status) -> Self {
        Self {
            problem: problem.to_owned(),
            status,
            score: None,
            max_score: 0.0,
            language: None,
            allowances: Vec::new(),
            doubts: Vec::new(),
            settled_doubts: Vec::new(),
            message: None,
            choices: Vec::new(),
            candidate_files: Vec::new(),
            program: None,
            ignores_input: false,
            missing_library: None,
            fingerprint: String::new(),
            cases: Vec::new(),
            groups: Vec::new(),
            counterexample: None,
            other_counterexamples: Vec::new(),
            diagnosis: None,
            fix: None,
            ruled_format_credit: None,
            comments: Vec::new(),
            adjusted_by: 0.0,
            adjustments: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LineComment {
    /// The path of one of the program's files.
    pub file: String,
    /// From 1.
    pub line: usize,
    pub text: String,
}

/// Which files were graded, and how.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProgramRecord {
    /// The main file first.
    pub files: Vec<SourceText>,
    /// Such as "its name" or "the sample it passes".
    pub chosen_by: String,
    pub build_command: Option<String>,
    pub run_command: Option<String>,
    /// Such as "standard input" or "the file in.txt".
    pub reads: Option<String>,
    /// Such as "standard output, as HTML".
    pub writes: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceText {
    /// Within the student's hand-in.
    pub path: String,
    /// Cut when very long, and empty for a ready-made executable.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupScore {
    pub group: String,
    pub score: f64,
    pub max_score: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: Arc<str>,
    pub group: Arc<str>,
    pub passed: bool,
    pub verdict: Verdict,
    pub cpu_ms: u64,
    pub wall_ms: u64,
    pub memory_kib: u64,
    /// The part of an accepted case's points that a problem's own checker gave, if not all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<f64>,
    /// A unit test's share of its group, relative to the others, where that is not 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// Set for a unit test. Any other case is visible only if it is a sample.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visibility: Option<Visibility>,
    /// The allowances that this case needed to be right. Those that no case lists were needed to
    /// build the program.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allowances: Vec<Allowance>,
    /// Why a person might find this wrong answer right.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<DoubtCause>,
    /// It can quote the case, so students see it for samples only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Box<Failure>>,
}

impl CaseResult {
    /// A result with nothing measured.
    pub fn new(name: &Arc<str>, group: &Arc<str>, verdict: Verdict) -> Self {
        Self {
            name: name.clone(),
            group: group.clone(),
            passed: verdict == Verdict::Accepted,
            verdict,
            cpu_ms: 0,
            wall_ms: 0,
            memory_kib: 0,
            credit: None,
            weight: None,
            visibility: None,
            allowances: Vec::new(),
            doubt: None,
            failure: None,
        }
    }

    pub fn is_sample(&self) -> bool {
        &*self.group == SAMPLE_GROUP
    }

    pub fn is_hidden(&self) -> bool {
        self.visibility() == Visibility::Hidden
    }

    pub fn is_unit_test(&self) -> bool {
        self.visibility.is_some()
    }

    pub fn visibility(&self) -> Visibility {
        let usual = if self.is_sample() { Visibility::Visible } else { Visibility::Hidden };
        self.visibility.unwrap_or(usual)
    }
}

/// When students may see why a case failed, in Gradescope's terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

/// Why a run did not pass.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// One line, such as "line 2: expected `7`, got `8`" or "killed by SIGSEGV".
    pub summary: String,
    #[serde(default, skip_serializing_if = "Detail::is_empty")]
    pub detail: Detail,
    /// A checker's message that students must not see.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub for_instructor: String,
}

impl Failure {
    pub fn new(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { summary: summary.into(), detail: Detail::Text(detail.into()), ..Self::default() }
    }
}

/// The smallest input found on which a program fails.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub input: String,
    pub expected: String,
    pub actual: String,
    pub verdict: Verdict,
    pub failure: Failure,
    /// The input in a few words, such as "N = 10, C = 2". It may be empty.
    pub about: String,
    /// The input as a picture, if its problem can draw it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drawings: Vec<Drawing>,
    /// It is one of the hidden cases or holds a long piece of one, so students must not see it.
    pub secret: bool,
}
