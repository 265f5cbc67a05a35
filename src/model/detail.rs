//! The few lines that show why a run failed. They are stored as one text.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Detail {
    /// Standard error, output or a checker's message. It may be empty.
    Text(String),
    /// The answer against the output, from the line where they first differ.
    Diff(Vec<DiffLine>),
}

#[derive(Debug, Clone, PartialEq)]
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

impl From<Detail> for String {
    fn from(detail: Detail) -> Self {
        detail.to_string()
    }
}

impl From<String> for Detail {
    /// Only a text that is a diff from its first line to its last is read as one.
    fn from(stored: String) -> Self {
        let whole = stored.strip_suffix('\n').filter(|text| text.starts_with(['-', '+']));
        let lines = whole.and_then(|text| text.split('\n').map(stored_line).collect());
        lines.map_or(Self::Text(stored), Self::Diff)
    }
}

fn stored_line(line: &str) -> Option<DiffLine> {
    match line.split_at_checked(2)? {
        ("- ", text) => Some(DiffLine::Expected(text.into())),
        ("+ ", text) => Some(DiffLine::Actual(text.into())),
        ("  ", text) if text.trim_start_matches(' ') == "^" => {
            Some(DiffLine::Pointer(text.len() - 1))
        }
        ("  ", text) => Some(DiffLine::Same(text.into())),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{DiffLine::*, *};
    use crate::model::testing::seeded;

    #[test]
    fn only_a_whole_diff_is_read_as_one() {
        let diff = vec![Expected("ab".into()), Actual("ac".into()), Pointer(1), Same("d".into())];
        assert_eq!(Detail::from("- ab\n+ ac\n   ^\n  d\n".to_owned()), Detail::Diff(diff));
        for text in ["", "- a\n+ b", "- a\nError\n", "  at Main\n"] {
            assert_eq!(Detail::from(text.to_owned()), Detail::Text(text.into()));
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_text_is_stored_as_it_was_read(text in "([-+ ] [ ^aé\r]{0,3}\n){0,4}[a\n]?") {
            prop_assert_eq!(Detail::from(text.clone()).to_string(), text);
        }
    }
}
