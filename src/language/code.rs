//! Searches and rewrites a source without mistaking its strings and comments for code.

use regex::bytes::{Captures, Regex};

use super::lexer::{Kind, Lexer, Token};

/// A source with its tokens.
pub struct Code<'s> {
    source: &'s [u8],
    tokens: Vec<Token>,
}

/// Where a match must start in order to count.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Within {
    Code,
    Strings,
}

impl<'s> Code<'s> {
    pub fn new(lexer: &Lexer, source: &'s [u8]) -> Self {
        Self { source, tokens: lexer.tokens(source) }
    }

    /// Whether the pattern matches from somewhere outside strings and comments.
    pub fn has(&self, pattern: &Regex) -> bool {
        pattern.find_iter(self.source).any(|found| self.lies(found.start(), Within::Code))
    }

    pub fn replace(&self, pattern: &Regex, replacement: &str, within: Within) -> Vec<u8> {
        let replace = |groups: &Captures| {
            let found = groups.get_match();
            if !self.lies(found.start(), within) {
                return found.as_bytes().to_vec();
            }
            let mut text = Vec::new();
            groups.expand(replacement.as_bytes(), &mut text);
            text
        };
        pattern.replace_all(self.source, replace).into_owned()
    }

    fn lies(&self, at: usize, within: Within) -> bool {
        let token = self.tokens.get(self.tokens.partition_point(|token| token.range.end <= at));
        match token.map(|token| token.kind) {
            Some(Kind::Comment) => false,
            Some(Kind::String) => within == Within::Strings,
            _ => within == Within::Code,
        }
    }
}
