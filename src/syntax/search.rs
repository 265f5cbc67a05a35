//! Searches and rewrites sources without mistaking their strings and comments for code.

use regex::bytes::{Captures, Regex};

use super::{Syntax, Token, TokenKind};

/// Where a match must start in order to count.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Within {
    Code,
    Strings,
}

impl Syntax {
    /// Whether the pattern matches from somewhere outside the source's strings and comments.
    pub fn holds(&self, source: &[u8], pattern: &Regex) -> bool {
        let tokens = if pattern.is_match(source) { self.tokens(source) } else { return false };
        pattern.find_iter(source).any(|found| lies(&tokens, found.start(), Within::Code))
    }

    pub fn replace(&self, source: &[u8], pattern: &Regex, new: &str, within: Within) -> Vec<u8> {
        let tokens = if pattern.is_match(source) { self.tokens(source) } else { vec![] };
        let replace = |groups: &Captures| {
            let found = groups.get_match();
            if !lies(&tokens, found.start(), within) {
                return found.as_bytes().to_vec();
            }
            let mut text = Vec::new();
            groups.expand(new.as_bytes(), &mut text);
            text
        };
        pattern.replace_all(source, replace).into_owned()
    }
}

fn lies(tokens: &[Token], at: usize, within: Within) -> bool {
    let token = tokens.get(tokens.partition_point(|token| token.range.end <= at));
    match token.map(|token| token.kind) {
        Some(TokenKind::Comment) => false,
        Some(TokenKind::String) => within == Within::Strings,
        _ => within == Within::Code,
    }
}
