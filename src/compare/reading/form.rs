//! Learns where letter case, spacing and line breaks are part of the answers, and checks them there.
//!
//! Spacing and line breaks count where they vary in ways that the words around them do not explain.
//! Letter case counts in words that are taken from the input or worked out.

use std::collections::{HashMap, HashSet};

use super::grammar::CONSTANTS;
use super::piece::{Piece, input_words, lines, pieces};
use super::wording::Wording;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    #[default]
    Free,
    /// The cases cannot tell.
    Unsure,
    Counts,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    LetterCase,
    Spacing,
}

/// An answer or an output, with the pieces of it that are results.
#[derive(Clone, Copy)]
pub struct Results<'r> {
    pub text: &'r str,
    pub pieces: &'r [Piece<'r>],
}

#[derive(Debug, Default)]
pub struct Form {
    spacing: HashMap<Place, Weight>,
    breaks: HashMap<Place, Weight>,
    /// The words that choose among a few phrases, which explain the layout around them.
    phrase_words: HashSet<String>,
    copied: HashSet<String>,
    /// The words that the answers have in more than one letter case.
    respelt: HashSet<String>,
    /// The answers keep saying the same few things, so their words are not worked out.
    is_choice: bool,
    has_drawings: bool,
    /// Some answer has two results with no word between them.
    has_rows: bool,
}

/// What stands before a gap, in it and after it. Nothing stands before an indentation.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Place([String; 3]);

/// All that lies before a result, back to the one before it.
struct Gap<'t> {
    text: &'t str,
    is_first: bool,
}

/// The spacings that one place has, and the widths that those pad their results to.
#[derive(Default)]
struct Spacings<'t> {
    spaces: HashSet<&'t str>,
    widths: HashSet<usize>,
    least: Weight,
}

impl Form {
    /// `answers` go with `inputs`.
    pub fn of(
        inputs: &[&str],
        answers: &[Results],
        phrase_words: HashSet<String>,
        copied: HashSet<String>,
    ) -> Self {
        let mut form = Self { phrase_words, copied, ..Self::default() };
        form.learn_letter_case(answers);
        form.learn_spacing(inputs, answers);
        form.learn_breaks(answers);
        form.learn_from_copies(inputs, answers);
        form
    }

    fn learn_letter_case(&mut self, answers: &[Results]) {
        let mut spellings = HashMap::new();
        for word in answers.iter().flat_map(|answer| answer.pieces).filter(|it| it.is_word()) {
            if *spellings.entry(&word.key).or_insert(word.text) != word.text {
                self.respelt.insert(word.key.to_string());
            }
        }
        let words = |answer: &Results| -> Vec<_> {
            answer.pieces.iter().filter(|it| it.is_word()).map(|it| it.key.to_string()).collect()
        };
        let phrases: Vec<_> = answers.iter().map(words).filter(|words| !words.is_empty()).collect();
        let distinct = phrases.iter().collect::<HashSet<_>>().len();
        self.is_choice = !self.phrase_words.is_empty() && distinct * 3 <= phrases.len() * 2;
    }

    fn learn_spacing(&mut self, inputs: &[&str], answers: &[Results]) {
        let mut seen: HashMap<Place, Spacings> = HashMap::new();
        for (input, answer) in inputs.iter().zip(answers) {
            let drawn = drawn_lines(answer);
            self.has_drawings |= !drawn.is_empty();
            let padded = padded_pieces(input);
            // Each character of such a line stands for one of the input's.
            let blanks = |line: &str| line.chars().map(char::is_whitespace).collect::<Vec<_>>();
            let uneven: HashSet<_> =
                input.lines().filter(|it| it.trim().contains("  ")).map(blanks).collect();
            let is_uneven = !uneven.is_empty();
            let is_traced =
                is_uneven && answer.span().lines().any(|line| uneven.contains(&blanks(line)));
            for (at, piece) in answer.pieces.iter().enumerate() {
                let Some(space) = answer.gap(at).space() else { continue };
                let entry = seen.entry(self.spacing_place(answer, at)).or_default();
                let is_copied = self.copied.contains(&*piece.key);
                entry.least = entry.least.max(match () {
                    () if drawn.contains(&piece.line) => Weight::Counts,
                    () if is_copied && padded.contains(&(space, piece.text)) => Weight::Counts,
                    () if is_traced && space.len() > 1 => Weight::Counts,
                    () if is_copied && is_uneven => Weight::Unsure,
                    () => Weight::Free,
                });
                if !space.is_empty() || answer.gap(at).starts_line() {
                    entry.spaces.insert(space);
                    entry.widths.insert(space.len() + piece.text.chars().count());
                }
            }
        }
        for (place, Spacings { spaces, widths, least }) in seen {
            // Padding may be asked for, or be the solution's own taste.
            let is_shape = place.0[0].is_empty() && spaces.len() > 2 && widths.len() > 1;
            let weight = match spaces.len() {
                0 | 1 => Weight::Free,
                _ if is_shape => Weight::Counts,
                _ => Weight::Unsure,
            };
            self.spacing.insert(place, weight.max(least));
        }
    }

