//! Prompts and banners: text that a program prints around its answers.
//!
//! They are learnt from the public samples. Removing them from another output never looks at that
//! output's answer, so it cannot help a program that prints several answers to pick the right one.

use std::borrow::Cow;
use std::collections::HashSet;

use super::same_words;
use super::tokens::{Token, is_space, words};
use super::traces::Traces;

/// A sample's output that is longer than this is not an answer with a few prompts.
const LONGEST_SAMPLE: usize = 64 << 10;

/// Prompts as the words that may start one, end one, and follow each other, so that they are
/// recognised however often they repeat and whatever numbers they hold.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Prompts {
    first: HashSet<String>,
    pairs: HashSet<(String, String)>,
    last: HashSet<String>,
    /// In place of the above, where no prompt explains the samples.
    traces: Option<Traces>,
}

impl Prompts {
    /// Learns from pairs of a sample's answer and the program's output.
    pub fn learn(samples: &[(&str, &str)]) -> Self {
        let prompts = Self::learn_words(samples);
        let is_explained =
            |sample: &(&str, &str)| same_words(sample.0, &prompts.remove(sample.1).0);
        if samples.iter().all(is_explained) || samples.iter().any(|s| s.1.len() > LONGEST_SAMPLE) {
            return prompts;
        }
        Traces::learn(samples)
            .map_or(prompts, |found| Self { traces: Some(found), ..Self::default() })
    }

    /// Learns nothing unless removing the prompts again leaves just the answers.
    fn learn_words(samples: &[(&str, &str)]) -> Self {
        let vocabulary: HashSet<_> = samples.iter().flat_map(|s| words(s.0)).map(shape).collect();
        let mut prompts = Self::default();
        let mut answers = Vec::new();
        for &(expected, output) in samples.iter().filter(|s| s.1.len() <= LONGEST_SAMPLE) {
            let all: Vec<_> = words(output).collect();
            let Some(is_answer) = locate_answers(expected, output, &all) else { continue };
            let marked: Vec<_> = all.into_iter().zip(is_answer).collect();
            let mut left = marked.len();
            for run in marked.chunk_by(|a, b| a.1 == b.1 && on_one_line(output, &a.0, &b.0)) {
                let run_words: Vec<_> = run.iter().map(|&(word, _)| word).collect();
                if !run[0].1 && reads_as_prompt(output, &run_words, &vocabulary) {
                    prompts.add(&run_words);
                    left -= run.len();
                }
            }
            answers.push((output, left));
        }
        let leaves =
            |&(output, count): &(&str, usize)| words(&prompts.remove(output).0).count() == count;
        if answers.iter().all(leaves) { prompts } else { Self::default() }
    }

    fn add(&mut self, prompt: &[Token]) {
        let shapes: Vec<_> = prompt.iter().copied().map(shape).collect();
        self.first.extend(shapes.first().cloned());
        self.pairs.extend(shapes.windows(2).map(|pair| (pair[0].clone(), pair[1].clone())));
        self.last.extend(shapes.last().cloned());
    }

    /// The output without its prompts, and the first of them.
    pub fn remove<'a>(&self, output: &'a str) -> (Cow<'a, str>, Option<&'a str>) {
        if let Some(traces) = &self.traces {
            let (kept, example) = traces.remove(output);
            return (kept.into(), example);
        }
        if self.first.is_empty() {
            return (output.into(), None);
        }
        let (mut kept, mut copied, mut example) = (String::new(), 0, None);
        let mut rest = words(output).peekable();
        while let Some(start) = rest.next() {
            if !self.first.contains(&shape(start)) {
                continue;
            }
            let (mut word, mut end) = (start, None);
            loop {
                end = self.last.contains(&shape(word)).then_some(word.end()).or(end);
                let follows = |next: &Token| {
                    on_one_line(output, &word, next)
                        && self.pairs.contains(&(shape(word), shape(*next)))
                };
                let Some(next) = rest.next_if(follows) else { break };
                word = next;
            }
            if let Some(end) = end {
                let end = past_closing_marks(output, end);
                kept.push_str(&output[copied..start.at]);
                kept.push(' ');
                copied = end;
                example.get_or_insert(&output[start.at..end]);
            }
        }
        ((kept + &output[copied..]).into(), example)
    }
}

/// A word without its letter case, or any number.
pub fn shape(word: Token) -> String {
    if word.text.ends_with(char::is_numeric) { "0".into() } else { word.text.to_lowercase() }
}

fn on_one_line(text: &str, before: &Token, after: &Token) -> bool {
    !text[before.end()..after.at].contains('\n')
}

/// Takes in the `: ` or `...` that closes a prompt.
fn past_closing_marks(text: &str, end: usize) -> usize {
    let closes = |c| matches!(c, ' ' | ':' | '?' | '!' | '.' | '=' | '>' | ')' | ']');
    text.len() - text[end..].trim_start_matches(closes).len()
}

/// Which of the output's words are its answers: each line of `expected` in turn or, where the
/// program has that one wrong, the rest of a line that starts with the same label. `None` if
/// there is no trace of any.
fn locate_answers(expected: &str, output: &str, all: &[Token]) -> Option<Vec<bool>> {
    let mut is_answer = vec![false; all.len()];
    let ends_line =
        |end: usize| all.get(end).is_none_or(|next| !on_one_line(output, &all[end - 1], next));
    let mut from = 0;
    for line in expected.lines() {
        let wanted: Vec<_> = words(line).collect();
        if wanted.is_empty() {
            continue;
        }
        let starts = |length: usize| {
            let wanted = &wanted[..length];
            let same = move |(a, b): (&Token, &Token)| a.text.eq_ignore_ascii_case(b.text);
            let windows = all.windows(length).enumerate().skip(from);
            windows.filter(move |(_, window)| window.iter().zip(wanted).all(same)).map(|(at, _)| at)
        };
        let whole = starts(wanted.len()).find(|at| ends_line(at + wanted.len()));
        let span = match whole.or_else(|| starts(wanted.len()).next()) {
            Some(at) => at..at + wanted.len(),
            None if wanted.len() > 2 => {
                let Some(at) = starts(2).next() else { continue };
                at..(at + 2..).find(|&end| ends_line(end))?
            }
            None => continue,
        };
        from = span.end;
        is_answer[span].fill(true);
    }
    (from > 0).then_some(is_answer)
}

/// Whether the words say something that an answer would not, or end as a question does.
fn reads_as_prompt(output: &str, prompt: &[Token], vocabulary: &HashSet<String>) -> bool {
    let foreign =
        || prompt.iter().filter(|&&word| shape(word) != "0" && !vocabulary.contains(&shape(word)));
    // Two capitals could be a card.
    let is_prose =
        |word: &Token| word.text.len() > if word.text.contains(char::is_lowercase) { 1 } else { 2 };
    let after = prompt.last().map_or("", |last| output[last.end()..].trim_start_matches(is_space));
    foreign().any(is_prose) || foreign().count() > 0 && after.starts_with([':', '?', '=', '>'])
}
