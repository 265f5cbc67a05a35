//! Cuts a text into words, numbers and marks.

use std::borrow::Cow;
use std::collections::HashSet;

use regex::regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// One character that is no letter, digit or space.
    Mark,
}

#[derive(Debug, Clone)]
pub struct Piece<'t> {
    pub kind: Kind,
    /// As it was written.
    pub text: &'t str,
    /// In lower case, which is how pieces are compared.
    pub key: Cow<'t, str>,
    pub at: usize,
    pub line: usize,
}

impl Piece<'_> {
    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    pub fn is_mark(&self) -> bool {
        self.kind == Kind::Mark
    }

    pub fn is_any(&self, keys: &[&str]) -> bool {
        keys.contains(&&*self.key)
    }

    /// Whether it is a mark that prompts and labels end with.
    pub fn ends_prompt(&self) -> bool {
        self.is_any(&[":", ">", "?", "="])
    }

    pub fn touches(&self, next: &Self) -> bool {
        self.end() == next.at
    }
}

pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let number = regex!(r"\A[-−]?(?:[0-9]*\.[0-9]+(?:[eE][-+]?[0-9]+)?|[0-9]+(?:[eE][-+][0-9]+)?)");
    let (mut found, mut at, mut line) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        // `3-5` is two numbers, `--5` has no sign, and the stop in `is...5` is no decimal point.
        let can_start_number = match first {
            '-' | '−' => !before.ends_with(|c: char| c.is_ascii_digit() || c == '-'),
            '.' => !before.ends_with(|c: char| c.is_alphanumeric() || c == '.'),
            _ => first.is_ascii_digit(),
        };
        let (kind, length) = match can_start_number.then(|| number.find(rest)).flatten() {
            Some(found) => (Kind::Number, found.end()),
            None if first.is_alphabetic() => {
                (Kind::Word, rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()))
            }
            None => (Kind::Mark, first.len_utf8()),
        };
        if !first.is_whitespace() {
            let text = &rest[..length];
            let is_plain = !text.contains(|c: char| c.is_uppercase() || c == '−');
            let key =
                if is_plain { text.into() } else { text.to_lowercase().replace('−', "-").into() };
            found.push(Piece { kind, text, key, at, line });
        }
        line += usize::from(first == '\n');
        at += length;
    }
    found
}

pub fn lines<'p, 't>(
    pieces: &'p [Piece<'t>],
) -> impl DoubleEndedIterator<Item = &'p [Piece<'t>]> + Clone {
    pieces.chunk_by(|a, b| a.line == b.line)
}

/// The pieces on either side of `line[at]`.
pub fn neighbours<'p, 't>(line: &'p [Piece<'t>], at: usize) -> [Option<&'p Piece<'t>>; 2] {
    [line[..at].last(), line.get(at + 1)]
}

/// The runs of letters, in lower case.
pub fn input_words(input: &str) -> HashSet<String> {
    let words = input.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

pub fn words(pieces: &[Piece]) -> Vec<String> {
    pieces.iter().filter(|piece| piece.is_word()).map(|piece| piece.key.to_string()).collect()
}
