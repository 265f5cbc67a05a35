//! Where the judge cannot tell right from wrong, it keeps the lower score and asks a person.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CaseResult, text};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub cause: DoubtCause,
    /// What was seen, in a sentence that quotes no hidden case.
    pub summary: String,
    /// The points that a ruling in the student's favour would add.
    #[serde(default, serialize_with = "text::as_points")]
    pub at_stake: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better_file: Option<BetterFile>,
    /// The cases as they count if the doubt is granted, where that is known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub if_granted: Vec<CaseResult>,
}

/// A file that does better than the one that was graded.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BetterFile {
    pub path: String,
    /// The share of the problem's points that it earns.
    pub share: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DoubtCause {
    /// The answer is in the output, among other things that could be one.
    ExtraOutput,
    /// The values may be right, but have more decimals, other separators or another order.
    Notation,
    /// The program has words of its own for the answers, such as `true` for `yes`.
    OtherWords,
    /// The program is right if its variables start at zero, as they may have for its author.
    UnsetVariable,
    /// Another file of the hand-in could be the one that was meant.
    OtherFile,
    /// The program talks through windows, where nothing can be typed or read.
    DialogBox,
    /// The source may be for a newer compiler or another database than the installed one.
    NewerSyntax,
    /// The program needs a library that this machine lacks.
    AbsentLibrary,
    /// The source is saved as a word processor's document.
    RichText,
    /// Unit tests that it might pass do not build or load with the program.
    TestsCannotRun,
    /// The program is in none of the problem's `languages`.
    OtherLanguage,
    /// The code uses a name that the problem forbids.
    ForbiddenName,
    /// The code lacks something that the problem requires.
    RequiredName,
    /// The program does better with a function or a class of its own renamed.
    FunctionName,
    /// The answer differs only in letter case, and the cases do not show whether that counts.
    LetterCase,
    /// The same for spacing and line breaks.
    Spacing,
    /// A line that every answer has is missing, or says something else.
    SharedLine,
    /// The verdicts change from run to run.
    Chance,
    /// Cases were stopped early that the program might have passed.
    CutShort,
    /// The project builds only with its Makefile or `CMakeLists.txt` mended.
    BuildFile,
}

impl Doubt {
    pub fn new(cause: DoubtCause, summary: impl Into<String>) -> Self {
        Self {
            cause,
            summary: summary.into(),
            at_stake: 0.0,
            better_file: None,
            if_granted: vec![],
        }
    }

    /// The doubt about cases that could not be put to the program.
    pub fn untried() -> Self {
        let summary = "Tests that the program might pass could not be run: it lacks something that \
                       they share, or it asks for input as soon as it is loaded.";
        Self::new(DoubtCause::TestsCannotRun, summary)
    }

    /// A doubt that a changed copy of the program has put to the test. `change` opens the sentence.
    pub fn measured(cause: DoubtCause, change: &str, mut cases: Vec<CaseResult>) -> Self {
        cases.iter_mut().for_each(|case| case.failure = None);
        let passed = cases.iter().filter(|case| case.passed).count();
        let summary =
            format!("{change}, it passes {passed} of {}.", text::count(cases.len(), "case"));
        Self { if_granted: cases, ..Self::new(cause, summary) }
    }

    /// The summary, and what is at stake.
    pub fn describe(&self) -> String {
        let summary = self.summary.trim_end_matches('.');
        format!("{summary}. Up to {} more points are at stake.", text::points(self.at_stake))
    }
}

impl DoubtCause {
    pub fn title(self) -> &'static str {
        match self {
            Self::ExtraOutput => "The answer is among other output",
            Self::Notation => "The values are in another notation or order",
            Self::OtherWords => "The answer is in other words",
            Self::UnsetVariable => "The program is right only if its variables start at 0",
            Self::OtherFile => "Another file does better",
            Self::DialogBox => "The program uses dialog boxes",
            Self::NewerSyntax => "The program may need another version of its language",
            Self::AbsentLibrary => "The program needs a library that is not installed",
            Self::TestsCannotRun => "Some tests cannot be run with the program",
            Self::RichText => "The program is saved as rich text",
            Self::OtherLanguage => "The program is not in a language that the problem allows",
            Self::FunctionName => "A function or a class has another name or place",
            Self::RequiredName => "The program does not use what is required",
            Self::LetterCase => "The answer is in other letter case",
            Self::Spacing => "The answer is laid out differently",
            Self::SharedLine => "The values are right, but the words may say something else",
            Self::Chance => "The program passes on some runs and fails on others",
            Self::CutShort => "Some cases were stopped early",
            Self::BuildFile => "The build file is wrong or missing",
            Self::ForbiddenName => "The program uses a forbidden name",
        }
    }

    /// Whether it is about a rule of the problem, and so puts all that was earned in doubt.
    pub fn is_broken_rule(self) -> bool {
        matches!(self, Self::OtherLanguage | Self::ForbiddenName | Self::RequiredName)
    }
}

impl fmt::Display for DoubtCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
