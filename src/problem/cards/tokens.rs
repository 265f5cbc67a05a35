//! Reading an input word by word, with errors that name the line.

use std::ops::RangeInclusive;

use super::Invalid;
use crate::model::text;

pub struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last token taken.
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches('\u{feff}'), line: 1 }
    }

    /// The next word. `what` names it in an error.
    pub fn word(&mut self, what: &str) -> Result<&'a str, Invalid> {
        self.take(what, char::is_whitespace)
    }

    /// The next number, which a comma may end.
    pub fn number(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, Invalid> {
        let word = self.take(what, |c| c.is_whitespace() || c == ',')?;
        let number = word.parse().ok().filter(|n| range.contains(n) && !word.starts_with('+'));
        number.ok_or_else(|| {
            self.unexpected(&format!("{what} from {} to {}", range.start(), range.end()), word)
        })
    }

    /// Takes `symbol` if it comes next.
    pub fn skip(&mut self, symbol: &str) -> bool {
        let found = self.rest.trim_start().starts_with(symbol);
        if found {
            self.skip_space();
            self.rest = &self.rest[symbol.len()..];
        }
        found
    }

    /// Takes the next word if it is exactly `word`.
    pub fn skip_word(&mut self, word: &str) -> bool {
        self.rest.split_whitespace().next() == Some(word) && self.skip(word)
    }

    pub fn end(&mut self) -> Result<(), Invalid> {
        match self.word("more") {
            Ok(word) => Err(self.unexpected("the end of the input", word)),
            Err(_) => Ok(()),
        }
    }

    pub fn invalid(&self, message: impl Into<String>) -> Invalid {
        Invalid { line: self.line, message: message.into() }
    }

    pub fn unexpected(&self, expected: &str, found: &str) -> Invalid {
        let found = text::head(found, 1, 40);
        self.invalid(format!("expected {expected}, found `{}`", text::visible_line(&found)))
    }

    /// One character, and all that follow it up to a separator.
    fn take(&mut self, what: &str, separates: fn(char) -> bool) -> Result<&'a str, Invalid> {
        if self.rest.trim_start().is_empty() {
            return Err(self.invalid(format!("expected {what}, found the end of the input")));
        }
        self.skip_space();
        let end = self.rest.char_indices().skip(1).find(|&(_, c)| separates(c));
        let (word, rest) = self.rest.split_at(end.map_or(self.rest.len(), |(at, _)| at));
        self.rest = rest;
        Ok(word)
    }

    fn skip_space(&mut self) {
        let rest = self.rest.trim_start();
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.rest = rest;
    }
}
