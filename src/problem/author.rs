//! Whoever can make, validate, solve and simplify a problem's inputs.

use super::cards::CardProblem;
use super::{Error, Settings};
use crate::model::{Fault, Group};

/// The reason why an input is not legal, if it is not.
pub type Validity = Result<(), String>;

pub struct Generated {
    pub name: String,
    pub group: String,
    pub input: String,
}

pub trait Author: Sync {
    /// The kinds of input that it can generate; none if it has no generator.
    fn groups(&self) -> Vec<Group>;

    /// An exam's generated cases.
    fn cases(&self, seed: u64) -> Result<Vec<Generated>, Error>;

    /// One input of `group`, which is one of [`Self::groups`], or of any.
    fn random(&self, group: Option<&str>, seed: u64) -> Result<String, Error>;

    fn can_validate(&self) -> bool;

    fn validate(&self, input: &str, settings: &Settings) -> Result<Validity, Fault>;

    fn solve(&self, input: &str, settings: &Settings) -> Result<String, Error>;

    /// Simpler inputs, the boldest first. They may still need validating.
    fn smaller<'s>(&'s self, input: &str) -> Box<dyn Iterator<Item = String> + 's>;

    /// Whether the simplest inputs owe nothing to the seed, so that students may see them even
    /// where one is also a hidden case.
    fn smallest_inputs_are_public(&self) -> bool {
        false
    }

    /// The input in a few words, such as "N = 10, C = 2". It may be empty.
    fn describe(&self, _input: &str) -> String {
        String::new()
    }

    /// The input under the statement's other reading, if it has one and that differs.
    fn respell(&self, _input: &str) -> Option<String> {
        None
    }
}

pub(super) struct CardAuthor(pub &'static dyn CardProblem);

impl Author for CardAuthor {
    fn groups(&self) -> Vec<Group> {
        self.0.groups().iter().map(|group| Group::plain(group.name, group.about)).collect()
    }

    fn cases(&self, seed: u64) -> Result<Vec<Generated>, Error> {
        let cases = self.0.cases(seed).into_iter();
        Ok(cases
            .map(|case| Generated { name: case.name, group: case.group.into(), input: case.input })
            .collect())
    }

    fn random(&self, group: Option<&str>, seed: u64) -> Result<String, Error> {
        self.0.random(group, seed).ok_or_else(|| Error::Exam("no such group".into()))
    }

    fn can_validate(&self) -> bool {
        true
    }

    fn validate(&self, input: &str, _: &Settings) -> Result<Validity, Fault> {
        Ok(self.0.solve(input).map(drop).map_err(|invalid| invalid.to_string()))
    }

    fn solve(&self, input: &str, _: &Settings) -> Result<String, Error> {
        self.0.solve(input).map_err(|invalid| Error::Exam(invalid.to_string()))
    }

    fn smaller<'s>(&'s self, input: &str) -> Box<dyn Iterator<Item = String> + 's> {
        self.0.smaller(input)
    }

    fn smallest_inputs_are_public(&self) -> bool {
        true
    }

    fn describe(&self, input: &str) -> String {
        self.0.describe(input)
    }

    fn respell(&self, input: &str) -> Option<String> {
        self.0.respell(input).filter(|other| other != input)
    }
}
