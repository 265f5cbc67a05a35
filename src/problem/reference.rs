//! What can make, validate, solve and simplify a problem's inputs.

use std::collections::BTreeSet;

use super::Rules;
use super::solution::Solution;
use crate::case::{Expected, Input, Settings};
use crate::compare::Rule;
use crate::model::{Drawing, Fault, Group};
use crate::package::Error;

/// The reason why an input is not legal, if it is not.
pub type Validity = Result<(), String>;

/// What an input asks of a program, such as "lower case".
pub type Features = BTreeSet<&'static str>;

pub struct Generated {
    pub name: String,
    pub group: String,
    pub input: String,
}

pub trait Reference<'a>: Sync {
    /// The kinds of input that it can generate; none if it has no generator.
    fn groups(&self) -> Vec<Group>;

    /// An exam's generated cases.
    fn cases(&self, seed: u64) -> Result<Vec<Generated>, Error>;

    /// One input of `group`, which is one of [`Self::groups`], or of any.
    fn random(&self, group: Option<&str>, seed: u64) -> Result<String, Error>;

    fn can_validate(&self) -> bool;

    fn validate(&self, input: &Input, settings: &Settings) -> Result<Validity, Fault>;

    fn solve(&self, input: &Input, settings: &Settings) -> Result<Expected, Error>;

    /// The program that it solves inputs with, if that is how.
    fn solution(&self) -> Option<&Solution<'a>> {
        None
    }

    /// Simpler inputs, the boldest first. They may still need validating.
    fn smaller<'s>(&'s self, input: &Input) -> Box<dyn Iterator<Item = Input> + 's>;

    /// They tell bugs apart whose wrong answers look alike. There may be none.
    fn features(&self, _input: &str) -> Features {
        Features::new()
    }

    /// Tiny inputs with few features each, so that each shows one bug at most.
    fn probes(&self) -> Vec<String> {
        Vec::new()
    }

    /// How its outputs are compared, if not as the package says.
    fn rule(&self, _minds_spacing: bool) -> Option<Rule> {
        None
    }

    fn rules(&self) -> Rules {
        Rules::PLAIN
    }

    /// A fixture's input in the statement's own layout, if the reference knows one. It then also
    /// has the last word on the fixture's answer.
    fn laid_out(&self, _input: &str) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// Whether the simplest inputs owe nothing to the seed, so that students may see them even
    /// where one is also a hidden case.
    fn smallest_inputs_are_public(&self) -> bool {
        false
    }

    /// The input in a few words, such as "N = 10, C = 2". It may be empty.
    fn describe(&self, _input: &str) -> String {
        String::new()
    }

    /// The input as pictures for a student. There may be none.
    fn draw(&self, _input: &str) -> Vec<Drawing> {
        Vec::new()
    }

    /// The input under the statement's other reading, if it has one and that differs.
    fn respell(&self, _input: &str) -> Option<String> {
        None
    }
}
