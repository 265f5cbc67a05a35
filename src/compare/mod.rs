//! Decides whether an output is the answer, and shows where it is not.

mod diff;
mod held;
mod html;
mod icpc;
mod layout;
mod reading;
mod rows;
mod tokens;

pub use diff::{describe, quote};
pub use held::{byte_difference, holds_loosely, missing_text};
pub use html::{is_html, rendered_text};
pub use icpc::Flags;
pub use layout::Layout;
pub use reading::{
    AnswerKey, Aspect, Messages, Prompts, Reading, Target, Transcript, Unclear, Wording, most_read,
    rubbed_out, says_with_more, words_in,
};
pub use rows::arranged;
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

    /// Whether a prompt's last space is all that sets the output apart, where spacing is free.
    pub fn differs_only_after_prompts(&self, expected: &str, actual: &str) -> bool {
        let spaced = |text: &str| text.replace(':', " : ").replace('?', " ? ").replace('>', " > ");
        matches!(self, Self::Icpc(_)) && self.parting(&spaced(expected), &spaced(actual)).is_none()
    }

    /// Where the output is wrong in its spacing, whatever its wording.
    pub fn crookedness(&self, expected: &str, actual: &str, wording: &Wording) -> Option<Failure> {
        let Self::Layout(layout) = self else { return None };
        let parting = layout.first_flaw(expected, actual, |text| wording.could_prompt(text))?;
        Some(diff::describe(expected, actual, parting))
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

/// Where each answer is its input but for the ends of lines or for blank lines, those are all that
/// is asked. This is the rule that sees them.
pub fn tidying_rule<'t>(
    mut pairs: impl Iterator<Item = (&'t str, &'t str)> + Clone,
) -> Option<Rule> {
    let filled = |text: &'t str| text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    if !pairs.clone().all(|(input, answer)| filled(input).eq(filled(answer))) {
        return None;
    }
    let [by_lines, exactly] =
        [false, true].map(|exact| Rule::Layout(Layout { exact, flags: Flags::default() }));
    let differs = |rule: &Rule, (input, answer)| rule.parting(answer, input).is_some();
    match pairs.clone().any(|pair| differs(&by_lines, pair)) {
        true => Some(by_lines),
        false => pairs.any(|pair| differs(&exactly, pair)).then_some(exactly),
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
