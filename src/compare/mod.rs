//! Decides whether an output is the answer, and shows where it is not.

mod diff;
mod html;
mod icpc;
mod prompts;
mod tokens;
mod traces;

use std::borrow::Cow;
use std::sync::LazyLock;

pub use html::rendered_text;
pub use icpc::Flags;
pub use prompts::Prompts;
use regex::Regex;
use tokens::Token;

use crate::model::{Failure, Verdict};

/// A problem's rule of comparison.
#[derive(Debug, Clone, PartialEq)]
pub enum Rule {
    /// For answers made of words and numbers, whose case and punctuation are only format.
    Words {
        /// Spacing counts too.
        exact: bool,
        space_after_colon_optional: bool,
    },
    /// The ICPC package format's default output validator.
    Icpc(Flags),
}

/// Where two texts part: an offset into each, which is its length if it ends first.
type Parting = (usize, usize);

impl Rule {
    /// `prompts` is what the program was seen to print around its answers to the samples.
    pub fn judge(
        &self,
        expected: &str,
        actual: &str,
        prompts: &Prompts,
    ) -> Result<(), (Verdict, Failure)> {
        let Some(parting) = self.parting(expected, actual) else { return Ok(()) };
        let uncoloured = without_escapes(actual);
        let (answer, prompt) = prompts.remove(&uncoloured);
        let difference = match (self, prompt) {
            (Self::Icpc(_), None) => None,
            (Self::Icpc(_), Some(prompt)) => {
                self.parting(expected, &answer).is_none().then(|| extra(prompt))
            }
            (Self::Words { .. }, _) if !same_words(expected, &answer) => None,
            (Self::Words { .. }, Some(prompt)) => Some(extra(prompt)),
            (Self::Words { .. }, None) => Some(format_difference(expected, actual).to_owned()),
        };
        if let Some(difference) = difference {
            let Failure { summary, detail } = diff::describe(expected, actual, parting);
            let summary = format!("right answer, but {difference} ({summary})");
            return Err((Verdict::WrongFormat, Failure { summary, detail }));
        }
        // Point at the mistake in the answer, not at the first prompt.
        let (shown, parting) = match self.parting(expected, &answer) {
            Some(within) if prompt.is_some() => (&*answer, within),
            _ => (actual, parting),
        };
        Err((Verdict::WrongAnswer, diff::describe(expected, shown, parting)))
    }

    fn parting(&self, expected: &str, actual: &str) -> Option<Parting> {
        let texts = (expected, actual);
        match *self {
            Self::Icpc(ref flags) => {
                part(texts, |text| flags.tokens(text), |a, b| flags.same(a, b))
            }
            Self::Words { exact: false, .. } => part(texts, tokens::marks_and_words, str::eq),
            Self::Words { exact: true, space_after_colon_optional: optional } => {
                part(texts, |text| tokens::characters(text, optional), str::eq)
            }
        }
    }
}

/// How many of the answer's first words an output has right, to rank ways of running a program.
pub fn likeness(expected: &str, actual: &str) -> usize {
    let pairs = tokens::words(expected).zip(tokens::words(actual));
    pairs.take_while(|(a, b)| a.text.eq_ignore_ascii_case(b.text)).count()
}

fn part<'a, I: Iterator<Item = Token<'a>>>(
    (expected, actual): (&'a str, &'a str),
    split: impl Fn(&'a str) -> I,
    same: impl Fn(&str, &str) -> bool,
) -> Option<Parting> {
    let (mut wanted, mut given) = (split(expected), split(actual));
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if same(a.text, b.text) => {}
            (a, b) => {
                return Some((
                    a.map_or(expected.len(), |a| a.at),
                    b.map_or(actual.len(), |b| b.at),
                ));
            }
        }
    }
}

/// The text less the sequences that colour or clear a terminal.
pub fn without_escapes(text: &str) -> Cow<'_, str> {
    static SEQUENCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]").expect("valid"));
    SEQUENCE.replace_all(text, "")
}

fn same_words(expected: &str, actual: &str) -> bool {
    part((expected, actual), tokens::words, str::eq_ignore_ascii_case).is_none()
}

fn extra(prompt: &str) -> String {
    format!("with extra text such as `{}`", diff::quote(prompt))
}

fn format_difference(expected: &str, actual: &str) -> &'static str {
    if actual.contains('\x1b') {
        return "it holds a terminal's colour codes";
    }
    let unspaced = |text: &str| text.replace(|c: char| c.is_ascii_whitespace(), "");
    let (expected, actual) = (unspaced(expected), unspaced(actual));
    if expected == actual {
        "the spacing differs"
    } else if expected.eq_ignore_ascii_case(&actual) {
        "the letter case differs"
    } else if part((&expected, &actual), tokens::words, str::eq).is_none() {
        "the punctuation differs"
    } else {
        "the punctuation or letter case differs"
    }
}

#[cfg(test)]
mod tests;
