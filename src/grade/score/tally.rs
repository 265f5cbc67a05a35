//! A score that people add to and take from, with each step and their sum.

use crate::decide::Amount;
use crate::model::Step;
use crate::model::text::points;

pub struct Tally {
    start: f64,
    terms: Vec<f64>,
    steps: Vec<Step>,
}

impl Tally {
    pub fn from(start: f64) -> Self {
        Self { start, terms: Vec::new(), steps: Vec::new() }
    }

    pub fn score(&self) -> f64 {
        tidy(self.start + self.added())
    }

    pub fn added(&self) -> f64 {
        tidy(self.terms.iter().sum())
    }

    /// A share is taken of `earned`. Returns the points that were added.
    pub fn add(&mut self, reason: &str, amount: Amount, earned: f64) -> f64 {
        let points = tidy(amount.of(earned));
        let share =
            if let Amount::Percent(percent) = amount { Some((percent, earned)) } else { None };
        self.steps.push(Step::Added { reason: reason.into(), points, share });
        self.terms.push(points);
        points
    }

    pub fn keep_from_below_zero(&mut self) {
        if self.score() < 0.0 {
            self.add("No score is below 0", Amount::Points(-self.score()), 0.0);
        }
    }

    pub fn keep_at_most(&mut self, most: f64) {
        if self.score() > tidy(most) {
            let reason = format!("The problem has {} points", points(most));
            self.add(&reason, Amount::Points(most - self.score()), 0.0);
        }
    }

    /// Each step, and then the sum. Nothing if there was no step.
    pub fn steps(mut self) -> Vec<Step> {
        if !self.terms.is_empty() {
            self.steps.push(Step::Sum { start: self.start, terms: self.terms });
        }
        self.steps
    }
}

/// Without the noise of arithmetic, or the negative zero of an empty sum. Only what is written out
/// is rounded to hundredths, so that no rounding is added up or scaled.
pub fn tidy(points: f64) -> f64 {
    (points * 1e9).round() / 1e9 + 0.0
}
