//! What can be seen only across the class. None of it changes a score.

use serde::{Deserialize, Serialize};

use super::{Counterexample, Similarity, Verdict};

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Insights {
    /// The most common first.
    pub mistakes: Vec<Mistake>,
    pub flags: Vec<Flag>,
    #[serde(default)]
    pub similarity: Similarity,
}

/// Two or more students whose programs fail in the same way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub problem: String,
    pub verdict: Verdict,
    /// Such as "wrong when N = 10, C = 2".
    pub summary: String,
    /// Student ids.
    pub students: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
}

/// Something worth an instructor's look.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    pub kind: FlagKind,
    pub problem: String,
    pub summary: String,
    /// Student ids.
    pub students: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FlagKind {
    /// Passes the samples and next to nothing else.
    SamplesOnly,
    /// The same source, apart from spacing and comments.
    Identical,
    /// Far more alike than the programs of this class usually are.
    Similar,
    /// A case that nearly all otherwise right programs fail.
    SuspectCase,
    /// Needs a library that this machine lacks.
    MissingLibrary,
}

impl FlagKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::SamplesOnly => "Passes only the samples",
            Self::Identical => "Identical hand-ins",
            Self::Similar => "Similar programs",
            Self::SuspectCase => "Suspect case",
            Self::MissingLibrary => "Missing library",
        }
    }
}

impl std::fmt::Display for FlagKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}
