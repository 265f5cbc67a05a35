//! An output as it looked on a screen, and which of its parts were prompts.

use std::borrow::Cow;
use std::collections::HashSet;

use regex::regex;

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

/// How much is taken for a prompt.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Asked {
    /// All that came before the first wait.
    Opening,
    /// Also the line before a later wait, if it asks for something.
    Questions,
    /// Also the lines above that, if the opening has them too.
    Menus,
    /// Or if they come before another wait too.
    LateMenus,
    /// The line before a wait, if it has any word, and its menu.
    LastLines,
}

impl Transcript {
    pub fn of(text: &str) -> Self {
        Self { stretches: Vec::new(), rest: on_screen(text) }
    }

    /// `lines` is how many the case's input has. What comes before "press Enter" is no prompt for it.
    pub fn with_waits(output: &[u8], waits: &[Wait], lines: usize) -> Self {
        let mut start = 0;
        let mut up_to = |end: usize| {
            let part = output.get(std::mem::replace(&mut start, end)..end).unwrap_or_default();
            on_screen(&text::decode(part))
        };
        let stretches = waits
            .iter()
            .enumerate()
            .map(|(n, wait)| Stretch {
                printed: up_to(wait.printed),
                got_line: wait.got_line && n < lines,
            })
            .collect();
        Self { stretches, rest: up_to(output.len()) }
    }

    /// Whether all of this also stands in `other`, in order. A prompt can go to another stream
    /// at a terminal, but a run that printed anything new tells nothing about the other.
    pub fn is_part_of(&self, other: &Self) -> bool {
        let mut others = other.characters();
        self.characters().all(|own| others.any(|other| other == own))
    }

    /// With each stretch changed, the first one first.
    pub fn map(mut self, mut change: impl FnMut(&str) -> String) -> Self {
        let stretches = self.stretches.iter_mut().map(|stretch| &mut stretch.printed);
        stretches.chain([&mut self.rest]).for_each(|text| *text = change(text));
        self
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        let parts = self.stretches.iter().map(|stretch| &stretch.printed).chain([&self.rest]);
        parts.flat_map(|part| part.chars()).filter(|c| !c.is_whitespace())
    }

    pub(super) fn before_waits(&self) -> impl Iterator<Item = &str> {
        self.stretches.iter().map(|stretch| &*stretch.printed)
    }

    pub(super) fn after_waits(&self) -> &str {
        &self.rest
    }

    /// Whether anything came before a wait, or some of the `piped` output went to another stream.
    pub fn may_prompt(&self, piped: &str) -> bool {
        self.before_waits().any(|printed| !printed.trim().is_empty())
            || !Self::of(piped).is_part_of(self)
    }

    /// The text without its prompts, for each way to tell what they are, the most cautious first.
    /// With each comes whether it is certain that only prompts went.
    pub(super) fn without_prompts(&self, is_result: impl Fn(&str) -> bool) -> Vec<(String, bool)> {
        let opening = self.before_waits().next().filter(|text| text.contains(char::is_alphabetic));
        let opening: HashSet<_> =
            opening.iter().flat_map(|text| text.lines()).map(str::trim).collect();
        let (menu, mut repeated) = (|line: &str| opening.contains(line), self.repeated_lines());
        repeated.retain(|line| !is_result(line));
        let text = |asked: Asked| {
            let mut kept = String::new();
            for (at, stretch) in self.stretches.iter().enumerate() {
                let rest = match asked {
                    _ if at == 0 && !opening.is_empty() => "",
                    Asked::Opening => &stretch.printed,
                    Asked::Questions => stretch.before_question(false),
                    Asked::Menus => before_lines(stretch.before_question(false), menu),
                    Asked::LateMenus => before_lines(stretch.before_question(false), |line| {
                        menu(line) || repeated.contains(line)
                    }),
                    Asked::LastLines => {
                        let any_words = !is_result(split_last_line(&stretch.printed).1);
                        before_lines(stretch.before_question(any_words), menu)
                    }
                };
                kept += rest;
                append_blank(&mut kept, &stretch.printed[rest.len()..]);
            }
            (kept + &self.rest, asked <= Asked::Menus)
        };
        let ways =
            [Asked::Opening, Asked::Questions, Asked::Menus, Asked::LateMenus, Asked::LastLines];
        let mut texts = Vec::from(ways.map(text));
        texts.dedup_by(|later, earlier| later.0 == earlier.0);
        texts
    }

    /// The worded lines that come before more than one wait.
    fn repeated_lines(&self) -> HashSet<&str> {
        let lines = self
            .before_waits()
            .flat_map(|text| text.lines().map(str::trim).collect::<HashSet<_>>());
        let mut seen = HashSet::new();
        lines.filter(|line| line.contains(char::is_alphabetic) && !seen.insert(*line)).collect()
    }

    /// A run in which `|` stands for each wait.
    #[cfg(test)]
    pub(super) fn marked(printed: &str) -> Self {
        let mut parts: Vec<_> = printed.split('|').map(on_screen).collect();
        let rest = parts.pop().unwrap_or_default();
        Self {
            stretches: parts
                .into_iter()
                .map(|printed| Stretch { printed, got_line: true })
                .collect(),
            rest,
        }
    }
}

impl Stretch {
    /// Without its last line if that asks for something or, with `any_words`, has any word.
    fn before_question(&self, any_words: bool) -> &str {
        let (before, last) = split_last_line(&self.printed);
        let line = pieces(last);
        // A line before the end of the input, as before "press Enter", may well be the answer.
        let is_worded = self.got_line && line.iter().any(Piece::is_word);
        let asks = line.last().is_some_and(Piece::ends_prompt)
            || is_worded && (any_words || !last.ends_with('\n'));
        if asks { before } else { &self.printed }
    }
}

/// The last line that is not blank, with all after it, and what comes before.
pub(super) fn split_last_line(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end().rfind('\n').map_or(0, |at| at + 1))
}

/// The text without those of its last lines that are prompts.
pub(super) fn before_lines(mut text: &str, is_prompt: impl Fn(&str) -> bool) -> &str {
    loop {
        match split_last_line(text) {
            (before, last) if !last.trim().is_empty() && is_prompt(last.trim()) => text = before,
            _ => return text,
        }
    }
}

/// Adds only a prompt's line breaks, so that later lines keep their numbers and their indentation.
pub(super) fn append_blank(text: &mut String, prompt: &str) {
    text.extend(prompt.matches('\n'));
    if !prompt.is_empty() && text.ends_with(|last: char| !last.is_whitespace()) {
        text.push(' ');
    }
}

/// The text without colours, and without what a backspace rubbed out.
fn on_screen(text: &str) -> String {
    rubbed_out(&regex!(r"\x1b(?:\[[0-9;?]*[A-Za-z]|c)").replace_all(text, "")).into_owned()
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
