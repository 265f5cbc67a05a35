//! The wording that all of a problem's answers begin and end with, such as a prompt or a farewell.

use std::collections::HashSet;
use std::ops::Range;

use super::piece::{Piece, lines};

#[derive(Debug, Default)]
pub struct Frame {
    opening: Vec<String>,
    closing: Vec<String>,
}

impl Frame {
    /// `is_meaningful` picks the words that must stay out of the frame although all answers have them.
    pub fn of(answers: &[Vec<Piece>], is_meaningful: impl Fn(&Piece) -> bool) -> Self {
        let Some(first) = answers.first() else { return Self::default() };
        let shared = |side: &dyn Fn(&[Piece]) -> usize| {
            answers.iter().map(|answer| side(answer)).min().unwrap_or(0)
        };
        let start =
            shared(&|answer| matching(answer.iter(), first.iter().map(|piece| &*piece.key)));
        let end = shared(&|answer| {
            matching(answer[start..].iter().rev(), first.iter().rev().map(|piece| &*piece.key))
        });
        // Answers that are all alike do not tell their wording from their meaning.
        if answers.iter().all(|answer| answer.len() == start) {
            return Self::default();
        }
        let middles = answers.iter().flat_map(|answer| &answer[start..answer.len() - end]);
        let varying: HashSet<_> =
            middles.filter(|piece| piece.is_word()).map(|piece| &*piece.key).collect();
        let recurs = |piece: &Piece| varying.contains(&*piece.key);
        let keys = |pieces: &[Piece]| pieces.iter().map(|piece| piece.key.to_string()).collect();
        Self {
            opening: keys(opening(&first[..start], &recurs, &is_meaningful)),
            closing: keys(closing(&first[first.len() - end..], &recurs, &is_meaningful)),
        }
    }

    /// The part of a text that is left without as much of the frame as it has.
    pub fn inside(&self, pieces: &[Piece]) -> Range<usize> {
        let start = matching(pieces.iter(), self.opening.iter().map(String::as_str));
        let end =
            matching(pieces[start..].iter().rev(), self.closing.iter().rev().map(String::as_str));
        start..pieces.len() - end
    }

    pub fn has(&self, word: &str) -> bool {
        self.opening.iter().chain(&self.closing).any(|key| key == word)
    }

    /// The frame's word that stands nearest to what varies.
    pub fn nearest_word(&self) -> Option<&str> {
        self.closing
            .iter()
            .chain(self.opening.iter().rev())
            .map(String::as_str)
            .find(|key| key.starts_with(char::is_alphabetic))
    }
}

type Test<'f> = &'f dyn Fn(&Piece) -> bool;

fn matching<'p, 't: 'p, 'k>(
    pieces: impl Iterator<Item = &'p Piece<'t>>,
    keys: impl Iterator<Item = &'k str>,
) -> usize {
    pieces.zip(keys).take_while(|(piece, key)| piece.key == *key).count()
}

/// The wording at the start of what all answers share. They may share results too, as all
/// counts start with 1.
fn opening<'p, 't>(shared: &'p [Piece<'t>], recurs: Test, is_meaningful: Test) -> &'p [Piece<'t>] {
    let results =
        lines(shared).flat_map(|line| (0..line.len()).map(move |at| is_result(line, at, recurs)));
    let shared = &shared[..results.take_while(|is_result| !is_result).count()];
    // A prompt may name the possible answers, so words are suspect only after the last one.
    let prompts = shared.iter().rposition(Piece::ends_prompt).map_or(0, |at| at + 1);
    let label = shared[prompts..]
        .iter()
        .take_while(|piece| !recurs(piece) && !is_meaningful(piece))
        .count();
    let shared = &shared[..prompts + label];
    let words = shared.iter().rposition(Piece::is_word).map_or(0, |at| at + 1);
    &shared[..if words == 0 { 0 } else { words.max(prompts) }]
}

fn closing<'p, 't>(shared: &'p [Piece<'t>], recurs: Test, is_meaningful: Test) -> &'p [Piece<'t>] {
    let is_wording = |piece: &&Piece| !piece.is_number() && !recurs(piece) && !is_meaningful(piece);
    let shared = &shared[shared.len() - shared.iter().rev().take_while(is_wording).count()..];
    &shared[shared.iter().position(Piece::is_word).unwrap_or(shared.len())..]
}

/// Whether `line[at]` is a number that was worked out, unlike the 3 of "Enter 3 numbers".
fn is_result(line: &[Piece], at: usize, recurs: Test) -> bool {
    let (before, after) = (&line[..at], &line[at + 1..]);
    let is_in_sentence =
        before.iter().rfind(|piece| piece.is_word()).is_some_and(|word| !recurs(word))
            && !before.last().is_some_and(Piece::ends_prompt)
            && (after.iter().any(Piece::is_word) || after.last().is_some_and(Piece::ends_prompt));
    line[at].is_number() && !is_in_sentence
}
