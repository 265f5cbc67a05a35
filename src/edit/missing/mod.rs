//! Edits that put back one missing word, the likeliest first.
//!
//! Brackets must pair up, which often names the word. Beyond that, a word is likely where it makes
//! the code read as such code usually does, near the compiler's complaint, and if that quotes it.

mod usage;

use std::collections::{BTreeSet, HashSet};

pub(super) use usage::idioms;
use usage::{Sign, Usage};

use super::code::{BRACKETS, Code};
use super::line_edit::Edit;

/// What a compiler or a crash said of the place.
#[derive(Clone, Copy, Default)]
pub struct Hint<'h> {
    pub line: Option<usize>,
    pub message: &'h str,
}

impl<'h> Hint<'h> {
    pub(super) fn quoted(self) -> impl Iterator<Item = &'h str> {
        self.message.split(['\'', '‘', '’', '"', '`']).skip(1).step_by(2)
    }
}

/// How many places on each side of the hinted line are tried with every word.
const REACH: usize = 300;

/// What it counts, in the natural logarithm of the odds, that the message quotes a word.
const QUOTED: f64 = 3.0;

pub fn insertions(code: &Code, hint: Hint, most: usize) -> Vec<Edit> {
    let signs = usage::signs(code);
    let idioms = usage::signs(&Code::new(idioms(code), code.language));
    let usage = Usage::of(&signs, &idioms);

    let lacking = lacking_bracket(code);
    let is_bracket =
        |text: &str| BRACKETS.iter().any(|&(open, close)| text == open || text == close);
    let is_wanted = |sign: &&Sign| match lacking {
        Some(bracket) => sign.text == bracket,
        None => sign.word.is_some() && !is_bracket(sign.text) && !sign.text.contains(['\n', '\r']),
    };
    let mut seen = HashSet::new();
    let mut words: Vec<_> = signs
        .iter()
        .chain(&idioms)
        .filter(is_wanted)
        .filter(|sign| seen.insert(sign.text))
        .collect();
    words.sort_by_key(|word| word.shape);
    let quoted: BTreeSet<_> = hint.quoted().collect();

    let line_of =
        |gap: usize| neighbour(&signs, gap).map_or(0, |side| code.words[side.word()].line);
    let centre =
        (0..=signs.len()).find(|&gap| Some(line_of(gap)) >= hint.line).unwrap_or(signs.len());
    let reach = if lacking.is_some() { signs.len() } else { REACH };
    let gaps = centre.saturating_sub(reach)..=signs.len().min(centre + reach);
    let mut ranked = Vec::new();
    for gap in gaps {
        let nearness = hint.line.map_or(0.0, |line| nearness(line_of(gap), line, lacking));
        let is_hinted = lacking.is_some() || Some(line_of(gap)) == hint.line;
        let gain = usage.gain(&signs, gap);
        // Weighing every word in every gap would take longer than trying the edits.
        for alike in words.chunk_by(|a, b| a.shape == b.shape) {
            if is_hinted || usage.may_fit(&signs, gap, alike[0].shape) {
                ranked.extend(alike.iter().map(|word| {
                    let quote = if quoted.contains(word.text) { QUOTED } else { 0.0 };
                    (gain(word) + nearness + quote, gap, word.text)
                }));
            }
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut seen = HashSet::new();
    let edits = ranked.into_iter().filter_map(|(_, gap, word)| {
        let side = neighbour(&signs, gap)?;
        // Next to its like, a word makes the same code on either side.
        let place = (0..side.place()).rfind(|&at| code.word(at) != word).map_or(0, |at| at + 1);
        let is_new =
            seen.insert((place, word, code.is_python().then_some(code.words[side.word()].line)));
        (is_new && (lacking.is_none() || pairs_up(code, place, word)))
            .then(|| side.insert(code, word))?
    });
    edits.take(most).collect()
}

/// A compiler notices a missing word on its line or later, and a missing brace much later.
fn nearness(line: usize, hinted: usize, lacking: Option<&str>) -> f64 {
    let distance = line.abs_diff(hinted) as f64;
    match lacking {
        Some("{" | "}") if line <= hinted => 0.0,
        _ if line == hinted => 0.0,
        _ if line < hinted => -2.0 - 1.5 * distance.ln(),
        _ => -5.0 - 1.5 * distance.ln(),
    }
}

/// The word that a new one is written against.
#[derive(Clone, Copy)]
enum Side {
    After(usize),
    Before(usize),
}

fn neighbour(signs: &[Sign], gap: usize) -> Option<Side> {
    let word = |at: usize| signs.get(at)?.word;
    word(gap.wrapping_sub(1)).map(Side::After).or(word(gap).map(Side::Before))
}

impl Side {
    fn word(self) -> usize {
        let (Self::After(at) | Self::Before(at)) = self;
        at
    }

    /// How many words come before the new one.
    fn place(self) -> usize {
        self.word() + usize::from(matches!(self, Self::After(_)))
    }

    fn insert(self, code: &Code, word: &str) -> Option<Edit> {
        let cause = format!("a missing `{word}`");
        let bytes = &code.words[self.word()].range;
        let at = if matches!(self, Self::After(_)) { bytes.end } else { bytes.start };
        let space = |left: &str, right: &str| {
            let is_tight = left.ends_with([' ', '\t', '\n', '\r', '(', '[', '.'])
                || right
                    .starts_with([' ', '\t', '\n', '\r', '(', '[', '.', ')', ']', ',', ';', ':']);
            if is_tight || left.is_empty() || right.is_empty() { "" } else { " " }
        };
        let new = [space(&code.text[..at], word), word, space(word, &code.text[at..])].concat();
        code.edit(self.word(), at..at, &new, cause)
    }
}

/// The bracket of which there is one fewer than of its partner.
fn lacking_bracket(code: &Code) -> Option<&'static str> {
    let count = |bracket| code.words.iter().filter(|word| word.text == bracket).count();
    let pairs = BRACKETS.into_iter().flat_map(|(open, close)| [(open, close), (close, open)]);
    pairs.into_iter().find(|&(own, other)| count(own) + 1 == count(other)).map(|(own, _)| own)
}

/// Whether all brackets nest, once `bracket` comes after so many words.
fn pairs_up(code: &Code, place: usize, bracket: &str) -> bool {
    let texts = || code.words.iter().map(|word| word.text);
    let mut open = Vec::new();
    texts().take(place).chain([bracket]).chain(texts().skip(place)).all(|word| {
        open.extend(BRACKETS.iter().find(|pair| pair.0 == word).map(|pair| pair.1));
        BRACKETS.iter().all(|pair| pair.1 != word) || open.pop() == Some(word)
    })
}
