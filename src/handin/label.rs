//! What a name at the top of a download says: whose it is, when it came, and the file's own name.

use crate::model::System;

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Label {
    pub system: System,
    pub id: String,
    pub name: String,
    /// The id stands in for the student's own, which the download does not give.
    pub is_anonymous: bool,
    pub late: bool,
    pub moment: Moment,
    /// Canvas's number for the attached file, which grows with time.
    pub attachment: u64,
    /// What the student called it. Empty for a folder that the system made.
    pub file: String,
    pub kind: Kind,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Files,
    /// A page with what the student typed into a text box.
    Typed,
    /// Blackboard's account of an attempt.
    Receipt,
}

/// When something was handed in. A student's items of one moment are one upload.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    /// A date in a form that could not be read with certainty.
    Unread(String),
    /// Numbers that sort in order of time. Empty where a download has one attempt.
    At(Vec<u64>),
}

impl Default for Moment {
    fn default() -> Self {
        Self::At(Vec::new())
    }
}

impl Label {
    /// A name that the system left out is the id.
    pub fn new(system: System, id: &str, name: &str, file: &str) -> Self {
        let name = if name.is_empty() { id } else { name };
        let file = if matches!(file, "." | "..") { "unnamed" } else { file };
        Self { system, id: id.into(), name: name.into(), file: file.into(), ..Self::default() }
    }
}
