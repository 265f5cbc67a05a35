//! Turns a program into a set of features, which are hashes of small parts of it.
//!
//! Features of structure see no name and no string, so no renaming changes them:
//! - each run of four tokens;
//! - each run of eight, with the pattern in which its names repeat;
//! - each link from one use of a name to the next, by the tokens around both. It survives whatever
//!   is put between the two.
//!
//! The other features are words, wherever they stand: in code, in strings and in comments.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::lexeme::{Lexeme, Lexemes};
use super::outline::{Keep, Outline};
use super::statement::Syntax;
use crate::language::{Kind, Language};
use crate::model::SourceText;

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
        let Outline { is_used, sections } = Outline::new(&lexemes.code, Syntax::of(language), keep);
        let sections = sections.iter().map(|places| symbols(&lexemes.code, places)).collect();
        Self { lexemes, is_used, sections }
    }

    /// In order, each once.
    pub fn features(&self) -> Vec<Feature> {
        let mut features = Vec::new();
        for section in &self.sections {
            features.extend(section.windows(SHORT_RUN).map(short_run));
            features.extend(section.windows(LONG_RUN).map(long_run));
            features.extend(links(section));
        }
        for (lexeme, _) in self.lexemes.code.iter().zip(&self.is_used).filter(|(_, used)| **used) {
            match lexeme.kind {
                Kind::String => features.extend(lexeme.words().map(Feature::word)),
                _ => features.push(Feature::word(lexeme.text)),
            }
        }
        let remarks = self.lexemes.comments.iter().flat_map(Lexeme::words);
        features.extend(remarks.map(|word| Feature::word((Kind::Comment, word.to_lowercase()))));
        features.sort_unstable();
        features.dedup();
        features
    }
}

fn symbols(code: &[Lexeme], places: &[usize]) -> Vec<Symbol> {
    let mut last_seen = HashMap::new();
    let symbol = |(position, &at): (usize, &usize)| {
        let Lexeme { kind, text, .. } = code[at];
        let shape = match kind {
            Kind::Name | Kind::String => kind as u64,
            _ => combine(text.bytes().map(|byte| byte.to_ascii_lowercase().into())),
        };
        let last = if kind == Kind::Name { last_seen.insert(text, position) } else { None };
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

fn links(section: &[Symbol]) -> impl Iterator<Item = Feature> {
    let context = move |position: usize| {
        let end = section.len().min(position + CONTEXT + 1);
        combine(section[position.saturating_sub(CONTEXT)..end].iter().map(|symbol| symbol.shape))
    };
    let repeated = section.iter().enumerate().filter(|(_, symbol)| symbol.repeats > 0);
    repeated.map(move |(position, symbol)| {
        Feature::structure([context(position - symbol.repeats), context(position)])
    })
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
