//! A card problem as a [`Reference`].

use super::CardProblem;
use crate::model::{Drawing, Fault, Group};
use crate::problem::reference::{Features, Generated, Reference, Validity};
use crate::problem::{Error, Rules, Settings};

pub struct CardReference(pub &'static dyn CardProblem);

impl Reference for CardReference {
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

    fn features(&self, input: &str) -> Features {
        self.0.features(input)
    }

    fn probes(&self) -> Vec<String> {
        self.0.probes()
    }

    fn smallest_inputs_are_public(&self) -> bool {
        true
    }

    fn describe(&self, input: &str) -> String {
        self.0.describe(input)
    }

    fn draw(&self, input: &str) -> Vec<Drawing> {
        self.0.draw(input)
    }

    fn respell(&self, input: &str) -> Option<String> {
        self.0.respell(input).filter(|other| other != input)
    }

    fn rules(&self) -> Rules {
        self.0.rules()
    }

    fn laid_out(&self, input: &str) -> Result<Option<String>, Error> {
        self.0.normalise(input).map(Some).map_err(|invalid| Error::Exam(invalid.to_string()))
    }

    fn stops_early(&self, input: &str) -> bool {
        self.0.stops_early(input)
    }
}
