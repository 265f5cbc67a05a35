//! Reads the answer out of an output that is not written as the answer is.
//!
//! The problem's answers say what matters (`key`): every number, and each word or mark that tells
//! answers apart. The output loses its prompts (`transcript`) and its wording (`claims`). It is
//! right when what is left is just what matters in the answer, in order (`matching`), in the right
//! `form`, and in words that do not turn its `sense`. The solution's own `prompts` are set aside too.

mod claims;
mod form;
mod frame;
mod gist;
mod grammar;
mod key;
mod labels;
mod matching;
mod messages;
mod padding;
mod piece;
mod prompts;
mod sense;
#[cfg(test)]
mod tests;
mod transcript;
mod wording;

use std::collections::HashSet;

use claims::Claims;
pub use form::Aspect;
use form::{Results, Weight};
use grammar::unprompted;
pub use key::AnswerKey;
use matching::Comparison;
pub use messages::Messages;
pub use piece::input_words as words_in;
use piece::{Piece, pieces};
pub use prompts::Prompts;
pub use sense::says_with_more;
pub use transcript::{Transcript, rubbed_out};
pub use wording::Wording;

use super::{Rule, diff};
use crate::model::Failure;

/// An output that is longer than its answer by this factor and this many bytes is not read.
const MOST_GROWTH: usize = 16;
const MOST_WORDING: usize = 1 << 20;

/// One case, as far as reading needs it.
#[derive(Clone, Copy)]
pub struct Target<'q> {
    pub input: &'q str,
    /// Without the solution's prompts.
    pub answer: &'q str,
    pub rule: &'q Rule,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reading {
    Right,
    /// Not shown right, but a person might find it so.
    Unclear(Unclear, Failure),
    Wrong(Failure),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unclear {
    /// The answer is there, and so are other values, in lines that are worded differently.
    AmongOtherLines,
    /// The answer is there, and so are other values that are written just as it is.
    AmongCandidates,
    /// The values are the answer's, in another notation or under labels in another order.
    Notation,
    /// The numbers are right, and the words are no answer's.
    OtherWords { wanted: Vec<String>, given: Vec<String> },
    /// The results are right, but the wording around them may say something else.
    OtherSense,
    /// The results differ in a way that may not count. With `is_worded`, so does their wording.
    Form { aspect: Aspect, is_worded: bool },
}

impl AnswerKey {
    pub fn read(&self, target: Target, output: &Transcript, wording: &Wording) -> Reading {
        let reading = self.read_prompted(target, output, wording);
        if reading == Reading::Right {
            return reading;
        }
        let values = self.for_values(target, output);
        match (values.map(|key| key.read_prompted(target, output, wording)), reading) {
            (None, reading) | (Some(Reading::Wrong(_)), reading @ Reading::Unclear(..)) => reading,
            (Some(again), _) => again,
        }
    }

    fn read_prompted(&self, target: Target, output: &Transcript, wording: &Wording) -> Reading {
        let required = &self.required(&unprompted(target.answer));
        let mut nearest: Option<Reading> = None;
        for (text, is_certain) in output.without_prompts(|line| self.is_result(line)) {
            let text = self.unglued(self.prompts.removed(&text), required, wording);
            let reading = match self.read_text(target, required, &text, wording) {
                Reading::Wrong(failure) => {
                    self.read_gist(target, required, &text, wording, failure)
                }
                reading => reading,
            };
            match reading {
                Reading::Right => return Reading::Right,
                // Taking more for prompts must not hide an answer that was there.
                Reading::Wrong(_)
                    if nearest.is_some()
                        && (!is_certain || !self.is_offered(target, &text, wording)) => {}
                other => nearest = Some(other),
            }
        }
        nearest.unwrap_or_else(|| Reading::Wrong(Failure::default()))
    }

    /// For an output that has just the words of `target`'s answer, prompts and all.
    pub fn read_form(&self, target: Target, output: &str, wording: &Wording) -> Reading {
        let whole = [target.answer, output];
        let unprompted_texts = whole.map(|text| self.prompts.removed(text));
        // A prompt that is spelt otherwise stays in the output, and then must in the answer too.
        let pair_up = pieces(&unprompted_texts[0]).len() == pieces(&unprompted_texts[1]).len();
        let [answer, output] = if pair_up { unprompted_texts } else { whole.map(String::from) };
        let (all, said) = (pieces(&answer), pieces(&output));
        // Only a number that is written otherwise, and within the tolerance, can still do this.
        if all.len() != said.len() {
            return Reading::Right;
        }
        let required = self.required(&unprompted(&answer));
        let partner = |piece: &Piece| said[all.partition_point(|it| it.at < piece.at)].clone();
        let claims = &required.iter().map(partner).collect::<Vec<_>>();
        let comparison = Comparison {
            rule: target.rule,
            answer: &answer,
            required: &required,
            output: &output,
            claims,
        };
        self.form_of(target.input, &comparison, wording, false)
    }

