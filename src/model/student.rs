//! Who was graded, and what became of their files.

use serde::{Deserialize, Serialize};

use super::{ProblemResult, Step};

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// `None` while any problem has no score.
    #[serde(serialize_with = "super::text::as_points")]
    pub score: Option<f64>,
    #[serde(serialize_with = "super::text::as_points")]
    pub max_score: f64,
    /// The points that `judge adjust` added to the sum of the problems' scores.
    #[serde(default)]
    pub adjusted_by: f64,
    /// Each adjustment of the total, and last their sum.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<Step>,
    /// Some program of theirs is late. Only `judge adjust --late` deducts for it.
    pub late: bool,
    pub origin: Origin,
    /// Another student's id differs from this one only in letter case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_lookalike: bool,
    /// One for every problem of the exam, in its order.
    pub problems: Vec<ProblemResult>,
    /// Every file handed in that is no part of a graded program, and why.
    pub other_files: Vec<FileNote>,
}

/// Who the download says that a student, or a group, is.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub system: System,
    /// As the system has it, which two students may share. Empty where it gave none.
    pub id: String,
    /// The id is one for anonymous grading, and no key of the gradebook.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_anonymous: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
    /// The names of the student's files and folders at the top of the download, unchanged.
    pub entries: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileNote {
    pub path: String,
    pub note: String,
}

/// A learning system.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    /// A plain folder per student.
    #[default]
    Folders,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    Autolab,
}

impl System {
    /// Whether its hand-ins belong in its own gradebook, and in no other.
    pub fn has_gradebook(self) -> bool {
        matches!(self, Self::Canvas | Self::Moodle | Self::Blackboard | Self::Brightspace)
    }
}
