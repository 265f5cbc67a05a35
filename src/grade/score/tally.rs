//! A score that people add to and take from, with a sentence for each step and for the sum.

use crate::grade::decisions::Amount;
use crate::model::text::points;

pub struct Tally {
    start: f64,
    steps: Vec<f64>,
    sentences: Vec<String>,
}

impl Tally {
    pub fn from(start: f64) -> Self {
        Self { start, steps: Vec::new(), sentences: Vec::new() }
    }

    pub fn score(&self) -> f64 {
        rounded(self.start + self.added())
    }

    pub fn added(&self) -> f64 {
        rounded(self.steps.iter().sum())
    }

    /// A share is taken of `earned`. Returns the points that were added.
    pub fn add(&mut self, reason: &str, amount: Amount, earned: f64) -> f64 {
        let step = rounded(amount.of(earned));
        let share = match amount {
            Amount::Points(_) => String::new(),
            Amount::Percent(_) => format!(" ({amount} of {})", points(earned)),
        };
        let reason = reason.trim().trim_end_matches('.');
        self.sentences.push(format!("{reason}: {}{share}.", Amount::Points(step)));
        self.steps.push(step);
        step
    }

    pub fn keep_from_below_zero(&mut self) {
        if self.score() < 0.0 {
            self.add("No score is below 0", Amount::Points(-self.score()), 0.0);
        }
    }

    pub fn keep_at_most(&mut self, most: f64) {
        if self.score() > rounded(most) {
            let reason = format!("The problem has {} points", points(most));
            self.add(&reason, Amount::Points(most - self.score()), 0.0);
        }
    }

    /// Each step, and then the sum. Nothing if there was no step.
    pub fn in_words(mut self) -> Vec<String> {
        let term =
            |step: &f64| format!(" {} {}", if *step < 0.0 { '-' } else { '+' }, points(step.abs()));
        if !self.steps.is_empty() {
            let terms: String = self.steps.iter().map(term).collect();
            let (start, score) = (points(self.start), points(self.score()));
            self.sentences.push(format!("In all: {start}{terms} = {score}."));
        }
        self.sentences
    }
}

/// To hundredths, and never the negative zero that an empty sum gives.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}
