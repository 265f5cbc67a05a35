//! Decides whether an output is the answer, and shows where it is not.

mod diff;
mod html;
mod icpc;
mod layout;
mod reading;
mod tokens;

pub use html::{is_html, rendered_text};
pub use icpc::Flags;
pub use layout::{Layout, is_laid_out};
pub use reading::{
    AnswerKey, Question, Reading, Transcript, Unclear, Wording, rubbed_out, words_in,
};
use tokens::{Parting, part};

use crate::model::Failure;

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
    /// For drawings and tables, whose spacing is part of the answer.
    Layout(Layout),
}

impl Rule {
    /// Where the output first differs from the answer, unless it is the answer as it stands.
    pub fn difference(&self, expected: &str, actual: &str) -> Option<Failure> {
        self.parting(expected, actual).map(|parting| diff::describe(expected, actual, parting))
    }

    /// Whether the output is wrong in its spacing, whatever its wording.
    pub fn is_crooked(&self, expected: &str, actual: &str, wording: &Wording) -> bool {
        // A prompt's own space must not pass for the indentation of the line that follows it.
        let is_prompt = |text: &str| {
            let spaces = text.len() - text.trim_end().len();
            wording.spaces_after(text.trim_end()).map_or(spaces <= 1, |own| own == spaces)
        };
        matches!(self, Self::Layout(layout) if !layout.is_intact(expected, actual, is_prompt))
    }

    /// Whether it matters that an answer ends without a line break.
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Layout(Layout { exact: true, .. }))
    }

    /// Whether two numbers are within the rule's tolerance, if it has one.
    fn is_close(&self, expected: &str, actual: &str) -> bool {
        match self {
            Self::Icpc(flags) | Self::Layout(Layout { flags, .. }) => flags.same(expected, actual),
            Self::Words { .. } => false,
        }
    }

    /// Whether letter case is part of the answer, and so no matter of format.
    fn minds_case(&self) -> bool {
        matches!(self, Self::Icpc(flags) if flags.case_sensitive)
    }

    fn parting(&self, expected: &str, actual: &str) -> Option<Parting> {
        let texts = (expected, actual);
        match *self {
            Self::Icpc(ref flags) => {
                part(texts, |text| flags.tokens(text), |a, b| flags.same(a, b))
            }
            Self::Layout(ref layout) => layout.parting(expected, actual),
            Self::Words { exact: false, .. } => part(texts, tokens::marks_and_words, str::eq),
            Self::Words { exact: true, space_after_colon_optional: optional } => {
                part(texts, |text| tokens::characters(text, optional), str::eq)
            }
        }
    }
}

/// How an output that holds the right answer differs from it, in a few words.
pub fn format_difference(expected: &str, actual: &str) -> String {
    let unspaced = |text: &str| text.replace(|c: char| c.is_ascii_whitespace(), "");
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let known = words_in(expected);
    let is_extra = |line: &&str| !words_in(line).is_subset(&known);
    if actual.contains('\x1b') {
        "it holds a terminal's colour codes".into()
    } else if unspaced(expected) == unspaced(actual) {
        "the spacing differs".into()
    } else if unspaced(expected).to_lowercase() == unspaced(actual).to_lowercase() {
        "the letter case differs".into()
    } else if letters(expected).to_lowercase() == letters(actual).to_lowercase() {
        "the punctuation differs".into()
    } else if let Some(line) = actual.lines().find(is_extra) {
        format!("with other text, as in `{}`", diff::quote(line.trim()))
    } else {
        "it is written differently".into()
    }
}

#[cfg(test)]
mod tests;
