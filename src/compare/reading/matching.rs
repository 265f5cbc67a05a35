//! Sets what an output claims against what the answer holds.

use std::collections::HashSet;

use super::piece::{Piece, input_words, lines, words};
use super::sense;
use crate::compare::Rule;

/// Whether two pieces mean the same, however they are written.
pub fn is_same_value(wanted: &Piece, given: &Piece) -> bool {
    let is_inexact = |piece: &Piece| piece.key.contains('e');
    wanted.key == given.key
        || wanted.is_number()
            && given.is_number()
            && match is_inexact(wanted) || is_inexact(given) {
                true => {
                    // A float holds no more digits than this, so longer ones may differ unseen.
                    let is_exact = wanted.key.matches(char::is_numeric).count() <= 15;
                    is_exact
                        && wanted
                            .key
                            .parse::<f64>()
                            .is_ok_and(|number| given.key.parse() == Ok(number))
                }

                false => {
                    plain_number(&wanted.key) == plain_number(&given.key)
                        || differs_by_noise(wanted, given)
                }
            }
}

/// A float that is printed in full shows its rounding, as `0.3400000000000001` does for `0.34`.
fn differs_by_noise(wanted: &Piece, given: &Piece) -> bool {
    let digits = |piece: &Piece| {
        piece.key.trim_start_matches(['-', '0', '.']).matches(char::is_numeric).count()
    };
    let (Ok(a), Ok(b)) = (wanted.key.parse::<f64>(), given.key.parse::<f64>()) else {
        return false;
    };
    let is_fraction = |piece: &Piece| piece.key.split_once('.').is_some_and(|(_, it)| it.len() > 6);
    let is_full = |piece: &Piece| (16..=17).contains(&digits(piece)) && is_fraction(piece);
    // Taking 100 from 100.01 leaves noise of that size, but only far beyond the digits that are meant.
    let noise = if digits(wanted).min(digits(given)) <= 6 { 1e-10 } else { 1e-13 };
    (is_full(wanted) || is_full(given) && digits(wanted) < 16) && (a - b).abs() <= a.abs() * noise
}

/// Without the zeros that end a fraction. Leading zeros stay, as they count in a row of digits.
fn plain_number(number: &str) -> String {
    let Some((whole, fraction)) = number.split_once('.') else { return number.to_owned() };
    let whole = if whole.ends_with(|c: char| c.is_ascii_digit()) {
        whole.to_owned()
    } else {
        format!("{whole}0")
    };
    match fraction.trim_end_matches('0') {
        "" if whole == "-0" => "0".to_owned(),
        "" => whole,
        fraction => format!("{whole}.{fraction}"),
    }
}

/// The two sides of a comparison, each with the text that its pieces are from.
pub struct Comparison<'c> {
    pub rule: &'c Rule,
    pub answer: &'c str,
    pub required: &'c [Piece<'c>],
    pub output: &'c str,
    pub claims: &'c [Piece<'c>],
}

