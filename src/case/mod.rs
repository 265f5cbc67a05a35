//! A case: an [`Input`], and what is [`Expected`] of a program that is given it.
//!
//! Whatever shows, hides, shrinks or stores a case takes the whole of these two. `listing` reads
//! and writes them as `cases.toml`.

mod content;
mod expected;
mod input;
pub mod listing;
mod settings;

use std::sync::Arc;

pub use content::{Content, Files, clean_text};
pub use expected::{ExitStatus, Expected, Printed, Returned};
pub use input::{Call, Input};
pub use settings::Settings;

use crate::model::{File, Group, SAMPLE_GROUP, Visibility};

#[derive(Debug, Clone)]
pub struct Case {
    /// Empty for an input that was made on the spot.
    pub name: Arc<str>,
    pub group: Arc<str>,
    /// Its weight within its group.
    pub points: f64,
    /// For a student who fails it, even if it is hidden.
    pub hint: Option<Arc<str>>,
    /// In place of the rule that only samples are shown.
    pub visibility: Option<Visibility>,
    pub input: Input,
    pub expected: Expected,
    pub settings: Arc<Settings>,
}

/// A problem's cases, and the groups that they are scored in.
pub struct Suite {
    pub groups: Vec<Group>,
    /// Group by group, the samples first.
    pub cases: Vec<Case>,
}

impl Case {
    /// A nameless case, of which nothing is expected yet.
    pub fn new(input: Input, settings: &Arc<Settings>) -> Self {
        Self {
            name: Arc::default(),
            group: Arc::default(),
            points: 1.0,
            hint: None,
            visibility: None,
            input,
            expected: Expected::default(),
            settings: settings.clone(),
        }
    }

    pub fn named(self, name: &str, group: &str) -> Self {
        Self { name: name.into(), group: group.into(), ..self }
    }

    pub fn is_sample(&self) -> bool {
        &*self.group == SAMPLE_GROUP
    }

    /// Whether it gives a program anything. A test that is code only uses it.
    pub fn has_input(&self) -> bool {
        !matches!(self.input.call, Some(Call::Test { .. }))
    }

    /// The case as files under `data/`, with paths that start with `stem`. The solution supplies
    /// whatever an `.ans` file cannot hold.
    pub fn data_files(&self, stem: &str) -> Vec<File> {
        let mut files = self.input.data_files(stem);
        files.extend(self.expected.answer().map(|answer| answer.file(format!("{stem}.ans"))));
        files
    }
}

impl Suite {
    pub fn samples(&self) -> &[Case] {
        &self.cases[..self.cases.iter().take_while(|case| case.is_sample()).count()]
    }

    /// Whether programs must fail on some case, which makes the status part of every answer.
    pub fn tests_the_status(&self) -> bool {
        self.cases.iter().any(|case| case.expected.must_fail())
    }
}
