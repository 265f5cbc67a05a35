//! Tells a program's bugs apart, by how they look and by what their inputs need.
//!
//! One bug can show on unlike inputs, such as a flip to the left and one from the top. Two such
//! failures count as two bugs only if the program passes a case that has just what they share.

use std::collections::BTreeSet;

use super::failed_run::FailedRun;
use crate::evaluate::symptom::Symptom;

/// What an input asks of a program, in its problem's words.
pub type Features = BTreeSet<&'static str>;

pub struct Bug {
    pub example: FailedRun,
    pub symptom: Symptom,
    /// How it looked before shrinking. One bug can have several looks on large inputs.
    pub looks: Vec<Symptom>,
    /// What an input needs to show it, as far as the problem can say.
    pub needs: Features,
    /// The weight of the cases that it is taken to have cost.
    pub cost: f64,
}

impl Bug {
    /// Whether it is to be expected on an input with these features.
    pub fn explains(&self, features: &Features) -> bool {
        !self.needs.is_empty() && self.needs.is_subset(features)
    }

    /// Takes on a failure that looks like it, unless the cases that `passed` show it to be another.
    pub fn absorbs(&mut self, features: &Features, cost: f64, passed: &[Features]) -> bool {
        let shared = &self.needs & features;
        let lies_between = |own: &Features| {
            shared.is_subset(own) && !self.needs.is_subset(own) && !features.is_subset(own)
        };
        let is_same = !passed.iter().any(lies_between);
        if is_same {
            (self.needs, self.cost) = (shared, self.cost + cost);
        }
        is_same
    }
}
