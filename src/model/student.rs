//! Who was graded, and what became of their files.

use serde::{Deserialize, Serialize};

use super::ProblemResult;

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// `None` while any problem has no score.
    pub score: Option<f64>,
    pub max_score: f64,
    /// As the learning system marked it. Never deducted.
    pub late: bool,
    /// One for every problem of the exam, in its order.
    pub problems: Vec<ProblemResult>,
    /// Every file handed in that is no part of a graded program, and why.
    pub other_files: Vec<FileNote>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileNote {
    pub path: String,
    pub note: String,
}

/// A learning system.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    /// A plain folder per student.
    #[default]
    Folders,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}