    /// Parts a result from the program's own label, where it left out the space between them.
    fn unglued(&self, text: String, required: &[Piece], wording: &Wording) -> String {
        const MOST_RESULTS: usize = 20;
        if !self.is_text || required.len() > MOST_RESULTS || text.len() > MOST_WORDING {
            return text;
        }
        let is_label = |part: &str| {
            self.is_wording_word(&part.to_lowercase()) && wording.has_word(&part.to_lowercase())
        };
        let joint = |word: &Piece| {
            required.iter().filter(|result| result.is_word()).find_map(|result| {
                let after = word.text.strip_prefix(result.text).filter(|rest| is_label(rest));
                let before = word.text.strip_suffix(result.text).filter(|rest| is_label(rest));
                Some(word.at + after.map(|_| result.text.len()).or(before.map(str::len))?)
            })
        };
        let is_unknown =
            |word: &&Piece| !wording.has(word) && required.iter().all(|it| it.key != word.key);
        let joints: Vec<_> =
            pieces(&text).iter().filter(is_unknown).filter_map(joint).take(MOST_RESULTS).collect();
        joints.into_iter().rev().fold(text, |mut text, at| {
            text.insert(at, ' ');
            text
        })
    }

    fn form_of(
        &self,
        input: &str,
        comparison: &Comparison,
        wording: &Wording,
        is_worded: bool,
    ) -> Reading {
        let Comparison { answer, required, output, claims, .. } = *comparison;
        let sides =
            [Results { text: answer, pieces: required }, Results { text: output, pieces: claims }];
        let difference =
            self.form.as_ref().and_then(|form| form.difference(input, sides, wording, is_worded));
        let Some((weight, aspect, at)) = difference else { return Reading::Right };
        let failure = diff::describe(answer, output, (required[at].at, claims[at].at));
        match weight {
            Weight::Counts => Reading::Wrong(failure),
            _ => Reading::Unclear(Unclear::Form { aspect, is_worded }, failure),
        }
    }

    /// Whether the program's own text put words into the output that no answer has.
    pub fn has_other_wording(&self, target: Target, output: &str, wording: &Wording) -> bool {
        let is_other = |piece: &Piece| {
            piece.is_word()
                && wording.has(piece)
                && !self.is_wording(piece)
                && !self.tells_apart(piece)
        };
        self.form.is_some()
            && !is_too_long(target, output)
            && pieces(&self.prompts.removed(output)).iter().any(is_other)
    }

    /// Whether the output holds something that could be an answer, and not just the input again.
    pub fn is_offered(&self, target: Target, output: &str, wording: &Wording) -> bool {
        if is_too_long(target, output) {
            return true;
        }
        let output = self.prompts.removed(output);
        let (output, required) = (unprompted(&output), self.required(&unprompted(target.answer)));
        let claims = Claims::new(self, wording, target, &required, &output);
        let claimed = claims.narrowing().pop().unwrap_or_default();
        !claimed.is_empty() && !claims.is_echo(&claimed)
    }

    /// Whether a prompt's number or word could have been taken for part of the answer.
    pub fn prompts_could_mislead(&self, target: Target, output: &str, wording: &Wording) -> bool {
        if is_too_long(target, output) {
            return false;
        }
        let output = pieces(output);
        let own: Vec<_> =
            output[self.frame.inside(&output)].iter().filter(|piece| wording.has(piece)).collect();
        own.iter().any(|piece| piece.is_word() && !self.tells_apart(piece) && !self.is_label(piece))
            && own.iter().any(|piece| piece.is_number() || self.tells_apart(piece) || self.is_text)
    }

    fn read_text(
        &self,
        target: Target,
        required: &[Piece],
        text: &str,
        wording: &Wording,
    ) -> Reading {
        let Target { answer, rule, .. } = target;
        let plain_difference =
            || diff::describe(answer, text, rule.parting(answer, text).unwrap_or_default());
        if is_too_long(target, text)
            || text.trim().is_empty()
                && required.is_empty()
                && !self.is_list
                && !answer.trim().is_empty()
        {
            return Reading::Wrong(plain_difference());
        }
        let output = unprompted(text);
        let claims = Claims::new(self, wording, target, required, &output);
        let narrowed = claims.narrowing();
        let compare = |claims| Comparison { rule, answer, required, output: text, claims };
        let unechoed = narrowed.iter().filter_map(|step| claims.without_echo(step));
        let plainer: Vec<_> = (narrowed.iter())
            .flat_map(|step| [claims.without_numbering(step), claims.without_brackets(step)])
            .flatten()
            .collect();
        let mut candidates =
            narrowed.iter().chain(&plainer).map(Vec::as_slice).chain(unechoed).map(compare);
        let right = candidates.clone().find(|comparison| comparison.first_difference().is_none());
        if let Some(right) = right.as_ref().filter(|right| !right.swaps_labels()) {
            if let Some(at) = right.mistyped_break() {
                let parting = (required[at - 1].end(), right.claims[at - 1].end());
                return Reading::Wrong(diff::describe(answer, text, parting));
            }
            let turns = || {
                sense::says_the_opposite(answer, text) || self.shared_lines.is_denied_by(&output)
            };
            return match self.form_of(target.input, right, wording, true) {
                Reading::Right if turns() => {
                    Reading::Unclear(Unclear::OtherSense, plain_difference())
                }
                reading => reading,
            };
        }

        let last = compare(narrowed.last().map_or(&[], Vec::as_slice));
        let failure = match last.first_difference() {
            Some(at) if !last.claims.is_empty() => {
                let offset = |pieces: &[Piece], end| pieces.get(at).map_or(end, |piece| piece.at);
                diff::describe(
                    answer,
                    text,
                    (offset(required, answer.len()), offset(last.claims, text.len())),
                )
            }
            _ => plain_difference(),
        };
        let has_free_word_order = self.has_free_word_order();
        let is_reordered = |comparison: &Comparison| {
            comparison.swaps_labels() && comparison.differs_in_order()
                || self.has_only_set_phrases && comparison.reorders_sentences()
                || has_free_word_order && comparison.moves_only_words()
        };
        if right.is_some() {
            Reading::Wrong(failure)
        } else if candidates
            .any(|comparison| comparison.differs_in_notation() || is_reordered(&comparison))
        {
            Reading::Unclear(Unclear::Notation, failure)
        } else {
            match self.why_unclear(&claims, &last) {
                Some(why @ (Unclear::AmongOtherLines | Unclear::AmongCandidates)) => {
                    let summary = format!(
                        "the answer is there, but among other values ({})",
                        failure.summary
                    );
                    Reading::Unclear(why, Failure { summary, ..failure })
                }
                Some(why) => Reading::Unclear(why, failure),
                None => Reading::Wrong(failure),
            }
        }
    }