    fn learn_breaks(&mut self, answers: &[Results]) {
        let varies = |size: fn(&Results) -> usize| {
            answers.iter().map(size).collect::<HashSet<_>>().len() > 1
        };
        // With rows of one length, or as many rows each time, the values alone say where each ends.
        let is_shape = varies(|answer| lines(answer.pieces).count())
            && varies(|answer| lines(answer.pieces).map(<[_]>::len).max().unwrap_or(0));
        let mut first = HashMap::new();
        for answer in answers {
            let drawn = drawn_lines(answer);
            for at in 1..answer.pieces.len() {
                let (place, breaks) = (self.place(answer, at), answer.gap(at).breaks());
                let is_drawn =
                    [at - 1, at].iter().all(|&at| drawn.contains(&answer.pieces[at].line));
                self.has_rows |= answer.gap(at).is_bare();
                let is_unexplained = *first.entry(place.clone()).or_insert(breaks) != breaks;
                let weight = match is_unexplained {
                    _ if is_drawn => Weight::Counts,
                    true if is_shape => Weight::Counts,
                    true => Weight::Unsure,
                    false => continue,
                };
                raise(&mut self.breaks, place, weight);
            }
        }
    }

    /// Where a copy of the input has the right words each time, the layout is all that is asked.
    fn learn_from_copies(&mut self, inputs: &[&str], answers: &[Results]) {
        let (mut respaces, mut rebreaks) = (false, false);
        for (text, answer) in inputs.iter().zip(answers) {
            if text.len() > 4 * answer.text.len() + 200 {
                return;
            }
            let [given, kept] = [pieces(text), answer.pieces.to_vec()].map(|mut pieces| {
                pieces.retain(|piece| !piece.is_mark());
                pieces
            });
            if given.iter().map(|it| &it.key).ne(kept.iter().map(|it| &it.key)) {
                return;
            }
            let (input, answer) =
                (Results { text, pieces: &given }, Results { pieces: &kept, ..*answer });
            for (was, is) in (0..kept.len()).map(|at| (input.gap(at), answer.gap(at))) {
                rebreaks |= is.is_bare() && !is.is_first && was.breaks() != is.breaks();
                respaces |= was.breaks() == is.breaks()
                    && was.space().zip(is.space()).is_some_and(|(was, is)| was != is);
            }
        }
        for (answer, at) in
            answers.iter().flat_map(|it| (0..it.pieces.len()).map(move |at| (it, at)))
        {
            let (spacing, breaks) = (self.spacing_place(answer, at), self.place(answer, at));
            if respaces {
                raise(&mut self.spacing, spacing, Weight::Counts);
            }
            if rebreaks && at > 0 && answer.gap(at).is_bare() {
                raise(&mut self.breaks, breaks, Weight::Counts);
            }
        }
    }

    fn class(&self, piece: &Piece) -> String {
        match () {
            () if piece.is_number() => "0".into(),
            () if piece.is_word() && !self.phrase_words.contains(&*piece.key) => "a".into(),
            () => piece.key.to_string(),
        }
    }

