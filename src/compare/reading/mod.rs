//! Reads the answer out of an output that is not written as the answer is.
//!
//! The problem's answers say what matters (`key`): every number, and each word or mark that tells
//! answers apart. The output loses its prompts (`transcript`) and its wording (`claims`). It is
//! right when what is left is just what matters in the answer, in order (`matching`).

mod claims;
mod frame;
mod grammar;
mod key;
mod labels;
mod matching;
mod piece;
#[cfg(test)]
mod tests;
mod transcript;
mod wording;

use claims::Claims;
use grammar::unprompted;
pub use key::{AnswerKey, input_words as words_in};
use matching::Comparison;
use piece::{Piece, pieces};
pub use transcript::{Transcript, rubbed_out};
pub use wording::Wording;

use super::{Rule, diff};
use crate::model::Failure;

/// An output that is longer than its answer by this factor and this many bytes is not read.
const MOST_GROWTH: usize = 16;
const MOST_WORDING: usize = 1 << 20;

/// One case, as far as reading needs it.
#[derive(Clone, Copy)]
pub struct Question<'q> {
    pub input: &'q str,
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
}

impl AnswerKey {
    pub fn read(&self, question: Question, output: &Transcript, wording: &Wording) -> Reading {
        let required = self.required(&unprompted(question.answer));
        let mut nearest: Option<Reading> = None;
        for (text, is_certain) in output.without_prompts() {
            match self.read_text(question, &required, &text, wording) {
                Reading::Right => return Reading::Right,
                // Taking more for prompts must not hide an answer that was there.
                Reading::Wrong(_)
                    if nearest.is_some()
                        && (!is_certain || !self.is_offered(question, &text, wording)) => {}
                other => nearest = Some(other),
            }
        }
        nearest.unwrap_or_else(|| Reading::Wrong(Failure::default()))
    }

    /// Whether the output holds something that could be an answer, and not just the input again.
    pub fn is_offered(&self, question: Question, output: &str, wording: &Wording) -> bool {
        if is_too_long(question, output) {
            return true;
        }
        let (output, required) = (unprompted(output), self.required(&unprompted(question.answer)));
        let claims = Claims::new(self, wording, question, &required, &output);
        let claimed = claims.narrowing().pop().unwrap_or_default();
        !claimed.is_empty() && !claims.is_echo(&claimed)
    }

    /// Whether a prompt's number or word could have been taken for part of the answer.
    pub fn prompts_could_mislead(
        &self,
        question: Question,
        output: &str,
        wording: &Wording,
    ) -> bool {
        if is_too_long(question, output) {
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
        question: Question,
        required: &[Piece],
        text: &str,
        wording: &Wording,
    ) -> Reading {
        let Question { answer, rule, .. } = question;
        let plain_difference =
            || diff::describe(answer, text, rule.parting(answer, text).unwrap_or_default());
        if is_too_long(question, text)
            || text.trim().is_empty() && required.is_empty() && !self.is_list
        {
            return Reading::Wrong(plain_difference());
        }
        let output = unprompted(text);
        let claims = Claims::new(self, wording, question, required, &output);
        let narrowed = claims.narrowing();
        let compare = |claims| Comparison { rule, answer, required, output: text, claims };
        let unechoed = narrowed.iter().filter_map(|step| claims.without_echo(step));
        let mut candidates = narrowed.iter().map(Vec::as_slice).chain(unechoed).map(compare);
        let right = candidates.clone().find(|comparison| comparison.first_difference().is_none());
        if right.as_ref().is_some_and(|right| !right.swaps_labels()) {
            return Reading::Right;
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
        let is_reordered =
            |comparison: &Comparison| comparison.swaps_labels() && comparison.differs_in_order();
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
        let wanted = key::words(required);
        if self.is_one_line && self.is_phrase(claimed) && key::words(claimed) != wanted {
            return None;
        }
        if comparison.is_among_claims() {
            // A second labelled answer, or one more item in a plain list, is plainly one too many.
            let labelled =
                piece::lines(claimed).filter(|line| claims.is_labelled(line[0].line)).count();
            if labelled > piece::lines(required).count()
                || self.is_list && claims.is_bare_list(claimed)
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
        let claimed = claims.without_echo(claimed).unwrap_or(claimed);
        let numbers = |pieces: &[Piece]| -> Vec<_> {
            pieces
                .iter()
                .filter(|piece| piece.is_number())
                .map(|piece| piece.key.to_string())
                .collect()
        };
        if self.is_text {
            return None;
        }
        let has_rival = claims.offers_other_choice()
            || claimed.iter().any(|piece| {
                self.tells_apart(piece) && !wanted.iter().any(|word| *word == piece.key)
            });
        let given = claims.all_words();
        let is_rephrased =
            claimed.iter().filter(|piece| piece.is_word() && self.tells_apart(piece)).count()
                < wanted.len()
                && !given.is_empty()
                && !has_rival;
        (is_rephrased && numbers(required) == numbers(claimed))
            .then_some(Unclear::OtherWords { wanted, given })
    }
}

fn is_too_long(question: Question, output: &str) -> bool {
    output.len() > MOST_GROWTH * question.answer.len() + MOST_WORDING
}
