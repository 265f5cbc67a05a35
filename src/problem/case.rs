use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::compare::{Flags, Rule};
use crate::model::{File, SAMPLE_GROUP, Visibility};

/// An input with its answer.
#[derive(Debug, Clone)]
pub struct Case {
    pub name: Arc<str>,
    pub group: Arc<str>,
    pub input: Arc<str>,
    pub answer: Arc<str>,
    /// A right program stops part of the way through, silently and with any exit status.
    pub stops_early: bool,
    /// The fixture was saved without the line break that `input` ends with.
    pub lacks_final_newline: bool,
    pub settings: Arc<Settings>,
}

impl Case {
    pub fn is_sample(&self) -> bool {
        &*self.group == SAMPLE_GROUP
    }

    pub fn unit_test(&self) -> Option<&UnitTest> {
        self.settings.unit_test.as_ref()
    }
}

/// One of the instructor's unit tests, which takes the place of a case's input and answer.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct UnitTest {
    /// What its framework calls it.
    pub id: String,
    pub name: String,
    pub group: String,
    /// From the problem's folder.
    pub file: String,
    pub weight: f64,
    pub visibility: Visibility,
    /// Why the accepted solution fails it, if it does.
    #[serde(skip)]
    pub solution_failure: Option<String>,
}

/// What a package may set for a case, beyond its input and answer.
#[derive(Debug, Clone)]
pub struct Settings {
    pub rule: Rule,
    /// For the program that is being judged.
    pub arguments: Vec<String>,
    pub files: Vec<File>,
    /// Each list is for the input validator of that name, or for all of them.
    pub validator_arguments: Vec<(Option<String>, Vec<String>)>,
    pub checker_arguments: Vec<String>,
    /// The most that the checker may award; `None` where it may only accept or reject.
    pub worth: Option<f64>,
    pub unit_test: Option<UnitTest>,
}

impl Settings {
    /// The arguments of the input validator at `path`.
    pub fn arguments_of_validator(&self, path: &str) -> Vec<String> {
        let name = path.rsplit('/').next();
        let names = [None, name, name.and_then(|name| name.split('.').next())];
        let own = self.validator_arguments.iter().filter(|(to, _)| names.contains(&to.as_deref()));
        own.flat_map(|(_, words)| words).chain(&self.arguments).cloned().collect()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: Rule::Icpc(Flags::default()),
            arguments: Vec::new(),
            files: Vec::new(),
            validator_arguments: Vec::new(),
            checker_arguments: Vec::new(),
            worth: None,
            unit_test: None,
        }
    }
}
