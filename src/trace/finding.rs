//! What a tool found, and where.

use regex::Captures;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    /// The calls that led to it, the innermost first. Some may be in libraries.
    pub places: Vec<Place>,
    /// What the line does, with no name or value: "divides by zero".
    pub cause: &'static str,
    /// The same with all that is known, which may quote the input.
    pub detail: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// As the tool wrote it.
    pub path: String,
    pub line: usize,
}

// The causes that several languages share, so that a class's are counted together.
pub const BAD_INDEX: &str = "uses an index that is out of range";
pub const DIVISION: &str = "divides by zero";
pub const RECURSION: &str = "is in a function that calls itself too deeply";
pub const MEMORY: &str = "asks for more memory than there is";
pub const NOT_A_NUMBER: &str = "takes something for a number that is none";
pub const UNSET: &str = "reads a variable before it is set";

impl Finding {
    pub fn new(places: Vec<Place>, cause: &'static str) -> Self {
        Self { places, cause, detail: cause.into() }
    }

    /// Adds the tool's own words.
    pub(super) fn quoting(self, words: &str) -> Self {
        Self { detail: format!("{} ({})", self.cause, words.trim()), ..self }
    }
}

impl Place {
    /// From the groups `path` and `line`.
    pub(super) fn of(groups: &Captures) -> Option<Self> {
        Some(Self { path: groups["path"].to_owned(), line: groups["line"].parse().ok()? })
    }

    /// The name of the file, unless it is in a folder of the system's.
    pub fn file_name(&self) -> Option<&str> {
        let is_system = self.path.starts_with("../")
            || self.path.starts_with('/')
                && ["/lib/", "/include/"].iter().any(|part| self.path.contains(part));
        self.path.rsplit('/').next().filter(|_| !is_system)
    }
}
