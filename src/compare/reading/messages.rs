//! A *message* is a line of the solution's own text that only some answers have, such as "Cannot
//! divide by zero". A program's word for it is what it says there and on no other case.

use std::collections::HashSet;

use super::Wording;
use super::piece::{Piece, input_words, pieces, words};

/// One output, set against the messages of its answer that it lacks.
pub struct Messages<'m> {
    /// In the answer's order.
    pub unsaid: Vec<&'m str>,
    /// The pieces of the answer's other lines that the output has.
    said: HashSet<String>,
    /// The phrases that the program also has where no such message is due.
    usual: HashSet<Vec<String>>,
    input: HashSet<String>,
    wording: &'m Wording,
}

impl<'m> Messages<'m> {
    /// `is_message` picks them among the answer's lines.
    pub fn of(
        (input, answer, output): (&str, &'m str, &str),
        is_message: impl Fn(&str) -> bool,
        wording: &'m Wording,
    ) -> Self {
        let given = pieces(output);
        let all = words(&given);
        let (unsaid, others): (Vec<_>, Vec<_>) = answer.lines().map(str::trim).partition(|line| {
            let line_words = words(&pieces(line));
            !line_words.is_empty()
                && is_message(line)
                && !all.windows(line_words.len()).any(|run| run == line_words)
        });
        let said = &keys(&pieces(&others.join("\n"))) & &keys(&given);
        Self { unsaid, said, usual: HashSet::new(), input: input_words(input), wording }
    }

    /// Takes in the program's output for an answer that has none of the unsaid messages.
    pub fn learn_usual(&mut self, output: &str) {
        self.usual.extend(phrases(output).map(|phrase| words(&pieces(phrase))));
    }

    /// The phrases of the program's own text that it has on no ordinary case.
    pub fn news<'o>(&self, output: &'o str) -> impl Iterator<Item = &'o str> {
        phrases(output).filter(|phrase| self.is_news(phrase))
    }

    fn is_news(&self, phrase: &str) -> bool {
        let words = words(&pieces(phrase));
        let is_own = |word: &String| self.wording.has_word(word);
        !self.usual.contains(&words)
            && words.iter().any(|word| is_own(word) && !self.said.contains(word))
            && words.iter().all(|word| is_own(word) || self.input.contains(word))
    }

    /// Whether it gives the rest of the answer, and nothing that could stand for the messages.
    pub fn are_left_out(&self, output: &str) -> bool {
        let is_known = |phrase| {
            let all = pieces(phrase);
            let is_usual = all.iter().all(|it| !it.is_number()) || all.iter().any(Piece::is_word);
            is_usual && self.usual.contains(&words(&all)) || !keys(&all).is_disjoint(&self.said)
        };
        !self.said.is_empty() && phrases(output).filter(|it| !it.trim().is_empty()).all(is_known)
    }

    /// The text with the next of `messages` in place of each stretch of news.
    pub fn put_in<'s>(&self, text: &str, messages: &mut impl Iterator<Item = &'s str>) -> String {
        let (mut changed, mut stretch) = (String::new(), Vec::new());
        for phrase in phrases(text) {
            if !self.is_news(phrase) {
                changed += phrase;
                stretch.retain(|_| phrase.trim().is_empty());
                continue;
            }
            // The same message may come twice in a row.
            if stretch.contains(&phrase.trim()) {
                stretch.clear();
            }
            if stretch.is_empty() {
                changed.extend([" ", messages.next().unwrap_or(phrase), "\n"]);
            }
            stretch.push(phrase.trim());
        }
        changed
    }
}

/// Input is not echoed, so a prompt shares its line with whatever comes next.
fn phrases(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['\n', ':', '?', '>'])
}

fn keys(pieces: &[Piece]) -> HashSet<String> {
    pieces.iter().filter(|it| !it.is_mark()).map(|it| it.key.to_string()).collect()
}
