//! The one value that a grading produces and every report reads. It is stored as `results.json`.
//!
//! Text that came from a student is kept as it was; each report escapes it for its own format.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Allowance, Detail, Diagnosis, Doubt, DoubtCause, Drawing, ExamSummary, FileNote, Fix, Insights,
    Status, Step, Student, Timing, Verdict,
};

/// The version of the fields that the manual promises to other programs.
pub const RESULTS_FORMAT: u32 = 1;

/// The version of all the fields. `store/migrate.rs` brings earlier ones up to it.
pub const RESULTS_REVISION: u32 = 1;

/// The group of the public cases. Every other case is hidden from students.
pub const SAMPLE_GROUP: &str = "sample";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    pub revision: u32,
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
    #[serde(serialize_with = "super::text::as_points")]
    pub score: Option<f64>,
    pub max_score: f64,
    /// The share of the tests' points that the verdicts earn, before any credit or decision.
    #[serde(skip)]
    pub tests_share: f64,
    /// That share when a score was set, where the entry itself does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tests_when_set: Option<f64>,
    /// The graded program came after the deadline, or the learning system marks it as late.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    #[serde(default, skip_serializing_if = "Timing::is_empty")]
    pub timing: Timing,
    /// The student's other answers that a late penalty or an extension could make count instead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_versions: Vec<ProblemResult>,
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
    /// What a person would read to settle which file counts.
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
    /// A marker's correction that counts in place of the program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub corrected: Option<Box<CorrectedCopy>>,
    /// What markers wrote on the program's lines, by file and line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<LineComment>,
    /// The points that `judge adjust` added, which may take the score above its maximum.
    #[serde(default)]
    pub adjusted_by: f64,
    /// All that moved the score. Where points were added or taken, the last is their sum.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<Step>,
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
                && (!case.has_input() || *kind.and_modify(|n| *n += 1).or_insert(1) <= PER_KIND)
        })
    }

    /// Itself first.
    pub fn versions(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(&self.other_versions)
    }

    /// The result that the score comes from: a corrected copy's, if one counts.
    pub fn counted(&self) -> &Self {
        self.corrected.as_ref().map_or(self, |copy| &copy.result)
    }

    /// Lets a copy count in place of the program, or none. While one does, `doubts` are the copy's.
    pub fn count_copy(&mut self, copy: Option<CorrectedCopy>) {
        let doubts = std::mem::take(&mut self.doubts);
        self.settled_doubts.extend(doubts.into_iter().filter(|_| self.corrected.is_none()));
        self.corrected = copy.map(Box::new);
    }

    /// A result with no program, no cases and no score yet.
    pub fn new(problem: &str, status: Status) -> Self {
        Self {
            problem: problem.to_owned(),
            status,
            score: None,
            max_score: 0.0,
            tests_share: 0.0,
            tests_when_set: None,
            late: false,
            timing: Timing::default(),
            other_versions: Vec::new(),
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
            corrected: None,
            comments: Vec::new(),
            adjusted_by: 0.0,
            adjustments: Vec::new(),
        }
    }
}

/// A copy of a program with a marker's edit, and how it did on today's cases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CorrectedCopy {
    /// As a diff.
    pub changes: String,
    /// The edit quotes a hidden case's answer, so students must not see it.
    pub secret: bool,
    pub result: ProblemResult,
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
    #[serde(serialize_with = "super::text::as_points")]
    pub score: f64,
    #[serde(serialize_with = "super::text::as_points")]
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
    /// The instructor's words for a student who failed this case, even if it is hidden.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<Arc<str>>,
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
            hint: None,
            failure: None,
        }
    }

    pub fn is_sample(&self) -> bool {
        &*self.group == SAMPLE_GROUP
    }

    pub fn is_hidden(&self) -> bool {
        self.visibility() == Visibility::Hidden
    }

    /// Whether it has an input to quote, shrink and mend against. A test that is code has none.
    pub fn has_input(&self) -> bool {
        self.visibility.is_none()
    }

    pub fn visibility(&self) -> Visibility {
        let usual = if self.is_sample() { Visibility::Visible } else { Visibility::Hidden };
        self.visibility.unwrap_or(usual)
    }
}

/// When students may see why a case failed, in Gradescope's terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
