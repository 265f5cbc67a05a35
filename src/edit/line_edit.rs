//! A change to one line. It moves no other, so it suits a repaired copy and the original alike.

use std::ops::Range;

use super::code::Code;

/// Nobody would read a change in a longer line, and each edit holds a copy of it.
const LONGEST_LINE: usize = 400;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub line: usize,
    /// The whole line, without its line break.
    pub before: String,
    pub after: String,
    /// The slip that it undoes, such as "`<` for `<=`".
    pub cause: String,
}

impl Edit {
    /// The text with this edit; `None` if its line says something else.
    pub fn apply(&self, text: &str) -> Option<String> {
        let mut start = 0;
        for _ in 1..self.line {
            start += text[start..].find(['\n', '\r'])?;
            start += if text[start..].starts_with("\r\n") { 2 } else { 1 };
        }
        let rest = text[start..].strip_prefix(&self.before)?;
        (rest.is_empty() || rest.starts_with(['\n', '\r']))
            .then(|| [&text[..start], &self.after, rest].concat())
    }
}

impl Code<'_> {
    /// Puts `new` in place of these bytes, which must be on the line where word `at` starts.
    pub(super) fn edit(
        &self,
        at: usize,
        bytes: Range<usize>,
        new: &str,
        cause: impl Into<String>,
    ) -> Option<Edit> {
        let line = self.line_around(self.words[at].range.start);
        let fits = line.len() <= LONGEST_LINE && line.start <= bytes.start && bytes.end <= line.end;
        (fits && self.text[bytes.clone()] != *new).then(|| Edit {
            line: self.words[at].line,
            before: self.text[line.clone()].to_owned(),
            after: [&self.text[line.start..bytes.start], new, &self.text[bytes.end..line.end]]
                .concat(),
            cause: cause.into(),
        })
    }

    pub(super) fn replace(&self, at: usize, new: &str) -> Option<Edit> {
        let place = match self.heading(at) {
            Some("for" | "while") => " in a loop's heading",
            Some(_) => " in a condition",
            None => "",
        };
        let cause = format!("`{}` for `{new}`{place}", self.word(at));
        self.edit(at, self.words[at].range.clone(), new, cause)
    }

    pub(super) fn append(&self, at: usize, new: &str, cause: impl Into<String>) -> Option<Edit> {
        let end = self.words[at].range.end;
        self.edit(at, end..end, new, cause)
    }

    pub(super) fn prepend(&self, at: usize, new: &str, cause: impl Into<String>) -> Option<Edit> {
        let start = self.words[at].range.start;
        self.edit(at, start..start, new, cause)
    }

    /// Takes out the words from `first` to `last`.
    pub(super) fn remove(&self, first: usize, last: usize, cause: &str) -> Option<Edit> {
        self.edit(first, self.words[first].range.start..self.words.get(last)?.range.end, "", cause)
    }

    /// Gives `value` to the variable that this line declares without one.
    pub fn initialise(&self, name: &str, line: usize, value: &str) -> Option<Edit> {
        let at = self.words.iter().enumerate().position(|(at, word)| {
            word.line == line && word.text == name && matches!(self.word(at + 1), "," | ";")
        })?;
        self.append(at, &format!(" = {value}"), "a variable with no first value")
    }
}
