use std::fmt;

use serde::{Deserialize, Serialize};

/// How a program did on one case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    /// The right answer, wrongly written.
    WrongFormat,
    WrongAnswer,
    RuntimeError,
    OutputLimit,
    MemoryLimit,
    TimeLimit,
    /// Stopped at a short limit, because the program had not ended on other cases.
    Skipped,
}

impl Verdict {
    /// Whether the program found the answer, however it wrote it.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Accepted | Self::WrongFormat)
    }

    /// Whether the judge stopped the program at a limit.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::OutputLimit | Self::MemoryLimit | Self::TimeLimit | Self::Skipped)
    }
}

/// How a student did on one problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Accepted,
    Failed,
    CompileError,
    Missing,
    /// A person must look. There is no score.
    Unresolved,
    /// The judge or the machine failed. There is no score.
    JudgeFault,
}

impl Status {
    /// Whether the judge could give it a score.
    pub fn is_judged(self) -> bool {
        !matches!(self, Self::Unresolved | Self::JudgeFault)
    }
}

// Both are shown as they are written in `results.json`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
