//! Where a program's answer is found.

use std::borrow::Cow;

use crate::compare::{is_html, rendered_text};
use crate::model::text;
use crate::problem::Rules;
use crate::question::Effects;
use crate::sandbox::Outcome;

const MOST_FILES: usize = 8;

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub enum OutputPlace {
    #[default]
    StandardOutput,
    File(String),
}

impl OutputPlace {
    /// Each place that this run wrote to, standard output first.
    pub fn all_of(run: &Outcome) -> Vec<Self> {
        let files = run.written.iter().filter(|file| !file.bytes.is_empty()).take(MOST_FILES);
        [Self::StandardOutput]
            .into_iter()
            .chain(files.map(|file| Self::File(file.path.clone())))
            .collect()
    }

    pub fn text<'o>(&self, run: &'o Effects, rules: Rules) -> Cow<'o, str> {
        let bytes = match (self, run.written) {
            (Self::StandardOutput, _) => &run.stdout[..],
            // The file's name may hold the time, or something of the input.
            (Self::File(_), [only]) => &only.bytes,
            (Self::File(name), files) => {
                files.iter().find(|file| file.path == *name).map_or(&[][..], |file| &file.bytes)
            }
        };
        let text = text::decode(bytes);
        if rules.answer_in_file_or_html && is_html(&text) {
            rendered_text(&text).into()
        } else {
            text
        }
    }

    /// Whether it is a place that the problem's statement does not offer.
    pub fn needs_allowance(&self, rules: Rules) -> bool {
        *self != Self::StandardOutput && !rules.answer_in_file_or_html
    }
}
