//! Turns a program into a set of features, which are hashes of small parts of it.
//!
//! Features of structure see no name and no string, so no renaming changes them:
//! - each run of four tokens;
//! - each run of eight, with the pattern in which its names repeat;
//! - each link from one use of a name to the next, by the tokens around both. It survives whatever
//!   is put between the two.
//!
//! The other features are words, wherever they stand: in code, in strings and in comments.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::lexeme::{Lexeme, Lexemes};
use super::sections::{Keep, Sections};
use crate::language::Language;
use crate::model::SourceText;
use crate::syntax::TokenKind;

const SHORT_RUN: usize = 4;
pub const LONG_RUN: usize = 8;

/// How many tokens on each side describe a use of a name.
const CONTEXT: usize = 2;

/// A hash whose lowest bit says whether it is of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(u64);

impl Feature {
    fn structure(parts: impl IntoIterator<Item = u64>) -> Self {
        Self(combine(parts) & !1)
    }

    fn word(word: impl Hash) -> Self {
        Self(hash(word) | 1)
    }

    pub fn is_word(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A token as it is compared.
#[derive(Debug, Clone, Copy)]
pub struct Symbol {
    /// Its place in the program's code.
    pub at: usize,
    /// The same for all names, and for all strings.
    pub shape: u64,
    /// How many symbols back the same name last stood in this section, or 0.
    repeats: usize,
}

/// A program, ready to be compared.
pub struct Prepared<'s> {
    pub lexemes: Lexemes<'s>,
    pub is_used: Vec<bool>,
    pub sections: Vec<Vec<Symbol>>,
}

impl<'s> Prepared<'s> {
    pub fn new(language: &Language, files: &'s [SourceText], keep: Keep) -> Self {
        let lexemes = Lexemes::new(language, files);
        let Sections { is_used, places } = Sections::new(language, files, &lexemes.code, keep);
        let sections = places.iter().map(|places| symbols(&lexemes.code, places)).collect();
        Self { lexemes, is_used, sections }
    }

    /// In order, each once.
    pub fn features(&self) -> Vec<Feature> {
        let mut features = Vec::new();
        for section in &self.sections {
            features.extend(structure(section).map(|(feature, _)| feature));
        }
        for (lexeme, _) in self.lexemes.code.iter().zip(&self.is_used).filter(|(_, used)| **used) {
            match lexeme.kind {
                TokenKind::String => features.extend(lexeme.words().map(Feature::word)),
                _ => features.push(Feature::word(lexeme.text)),
            }
        }
        let remarks = self.lexemes.comments.iter().flat_map(Lexeme::words);
        features
            .extend(remarks.map(|word| Feature::word((TokenKind::Comment, word.to_lowercase()))));
        features.sort_unstable();
        features.dedup();
        features
    }

    /// The features of structure in the order of the code, each with its token's place. One that
    /// only repeats another with other numbers is left out, or any table would be a rare part.
    pub fn trail(&self) -> Vec<(Feature, usize)> {
        let blurred = |symbol: &Symbol| match self.lexemes.code[symbol.at].kind {
            TokenKind::Number => Symbol { shape: TokenKind::Number as u64, ..*symbol },
            _ => *symbol,
        };
        let (mut trail, mut seen) = (Vec::new(), HashSet::new());
        for section in &self.sections {
            let without_numbers: Vec<_> = section.iter().map(blurred).collect();
            let both = structure(section).zip(structure(&without_numbers));
            trail.extend(
                both.filter(|(_, (blurred, _))| seen.insert(*blurred)).map(|(step, _)| step),
            );
        }
        trail
    }
}

/// Each with the place of the token where it is.
fn structure(section: &[Symbol]) -> impl Iterator<Item = (Feature, usize)> {
    section.iter().enumerate().flat_map(|(position, symbol)| {
        let run = |length| section.get(position..position + length);
        let features =
            [run(SHORT_RUN).map(short_run), run(LONG_RUN).map(long_run), link(section, position)];
        features.into_iter().flatten().map(|feature| (feature, symbol.at))
    })
}

fn symbols(code: &[Lexeme], places: &[usize]) -> Vec<Symbol> {
    let mut last_seen = HashMap::new();
    let symbol = |(position, &at): (usize, &usize)| {
        let Lexeme { kind, text, .. } = code[at];
        let shape = match kind {
            TokenKind::Name | TokenKind::String => kind as u64,
            _ => combine(text.bytes().map(|byte| byte.to_ascii_lowercase().into())),
        };
        let last = if kind == TokenKind::Name { last_seen.insert(text, position) } else { None };
        Symbol { at, shape, repeats: last.map_or(0, |last| position - last) }
    };
    places.iter().enumerate().map(symbol).collect()
}

fn short_run(run: &[Symbol]) -> Feature {
    Feature::structure(run.iter().map(|symbol| symbol.shape))
}

pub fn long_run(run: &[Symbol]) -> Feature {
    Feature::structure(run.iter().enumerate().flat_map(|(before, symbol)| {
        [symbol.shape, if symbol.repeats <= before { symbol.repeats as u64 } else { 0 }]
    }))
}

fn link(section: &[Symbol], position: usize) -> Option<Feature> {
    let context = |position: usize| {
        let end = section.len().min(position + CONTEXT + 1);
        combine(section[position.saturating_sub(CONTEXT)..end].iter().map(|symbol| symbol.shape))
    };
    let back = section[position].repeats;
    (back > 0).then(|| Feature::structure([context(position - back), context(position)]))
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Hashes numbers in their order, several times as fast as [`hash`].
fn combine(parts: impl IntoIterator<Item = u64>) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    parts.into_iter().fold(ODD, |state, part| (state ^ part).wrapping_mul(ODD).rotate_left(29))
}
