//! The few lines that show why a run failed.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Detail {
    /// Standard error, output or a checker's message. It may be empty.
    Text(String),
    /// The answer against the output, from the line where they first differ.
    Diff(Vec<DiffLine>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiffLine {
    Expected(String),
    Actual(String),
    Same(String),
    /// How many characters of the line above come before the first difference.
    Pointer(usize),
}

impl Detail {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.is_empty(),
            Self::Diff(lines) => lines.is_empty(),
        }
    }

    /// Empty for a diff.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn is_diff(&self) -> bool {
        matches!(self, Self::Diff(_))
    }
}

impl Default for Detail {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Diff(lines) => lines.iter().try_for_each(|line| writeln!(f, "{line}")),
        }
    }
}

impl fmt::Display for DiffLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Expected(line) => write!(f, "- {line}"),
            Self::Actual(line) => write!(f, "+ {line}"),
            Self::Same(line) => write!(f, "  {line}"),
            Self::Pointer(column) => write!(f, "  {}^", " ".repeat(*column)),
        }
    }
}
