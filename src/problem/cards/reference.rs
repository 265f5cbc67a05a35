//! A card problem as a [`Reference`].

use super::CardProblem;
use crate::case::{ExitStatus, Expected, Input, Settings};
use crate::compare::Rule;
use crate::model::{Drawing, Fault, Group};
use crate::package::Error;
use crate::problem::Rules;
use crate::problem::reference::{Features, Generated, Reference, Validity};

pub struct CardReference(pub &'static dyn CardProblem);

impl Reference<'_> for CardReference {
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

    fn validate(&self, input: &Input, _: &Settings) -> Result<Validity, Fault> {
        Ok(self.0.solve(input.text()).map(drop).map_err(|invalid| invalid.to_string()))
    }

    fn solve(&self, input: &Input, _: &Settings) -> Result<Expected, Error> {
        let answer =
            self.0.solve(input.text()).map_err(|invalid| Error::Exam(invalid.to_string()))?;
        let status = self.0.stops_early(input.text()).then_some(ExitStatus::Quiet);
        Ok(Expected { status, ..Expected::printing((*answer).into()) })
    }

    fn smaller<'s>(&'s self, input: &Input) -> Box<dyn Iterator<Item = Input> + 's> {
        let whole = input.clone();
        Box::new(self.0.smaller(input.text()).map(move |text| whole.with_text(&text)))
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

    fn rule(&self, minds_spacing: bool) -> Option<Rule> {
        let Rules { space_after_colon_optional, .. } = self.0.rules();
        Some(Rule::Words { exact: minds_spacing, space_after_colon_optional })
    }
}