    fn why_unclear(&self, claims: &Claims, comparison: &Comparison) -> Option<Unclear> {
        let Comparison { required, claims: claimed, .. } = *comparison;
        let wanted = piece::words(required);
        let is_other_phrase = self.is_phrase(claimed) && piece::words(claimed) != wanted;
        if self.is_one_line && (is_other_phrase || self.is_other_choice(required, claimed)) {
            return None;
        }
        if comparison.is_among_claims() {
            // A second labelled answer, one more item in a plain list, or a line that other answers
            // have, is plainly one too many.
            let labelled =
                piece::lines(claimed).filter(|line| claims.is_labelled(line[0].line)).count();
            let is_rival = |word: &Piece| {
                self.is_telling_word(word) && !wanted.iter().any(|it| *it == word.key)
            };
            if labelled > piece::lines(required).count()
                || !self.is_one_line && piece::lines(claimed).any(|line| line.iter().all(is_rival))
                || self.is_list && claims.is_bare_list(claimed)
                || self.repeats_one_line() && claims.shapes(claimed) == 1
            {
                return None;
            }
            let answer_lines = if self.is_list { 1 } else { piece::lines(required).count().max(1) };
            let is_worded_apart =
                claims.shapes(claimed) > answer_lines || claims.are_in_one_sentence(claimed);
            return Some(if is_worded_apart {
                Unclear::AmongOtherLines
            } else {
                Unclear::AmongCandidates
            });
        }
        self.other_words(claims, comparison, wanted)
    }

    /// Whether the program has its own words for the `wanted` ones, beside the right numbers.
    fn other_words(
        &self,
        claims: &Claims,
        comparison: &Comparison,
        wanted: Vec<String>,
    ) -> Option<Unclear> {
        let required = comparison.required;
        let claimed = claims.without_echo(comparison.claims).unwrap_or(comparison.claims);
        let numbers = |pieces: &[Piece]| -> Vec<_> {
            pieces
                .iter()
                .filter(|piece| piece.is_number())
                .map(|piece| piece.key.to_string())
                .collect()
        };
        if self.is_text
            && !(self.chooses_words() && required.iter().all(|it| self.is_telling_word(it)))
        {
            return None;
        }
        // "Not even" may be its word for "odd", and is no second answer.
        let denied: HashSet<_> = (piece::lines(claimed))
            .flat_map(|line| grammar::denied(line).chain(grammar::denied_afterwards(line)))
            .map(|piece| piece.at)
            .collect();
        let is_wanted = |piece: &Piece| wanted.iter().any(|word| *word == piece.key);
        let affirmed = claimed.iter().filter(|it| is_wanted(it) || !denied.contains(&it.at));
        let has_rival = claims.offers_other_choice()
            || affirmed.clone().any(|piece| self.tells_apart(piece) && !is_wanted(piece));
        let given = if self.is_text { claims.own_words() } else { claims.all_words() };
        let is_rephrased = affirmed.filter(|it| self.is_telling_word(it)).count() < wanted.len()
            && claims.has_own_words(claimed)
            && !claims.are_set_phrases()
            && !has_rival;
        // The answer may repeat the input too.
        let has_the_numbers =
            [claimed, comparison.claims].map(numbers).contains(&numbers(required));
        (is_rephrased && has_the_numbers).then_some(Unclear::OtherWords { wanted, given })
    }
}

fn is_too_long(target: Target, output: &str) -> bool {
    output.len() > most_read(target.answer.len())
}

/// The length of the longest output that is read for an answer of this length.
pub fn most_read(answer: usize) -> usize {
    MOST_GROWTH * answer + MOST_WORDING
}