    fn place(&self, answer: &Results, at: usize) -> Place {
        let before = answer.pieces[..at].last().map(|piece| self.class(piece)).unwrap_or_default();
        let between = answer.gap(at).text.split_whitespace().collect::<String>().to_lowercase();
        Place([before, between, self.class(&answer.pieces[at])])
    }

    fn spacing_place(&self, answer: &Results, at: usize) -> Place {
        match answer.gap(at).starts_line() {
            true => Place([String::new(), String::new(), self.class(&answer.pieces[at])]),
            false => self.place(answer, at),
        }
    }

    /// The weightiest difference in form between two lists of the same results, and where it is.
    pub fn difference(
        &self,
        input: &str,
        [answer, output]: [Results; 2],
        wording: &Wording,
        is_worded: bool,
    ) -> Option<(Weight, Aspect, usize)> {
        let (given, drawn) =
            (std::cell::LazyCell::new(|| input_words(input)), drawn_lines(&answer));
        // Where each word of the input becomes a word of the answer, none may split or join another.
        let is_worked_out = |piece: &Piece| piece.is_word() && !wording.has_word(&piece.key);
        let keeps_words = answer.pieces.iter().any(is_worked_out)
            && input.contains(char::is_alphabetic)
            && answer.span().split_whitespace().count() == input.split_whitespace().count();
        let differences = (0..answer.pieces.len()).flat_map(|at| {
            let (wanted, said) = (&answer.pieces[at], &output.pieces[at]);
            let is_recased = wanted.text != said.text && wanted.key == said.text.to_lowercase();
            let letter_case = match wanted.is_word() && is_recased {
                true => self.letter_case(wanted, &given, wording),
                false => Weight::Free,
            };
            // A prompt that was set aside leaves a blank line of its own.
            let minds_blank_lines = !is_worded && self.copied.contains(&*wanted.key)
                || at > 0
                    && drawn.contains(&wanted.line)
                    && drawn.contains(&answer.pieces[at - 1].line);
            let layout = match keeps_words && at > 0 && answer.is_joined(at) != output.is_joined(at)
            {
                true => Weight::Counts,
                false => self.layout(&answer, output.gap(at), at, minds_blank_lines, wording),
            };
            // No word says why these two stand on one line or on two, so the statement may.
            let (gap, said) = (answer.gap(at), output.gap(at));
            let is_rebroken =
                !is_worded && at > 0 && gap.is_bare() && gap.breaks() != said.breaks();
            let layout = layout.max(if is_rebroken { Weight::Unsure } else { Weight::Free });
            [(letter_case, Aspect::LetterCase, at), (layout, Aspect::Spacing, at)]
        });
        differences
            .filter(|(weight, ..)| *weight > Weight::Free)
            .min_by_key(|it| std::cmp::Reverse(it.0))
    }

    fn letter_case(&self, word: &Piece, input: &HashSet<String>, wording: &Wording) -> Weight {
        let is_letter = word.text.chars().count() == 1;
        let is_copied = self.copied.contains(&*word.key) && input.contains(&*word.key);
        let tells_by_case = is_copied || self.respelt.contains(&*word.key);
        match () {
            () if wording.has_word(&word.key) && !(is_letter && tells_by_case) => Weight::Free,
            () if is_copied => Weight::Counts,
            () if word.is_any(CONSTANTS) || self.is_choice && !is_letter => Weight::Free,
            () if !input.is_empty() || !self.respelt.is_empty() => Weight::Counts,
            () => Weight::Unsure,
        }
    }

    fn layout(
        &self,
        answer: &Results,
        said: Gap,
        at: usize,
        minds_blank_lines: bool,
        wording: &Wording,
    ) -> Weight {
        let wanted = answer.gap(at);
        let weight =
            |of: &HashMap<Place, Weight>, place| of.get(&place).copied().unwrap_or_default();
        let has_other_rows = minds_blank_lines
            && wanted.is_bare()
            && said.is_bare()
            && wanted.text.matches('\n').count() != said.text.matches('\n').count();
        if wanted.text == said.text {
            Weight::Free
        } else if at > 0 && (wanted.breaks() != said.breaks() || has_other_rows) {
            weight(&self.breaks, self.place(answer, at))
        } else if wanted
            .space()
            .is_some_and(|space| !said.ends_with(space, wanted.starts_line(), wording))
        {
            weight(&self.spacing, self.spacing_place(answer, at))
        } else {
            Weight::Free
        }
    }

