//! Where the judge cannot tell right from wrong, it keeps the lower score and asks a person.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub cause: DoubtCause,
    /// What was seen, in a sentence that quotes no hidden case.
    pub summary: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DoubtCause {
    /// The answer is in the output, among other things that could be one.
    ExtraOutput,
    /// Another file of the hand-in could be the one that was meant.
    OtherFile,
    /// The program talks through windows, where nothing can be typed or read.
    DialogBox,
    /// The source may be for a newer compiler than the installed one.
    NewerSyntax,
    /// The program needs a library that this machine lacks.
    AbsentLibrary,
    /// The source is saved as a word processor's document.
    RichText,
}

impl Doubt {
    pub fn new(cause: DoubtCause, summary: impl Into<String>) -> Self {
        Self { cause, summary: summary.into() }
    }
}

impl fmt::Display for DoubtCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
