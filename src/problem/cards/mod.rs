//! The built-in problems: a validator, a reference solver and seeded generators for each.
//!
//! Each is written as a typed [`input::Input`]. The rest of the judge sees only text, through
//! [`CardProblem`]. A new problem is one module and one line in [`ALL`].

mod card_combinations;
mod card_flip;
mod cuts;
mod dice;
mod export;
mod input;
mod magic_cards;
mod reference;
mod tokens;

#[cfg(test)]
mod tests;

use input::Typed;
pub(super) use reference::CardReference;

use super::Rules;
use super::reference::Features;
use crate::model::Drawing;

pub const ALL: &[&dyn CardProblem] = &[
    &Typed::<magic_cards::Show>::PROBLEM,
    &Typed::<card_flip::Session>::PROBLEM,
    &Typed::<card_combinations::Puzzle>::PROBLEM,
];

pub fn find(id: &str) -> Option<&'static dyn CardProblem> {
    ALL.iter().copied().find(|problem| problem.id() == id)
}

pub trait CardProblem: Sync {
    fn id(&self) -> &'static str;

    fn rules(&self) -> Rules;

    /// Small and simple first, large last.
    fn groups(&self) -> Vec<GroupInfo>;

    /// An exam's hidden cases, group by group. No two have the same answer.
    fn cases(&self, seed: u64) -> Vec<Generated>;

    /// One input from the named group, or from any. `None` if there is no such group.
    fn random(&self, group: Option<&str>, seed: u64) -> Option<String>;

    /// The reference answer. This is also the validator, and it takes any spacing.
    fn solve(&self, input: &str) -> Result<String, Invalid>;

    /// The same input in the statement's line layout and spelling.
    fn normalise(&self, input: &str) -> Result<String, Invalid>;

    /// Valid inputs that are strictly simpler, the boldest first.
    fn smaller(&self, input: &str) -> Box<dyn Iterator<Item = String>>;

    /// Empty for an invalid input.
    fn features(&self, input: &str) -> Features;

    /// Tiny inputs with few features each.
    fn probes(&self) -> Vec<String>;

    /// A few words, such as "N = 10, C = 2". Empty for an invalid input.
    fn describe(&self, input: &str) -> String;

    /// None for an input that is invalid, or has too many cards to take in.
    fn draw(&self, input: &str) -> Vec<Drawing>;

    /// Whether a right program stops part of the way through, with any exit status.
    fn stops_early(&self, input: &str) -> bool;

    /// The input under the statement's other reading, for a problem that has one.
    fn respell(&self, input: &str) -> Option<String>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GroupInfo {
    pub name: &'static str,
    /// What the group tests, fit to show to students.
    pub about: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Generated {
    /// Such as "large/03".
    pub name: String,
    pub group: &'static str,
    pub input: String,
}

/// Where and how an input breaks the statement.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Invalid {
    pub line: usize,
    pub message: String,
}
