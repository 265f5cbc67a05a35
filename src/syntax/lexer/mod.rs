//! Splits a source into tokens, by the rules that `lexicons.rs` lists for its language.
//!
//! Any bytes can be split, in linear time, and the tokens together are the whole source. No token
//! ends inside a UTF-8 character, so their ranges can slice text. A string is one token, with
//! whatever it interpolates.

mod lexicons;
mod rule;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

pub use rule::TokenKind;
use rule::{Matcher, Rule};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    /// Its bytes in the source.
    pub range: Range<usize>,
    /// The line that it starts on, from 1.
    pub line: usize,
}

#[derive(Debug)]
pub struct Lexer {
    /// The first that matches makes the token.
    matchers: Vec<Matcher>,
    /// For each byte, the places of the matchers that can start with it. Trying all is slow.
    candidates: Vec<Vec<usize>>,
    keywords: HashSet<&'static [u8]>,
    pub ignores_case: bool,
    /// What must come before code for it to be read as such.
    pub opening: &'static str,
}

impl Lexer {
    /// The lexer for the language of this id. `comments` is a pattern to use in place of its own.
    pub fn new(language: &str, comments: Option<&str>) -> Self {
        let lexicon = lexicons::of(language);
        let given = comments.and_then(|pattern| Matcher::for_comments(pattern).ok());
        let is_replaced = |rule: &&Rule| given.is_some() && rule.kind == TokenKind::Comment;
        let rules = lexicon.rules.iter().filter(|rule| !is_replaced(rule)).chain(lexicons::COMMON);
        let built_in: Vec<_> = rules.map(Matcher::new).collect();
        let keywords = lexicon.keywords.iter().flat_map(|words| words.split_whitespace());
        let matchers: Vec<_> = given.into_iter().chain(built_in).collect();
        let candidates =
            |byte| (0..matchers.len()).filter(|&at| matchers[at].can_start_with(byte)).collect();
        Self {
            candidates: (0..=u8::MAX).map(candidates).collect(),
            matchers,
            keywords: keywords.map(str::as_bytes).collect(),
            ignores_case: lexicon.ignores_case,
            opening: if language == "php" { "<?php " } else { "" },
        }
    }

    pub fn tokens(&self, source: &[u8]) -> Vec<Token> {
        let (mut tokens, mut start, mut line) = (Vec::new(), 0, 1);
        while start < source.len() {
            let mut candidates = self.candidates[usize::from(source[start])].iter();
            let found = candidates.find_map(|&at| self.matchers[at].token_at(source, start));
            let (kind, end) = found.unwrap_or((TokenKind::Operator, start + 1));
            let is_keyword = kind == TokenKind::Name && self.is_keyword(&source[start..end]);
            let kind = if is_keyword { TokenKind::Keyword } else { kind };
            tokens.push(Token { kind, range: start..end, line });
            line += (start..end).filter(|&at| ends_line(source, at)).count();
            start = end;
        }
        tokens
    }

    fn is_keyword(&self, word: &[u8]) -> bool {
        self.keywords.contains(word)
            || self.ignores_case && self.keywords.contains(&*word.to_ascii_lowercase())
    }
}

/// A line ends with LF, CR LF, or CR alone.
fn ends_line(source: &[u8], at: usize) -> bool {
    source[at] == b'\n' || source[at] == b'\r' && source.get(at + 1) != Some(&b'\n')
}