impl Comparison<'_> {
    /// The place of the first result or claim that has no equal.
    pub fn first_difference(&self) -> Option<usize> {
        let length = self.required.len().max(self.claims.len());
        (0..length).find(|&at| !self.agree(at, at))
    }

    pub fn agree(&self, result: usize, claim: usize) -> bool {
        let Some((wanted, given)) = self.required.get(result).zip(self.claims.get(claim)) else {
            return false;
        };
        // In a drawing, `**` is not `* *`.
        let is_joined = |pieces: &[Piece], at: usize| {
            at > 0
                && pieces[at].is_mark()
                && pieces[at - 1].is_mark()
                && pieces[at - 1].touches(&pieces[at])
        };
        let is_equal = is_same_value(wanted, given)
            || wanted.is_number() && self.rule.is_close(&wanted.key, &given.key)
            || is_on_a_clock(self.answer, wanted, given)
            || self.required.len() > 1 && is_on_a_clock(self.output, given, wanted);
        let has_its_case =
            !self.rule.minds_case() || !wanted.is_word() || wanted.text == given.text;
        is_equal
            && has_its_case
            && is_joined(self.required, result) == is_joined(self.claims, claim)
    }

    /// The result before which the answer breaks the line, and the output prints `/n` or `\n`.
    pub fn mistyped_break(&self) -> Option<usize> {
        (1..self.required.len()).find(|&at| {
            let between = &self.output[self.claims[at - 1].end()..self.claims[at].at];
            self.required[at - 1].line < self.required[at].line
                && !between.contains('\n')
                && (between.contains("/n") || between.contains("\\n"))
        })
    }

    /// Whether every result is among the claims, in order.
    pub fn is_among_claims(&self) -> bool {
        let mut claims = 0..self.claims.len();
        (0..self.required.len()).all(|result| claims.any(|claim| self.agree(result, claim)))
    }

    /// Whether the claims are the results but for how numbers are written: with more decimals,
    /// a decimal comma, separators of thousands, or a dash after a word that may be no sign.
    pub fn differs_in_notation(&self) -> bool {
        let mut claim = 0;
        for (result, wanted) in self.required.iter().enumerate() {
            let Some(given) = self.claims.get(claim) else { return false };
            let grouped = self.claims[claim..]
                .windows(2)
                .take_while(|pair| self.output.get(pair[0].end()..pair[1].at) == Some(","))
                .take(8)
                .count();
            let written = &self.output[given.at..self.claims[claim + grouped].end()];
            let is_dash = self.output[..given.at].ends_with(char::is_alphabetic);
            claim += if self.agree(result, claim)
                || rounds_to(given, wanted)
                || is_dash && given.key.strip_prefix('-') == Some(&wanted.key)
            {
                1
            } else if grouped > 0
                && [written.replace(',', ""), written.replace(',', ".")]
                    .iter()
                    .any(|number| *number == wanted.key)
            {
                grouped + 1
            } else {
                return false;
            };
        }
        claim == self.claims.len()
    }

    /// Whether two labels have changed places, as in "max 1, min 3" for "min 1, max 3".
    pub fn swaps_labels(&self) -> bool {
        const MOST_RESULTS: usize = 12;
        if self.required.len() != self.claims.len() || self.required.len() > MOST_RESULTS {
            return false;
        }
        [labels, units].into_iter().any(|beside| {
            let (wanted, given) =
                (beside(self.answer, self.required), beside(self.output, self.claims));
            let has_moved = |from: usize, to: usize| {
                wanted[from].iter().any(|word| {
                    given[to].contains(word)
                        && !given[from].contains(word)
                        && !wanted[to].contains(word)
                })
            };
            (0..wanted.len()).any(|a| (0..a).any(|b| has_moved(a, b) && has_moved(b, a)))
        })
    }

    /// Whether the lines are the answer's in another order, each being a sentence of its own.
    pub fn reorders_sentences(&self) -> bool {
        let [wanted, given] = [self.required, self.claims].map(|pieces| {
            let mut said: Vec<_> = lines(pieces).map(words).collect();
            said.sort();
            said
        });
        wanted == given
            && wanted.iter().all(|sentence| sentence.len() > 1)
            && wanted.windows(2).all(|pair| pair[0] != pair[1])
            && self.required.iter().chain(self.claims).all(|piece| !piece.is_number())
    }

    /// Whether the numbers are in order, and only words that stand once have moved, as in
    /// "Normal, at 22.9" for "BMI 22.9: Normal".
    pub fn moves_only_words(&self) -> bool {
        let [required, claims] = [self.required, self.claims].map(|pieces| {
            let mut sorted = pieces.to_vec();
            sorted.sort_by_key(|piece| piece.is_word().then(|| piece.key.clone()));
            sorted
        });
        required.iter().all(|piece| !piece.is_mark())
            && words(&required).windows(2).all(|pair| pair[0] != pair[1])
            && Comparison { required: &required, claims: &claims, ..*self }
                .first_difference()
                .is_none()
    }

    pub fn differs_in_order(&self) -> bool {
        self.required.len() == self.claims.len()
            && self
                .required
                .iter()
                .all(|wanted| self.claims.iter().any(|given| is_same_value(wanted, given)))
    }
}

/// Whether a piece of `text` is the `digit`, padded as a part of a time such as `1:05`.
fn is_on_a_clock(text: &str, padded: &Piece, digit: &Piece) -> bool {
    let (before, after) = (&text[..padded.at], &text[padded.end()..]);
    let is_digit = |c: char| c.is_ascii_digit();
    padded.text.len() == 2
        && padded.text.strip_prefix('0') == Some(digit.text)
        && (before.strip_suffix(':').is_some_and(|before| before.ends_with(is_digit))
            || after.strip_prefix(':').is_some_and(|after| after.starts_with(is_digit)))
}

/// The word just after each piece, or after the sign that follows it.
fn units(text: &str, pieces: &[Piece]) -> Vec<HashSet<String>> {
    let unit = |piece: &Piece| {
        let rest = text[piece.end()..].trim_start_matches([' ', '°']);
        input_words(
            rest.split(|c: char| !c.is_alphabetic())
                .next()
                .unwrap_or_default()
                .trim_end_matches('s'),
        )
    };
    pieces.iter().map(unit).collect()
}

/// The words ahead of each piece, back to the piece before it or the start of its line.
fn labels(text: &str, pieces: &[Piece]) -> Vec<HashSet<String>> {
    let starts = [0].into_iter().chain(pieces.iter().map(Piece::end));
    let ahead = starts
        .zip(pieces)
        .map(|(start, piece)| text[start..piece.at].rsplit('\n').next().unwrap_or_default());
    let plain = |words: HashSet<String>| words.into_iter().map(sense::usual_word).collect();
    ahead.map(input_words).map(plain).collect()
}

fn rounds_to(given: &Piece, wanted: &Piece) -> bool {
    let decimals =
        |piece: &Piece| piece.key.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let rounded =
        || given.key.parse::<f64>().map(|number| format!("{number:.*}", decimals(wanted)));
    (1..decimals(given).min(100)).contains(&decimals(wanted))
        && rounded().is_ok_and(|number| number == wanted.key)
}
