//! One of the instructor's tests, as a case.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::case::{Call, Case, Input};
use crate::model::Visibility;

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
    /// Why it cannot count, as when the accepted solution fails it.
    #[serde(skip)]
    pub objection: Option<String>,
}

impl UnitTest {
    pub fn case(&self) -> Case {
        let call = Some(Call::Test { id: self.id.clone(), file: self.file.clone() });
        let case = Case::new(Input { call, ..Input::default() }, &Arc::default());
        let visibility = Some(self.visibility);
        Case { points: self.weight, visibility, ..case.named(&self.name, &self.group) }
    }

    /// It stands for the tests that are set up together: those of a class, or else of a file.
    pub fn class(&self) -> &str {
        let in_file = self.name[self.group.len()..].find('.');
        in_file.map_or(&self.group, |dot| &self.name[..self.group.len() + dot])
    }
}

pub fn id_of(case: &Case) -> &str {
    if let Some(Call::Test { id, .. }) = &case.input.call { id } else { "" }
}
