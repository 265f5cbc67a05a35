//! An output as it looked on a screen, and which of its parts were prompts.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::piece::{Piece, pieces};
use crate::model::{Wait, text};

/// What a program printed, in stretches that each end where it waited for input.
#[derive(Debug, Clone)]
pub struct Transcript {
    stretches: Vec<Stretch>,
    /// What came after its last wait, which is everything if no wait was seen.
    rest: String,
}

#[derive(Debug, Clone)]
struct Stretch {
    printed: String,
    got_line: bool,
}

/// How much is taken for a prompt. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Prompts {
    /// All that came before the first wait.
    Opening,
    /// The line before a later wait, if it asks for something.
    Questions,
    /// That line, if it has any word.
    LastLines,
}

impl Transcript {
    pub fn of(text: &str) -> Self {
        Self { stretches: Vec::new(), rest: on_screen(text) }
    }

    pub fn with_waits(output: &[u8], waits: &[Wait]) -> Self {
        let mut start = 0;
        let mut up_to = |end: usize| {
            let part = output.get(std::mem::replace(&mut start, end)..end).unwrap_or_default();
            on_screen(&text::decode(part))
        };
        let stretches = waits
            .iter()
            .map(|wait| Stretch { printed: up_to(wait.printed), got_line: wait.got_line })
            .collect();
        Self { stretches, rest: up_to(output.len()) }
    }

    /// Whether all of this also stands in `other`, in order. A prompt can go to another stream
    /// at a terminal, but a run that printed anything new tells nothing about the other.
    pub fn is_part_of(&self, other: &Self) -> bool {
        let mut others = other.characters();
        self.characters().all(|own| others.any(|other| other == own))
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        let parts = self.stretches.iter().map(|stretch| &stretch.printed).chain([&self.rest]);
        parts.flat_map(|part| part.chars()).filter(|c| !c.is_whitespace())
    }

    /// The text without its prompts, for each way to tell what they are, the most cautious first.
    /// With each comes whether it is certain that only prompts went.
    pub(super) fn without_prompts(&self) -> Vec<(String, bool)> {
        let mut texts =
            Vec::from([Prompts::Opening, Prompts::Questions, Prompts::LastLines].map(|prompts| {
                let stretches = self.stretches.iter().enumerate().map(|(at, stretch)| match at {
                    0 if stretch.printed.contains(char::is_alphabetic) => {
                        blanked(&stretch.printed).into()
                    }
                    _ => stretch.without(prompts),
                });
                (
                    stretches.chain([self.rest.as_str().into()]).collect::<String>(),
                    prompts < Prompts::LastLines,
                )
            }));
        texts.dedup_by(|later, earlier| later.0 == earlier.0);
        texts
    }
}

impl Stretch {
    fn without(&self, prompts: Prompts) -> Cow<'_, str> {
        let start = self.printed.trim_end().rfind('\n').map_or(0, |at| at + 1);
        let (before, last) = self.printed.split_at(start);
        let line = pieces(last);
        // A line before the end of the input, as before "press Enter", may well be the answer.
        let is_worded = self.got_line && line.iter().any(Piece::is_word);
        let asks =
            line.last().is_some_and(Piece::ends_prompt) || is_worded && !last.ends_with('\n');
        if asks && prompts >= Prompts::Questions || is_worded && prompts >= Prompts::LastLines {
            format!("{before}{}", blanked(last)).into()
        } else {
            self.printed.as_str().into()
        }
    }
}

/// Only the line breaks, so that later lines keep their numbers.
fn blanked(text: &str) -> String {
    text.matches('\n').chain([" "]).collect()
}

/// The text without colours, and without what a backspace rubbed out.
fn on_screen(text: &str) -> String {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b(?:\[[0-9;?]*[A-Za-z]|c)").expect("valid"));
    rubbed_out(&ESCAPE.replace_all(text, "")).into_owned()
}

/// The text without each backspace and the character before it on its line.
pub fn rubbed_out(text: &str) -> Cow<'_, str> {
    if !text.contains('\u{8}') {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\u{8}' if shown.ends_with('\n') => {}
            '\u{8}' => drop(shown.pop()),
            c => shown.push(c),
        }
    }
    shown.into()
}
