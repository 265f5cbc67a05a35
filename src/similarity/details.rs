//! The small things that a person would notice in two programs: a comment, a misspelling, a name.
//!
//! They are taken from unused code too, where a shared one is the more telling.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::fingerprint::hash;
use super::lexeme::Lexemes;
use crate::model::{Rarity, RarityKind, text};
use crate::syntax::TokenKind;

/// Anything shorter is shared by chance.
const SHORTEST: usize = 4;
const LONGEST_SHOWN: usize = 160;
const MOST_OF_A_KIND: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Detail {
    kind: RarityKind,
    text: String,
}

pub fn details(lexemes: &Lexemes, wrong_outputs: &[String]) -> BTreeSet<Detail> {
    let mut found = BTreeSet::new();
    let mut add = |kind, text: &str| {
        if text.len() >= SHORTEST {
            found.insert(Detail { kind, text: text.to_owned() });
        }
    };
    for lexeme in lexemes.code.iter().chain(&lexemes.comments) {
        match lexeme.kind {
            TokenKind::Name => add(RarityKind::Name, lexeme.text),
            TokenKind::Number => add(RarityKind::Number, lexeme.text),
            TokenKind::String => add(RarityKind::String, lexeme.text),
            TokenKind::Comment if lexeme.words().next().is_some() => {
                let words: Vec<_> = lexeme.text.split_whitespace().collect();
                add(RarityKind::Comment, words.join(" ").trim_matches(['/', '*', '#', ' ']));
            }
            _ => {}
        }
        if matches!(lexeme.kind, TokenKind::String | TokenKind::Comment) {
            lexeme.words().for_each(|word| add(RarityKind::Word, word));
        }
    }
    wrong_outputs.iter().for_each(|output| add(RarityKind::WrongOutput, output));
    found
}

/// How many programs have each detail, by its hash.
#[derive(Default)]
pub struct Tally(HashMap<u64, usize>);

impl Tally {
    pub fn keys(details: &BTreeSet<Detail>) -> Vec<u64> {
        details.iter().map(hash).collect()
    }

    /// Adds one author's.
    pub fn add(&mut self, mut keys: Vec<u64>) {
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            *self.0.entry(key).or_default() += 1;
        }
    }

    /// Makes these details no rarity, whoever has them.
    pub fn forget(&mut self, details: &BTreeSet<Detail>) {
        for detail in details {
            self.0.remove(&hash(detail));
        }
    }

    /// The details that both have, and at most `most` programs in all.
    pub fn rarities(&self, [left, right]: &[BTreeSet<Detail>; 2], most: usize) -> Vec<Rarity> {
        let counted = |detail| Some((*self.0.get(&hash(detail))?, detail));
        let mut rare: Vec<(usize, &Detail)> =
            left.intersection(right).filter_map(counted).collect();
        rare.retain(|&(programs, _)| programs <= most);
        rare.sort_by_key(|&(programs, detail)| (programs, detail.kind, Reverse(detail.text.len())));

        let mut shown: Vec<Rarity> = Vec::new();
        for (programs, Detail { kind, text }) in rare {
            let is_repeat =
                *kind == RarityKind::Word && shown.iter().any(|other| other.text.contains(text));
            let of_its_kind = shown.iter().filter(|other| other.kind == *kind).count();
            if !is_repeat && of_its_kind < MOST_OF_A_KIND {
                let text = text::head(text, 1, LONGEST_SHOWN);
                shown.push(Rarity { kind: *kind, text, programs });
            }
        }
        shown
    }
}