    /// What counts, and why.
    pub fn describe(&self) -> String {
        let most = |of: &HashMap<Place, Weight>| of.values().copied().max().unwrap_or_default();
        let of_rows = if self.has_rows { Weight::Unsure } else { Weight::Free };
        let why =
            if self.has_drawings { "the answers are drawn" } else { "the answers turn on it" };
        let layout =
            [("spacing", most(&self.spacing)), ("line breaking", most(&self.breaks).max(of_rows))]
                .map(|(what, weight)| match weight {
                    Weight::Free => format!("{what} is free"),
                    Weight::Unsure => format!("other {what} is a doubt, as the cases cannot tell"),
                    Weight::Counts => format!("{what} counts, as {why}"),
                });
        let letter_case = match self.copied.is_empty() {
            true => "letter case is free in fixed wording, but not in words that are worked out",
            false => "letter case counts, as the answers take words from the input",
        };
        format!("{letter_case}; {}", layout.join("; "))
    }
}

/// Each piece that has more than one space before it, with those spaces.
fn padded_pieces(text: &str) -> HashSet<(&str, &str)> {
    let all = if text.contains("  ") { pieces(text) } else { Vec::new() };
    let padded = |piece: &Piece| {
        let space = &text[text[..piece.at].trim_end_matches([' ', '\t']).len()..piece.at];
        (space.len() > 1).then_some((space, &text[piece.at..piece.end()]))
    };
    all.iter().filter_map(padded).collect()
}

fn raise(weights: &mut HashMap<Place, Weight>, place: Place, weight: Weight) {
    let known = weights.entry(place).or_default();
    *known = weight.max(*known);
}

/// The lines of mere marks, where two of them follow each other. A lone one is a rule or a frame.
fn drawn_lines(answer: &Results) -> HashSet<usize> {
    let marks = lines(answer.pieces).filter(|line| line.iter().all(Piece::is_mark));
    let rows: HashSet<_> = marks.map(|line| line[0].line).collect();
    let has_neighbour =
        |row: &usize| rows.contains(&(row + 1)) || rows.contains(&row.wrapping_sub(1));
    rows.iter().copied().filter(has_neighbour).collect()
}

impl<'r> Results<'r> {
    /// From the first result to the last.
    fn span(&self) -> &'r str {
        self.pieces.first().zip(self.pieces.last()).map_or("", |(a, b)| &self.text[a.at..b.end()])
    }

    /// Whether no spacing comes between a result and the one before it.
    fn is_joined(&self, at: usize) -> bool {
        !self.gap(at).text.contains(char::is_whitespace)
    }

    fn gap(&self, at: usize) -> Gap<'r> {
        let start = self.pieces[..at].last().map_or(0, Piece::end);
        Gap { text: &self.text[start..self.pieces[at].at], is_first: at == 0 }
    }
}

impl<'t> Gap<'t> {
    fn breaks(&self) -> bool {
        self.text.contains('\n')
    }

    fn starts_line(&self) -> bool {
        self.is_first || self.breaks()
    }

    fn is_bare(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn last_line(&self) -> &'t str {
        self.text.rsplit('\n').next().unwrap_or_default()
    }

    /// The spacing before the result, unless wording stands there too.
    fn space(&self) -> Option<&'t str> {
        Some(self.last_line()).filter(|line| line.trim().is_empty())
    }

    /// A prompt's own space must not pass for the indentation of the line that follows it.
    fn ends_with(&self, space: &str, is_indentation: bool, wording: &Wording) -> bool {
        match self.space() {
            Some(own) => own == space,
            None if !is_indentation => true,
            None => self
                .last_line()
                .strip_suffix(space)
                .is_some_and(|prompt| wording.could_prompt(prompt)),
        }
    }
}
