//! Traces: lines of working, such as `rows [5, 6] [7, 9]`, left in ahead of labelled answers.
//!
//! A labelled line is never removed, so the program's own answer is the only one that counts.

use std::collections::HashSet;

use super::prompts::shape;
use super::same_words;
use super::tokens::words;

#[derive(Debug, Clone, PartialEq)]
pub struct Traces {
    /// The word that starts every line of an answer.
    label: String,
    /// The words that a trace may hold.
    shapes: HashSet<String>,
}

impl Traces {
    /// Learns from pairs of a sample's answer and the program's output, if traces are all that
    /// sets them apart.
    pub fn learn(samples: &[(&str, &str)]) -> Option<Self> {
        let answers = || samples.iter().map(|sample| sample.0);
        let mut labels = answers().flat_map(str::lines).filter_map(|line| words(line).next());
        let label = shape(labels.next()?);
        if label == "0" || labels.any(|other| shape(other) != label) {
            return None;
        }
        let vocabulary: HashSet<_> = answers().flat_map(words).map(shape).collect();
        let printed = samples.iter().flat_map(|sample| words(sample.1)).map(shape);
        let shapes = printed.filter(|word| word == "0" || !vocabulary.contains(word)).collect();
        let traces = Self { label, shapes };
        let removed: Vec<_> = samples.iter().map(|sample| traces.remove(sample.1)).collect();
        let explains = answers().zip(&removed).all(|(answer, left)| same_words(answer, &left.0));
        (explains && removed.iter().any(|left| left.1.is_some())).then_some(traces)
    }

    /// The output without its traces, and the first of them.
    pub fn remove<'a>(&self, output: &'a str) -> (String, Option<&'a str>) {
        let last_label = words(output).filter(|&word| shape(word) == self.label).last();
        let ahead =
            last_label.and_then(|word| output[..word.at].rfind('\n')).map_or(0, |at| at + 1);
        let is_trace = |line: &&str| words(line).all(|word| self.shapes.contains(&shape(word)));
        let lines = || output[..ahead].split_inclusive('\n');
        let kept: String = lines().filter(|line| !is_trace(line)).collect();
        let example = lines().filter(is_trace).map(str::trim).find(|line| !line.is_empty());
        (kept + &output[ahead..], example)
    }
}
