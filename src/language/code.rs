//! Searches and rewrites sources without mistaking their strings and comments for code.

use regex::bytes::{Captures, Regex};

use super::lexer::{Kind, Lexer, Token};
use crate::model::File;

/// Where a match must start in order to count.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Within {
    Code,
    Strings,
}

/// Whether the pattern matches any source, from somewhere outside its strings and comments.
pub fn holds(lexer: &Lexer, sources: &[File], pattern: &Regex) -> bool {
    sources.iter().filter(|file| pattern.is_match(&file.bytes)).any(|file| {
        let tokens = lexer.tokens(&file.bytes);
        pattern.find_iter(&file.bytes).any(|found| lies(&tokens, found.start(), Within::Code))
    })
}

pub fn replace(
    lexer: &Lexer,
    source: &[u8],
    pattern: &Regex,
    replacement: &str,
    within: Within,
) -> Vec<u8> {
    let tokens = if pattern.is_match(source) { lexer.tokens(source) } else { vec![] };
    let replace = |groups: &Captures| {
        let found = groups.get_match();
        if !lies(&tokens, found.start(), within) {
            return found.as_bytes().to_vec();
        }
        let mut text = Vec::new();
        groups.expand(replacement.as_bytes(), &mut text);
        text
    };
    pattern.replace_all(source, replace).into_owned()
}

fn lies(tokens: &[Token], at: usize, within: Within) -> bool {
    let token = tokens.get(tokens.partition_point(|token| token.range.end <= at));
    match token.map(|token| token.kind) {
        Some(Kind::Comment) => false,
        Some(Kind::String) => within == Within::Strings,
        _ => within == Within::Code,
    }
}
