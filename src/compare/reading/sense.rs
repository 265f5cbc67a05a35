//! Wording may differ, but must not say the opposite.

use std::collections::HashSet;

use super::grammar::is_negation;
use super::piece::{Piece, input_words, lines, pieces, words};

const OPPOSITES: &[[&str; 2]] = &[
    ["win wins won winner victory", "lose loses lost loser defeat"],
    ["success successful succeeded passed accepted granted", "failure failed fail rejected denied"],
    [
        "max maximum largest biggest greatest highest longest",
        "min minimum smallest lowest shortest",
    ],
    ["correct", "wrong"],
    ["ascending increasing", "descending decreasing"],
    ["true", "false"],
    ["even", "odd"],
    ["positive", "negative"],
    ["open opened unlocked", "closed locked"],
    ["found", "missing"],
    ["profit", "loss"],
];

const NEGATING_PREFIXES: &[&str] = &["un", "in", "im", "il", "dis", "non"];

/// The words of each line that all answers have after their first result, such as "You win!".
#[derive(Debug, Default)]
pub struct SharedLines(Vec<Vec<String>>);

impl SharedLines {
    /// Each answer comes with its results.
    pub fn of<'p, 't: 'p>(
        answers: impl Iterator<Item = (&'p [Piece<'t>], &'p [Piece<'t>])>,
    ) -> Self {
        let mut shared: Option<Vec<_>> = None;
        for (answer, results) in answers {
            let taken: HashSet<_> = results.iter().map(|piece| piece.line).collect();
            let first = results.first().map_or(0, |piece| piece.line);
            let is_statement = |line: &&[Piece]| {
                line[0].line >= first
                    && !taken.contains(&line[0].line)
                    && !line[line.len() - 1].ends_prompt()
            };
            let said: HashSet<_> = lines(answer).filter(is_statement).map(words).collect();
            let shared = shared.get_or_insert_with(|| said.iter().cloned().collect());
            shared.retain(|line| !line.is_empty() && said.contains(line));
        }
        Self(shared.unwrap_or_default())
    }

    pub fn are_all_in(&self, output: &str) -> bool {
        let said = words(&pieces(output));
        self.0.iter().all(|line| said.windows(line.len()).any(|run| run == line))
    }

    /// Whether the output has most of a line's words, with a "not" that the line lacks or without
    /// one that it has.
    pub fn is_denied_by(&self, output: &[Piece]) -> bool {
        let denies = |line: &[Piece]| (0..line.len()).any(|at| is_negation(line, at));
        self.0.iter().any(|line| {
            let text = line.join(" ");
            let was_denied = denies(&pieces(&text.replace(" t ", "'t ")));
            let is_akin = |said: &&[Piece]| {
                let said = words(said);
                line.iter().filter(|word| said.contains(word)).count() * 2 >= line.len()
            };
            let mut akin = lines(output).filter(is_akin).peekable();
            akin.peek().is_some() && akin.all(|said| denies(said) != was_denied)
        })
    }
}

/// One word for all that mean the same, as `max` for `largest`.
pub fn usual_word(word: String) -> String {
    let side = OPPOSITES.iter().flatten().find(|side| side.split(' ').any(|it| it == word));
    side.and_then(|side| side.split(' ').next()).map_or(word, String::from)
}

/// Whether the output has a word in place of its opposite in the answer.
pub fn says_the_opposite(answer: &str, output: &str) -> bool {
    let (wanted, said) = (input_words(answer), input_words(output));
    let has =
        |words: &HashSet<String>, side: &str| side.split(' ').any(|word| words.contains(word));
    let swaps = |one: &str, other: &str| {
        [(one, other), (other, one)].into_iter().any(|(was, is)| {
            has(&wanted, was) && !has(&wanted, is) && has(&said, is) && !has(&said, was)
        })
    };
    let is_negated = |word: &String| {
        let mut stems = NEGATING_PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix));
        stems.any(|stem| stem.len() > 3 && swaps(word, stem))
    };
    OPPOSITES.iter().any(|[one, other]| swaps(one, other))
        || wanted.symmetric_difference(&said).any(is_negated)
}

/// Whether a text of as many lines has all of a message's words and numbers in their order, and no other number
/// or negation.
pub fn says_with_more(message: &str, said: &str) -> bool {
    let (wanted, given) = (pieces(message), pieces(said));
    let mut wanted = wanted.iter().filter(|piece| !piece.is_mark()).peekable();
    let mut others =
        (0..given.len()).filter(|&at| wanted.next_if(|it| it.key == given[at].key).is_none());
    let is_harmless = |at: usize| {
        let is_in_name = at > 0 && given[at - 1].is_word() && given[at - 1].touches(&given[at]);
        !is_negation(&given, at) && (!given[at].is_number() || is_in_name)
    };
    message.contains(char::is_alphabetic)
        && lines(&given).count() == message.trim().lines().count()
        && others.all(is_harmless)
        && wanted.next().is_none()
}
