//! The code that the instructor gave out, which is no evidence of anything.

use std::collections::{BTreeSet, HashSet};

use super::details::{Detail, details};
use super::fingerprint::{Feature, Prepared};
use super::outline::Keep;
use crate::language::{Kind, Language};
use crate::model::SourceText;

#[derive(Default)]
pub struct Starter {
    pub features: HashSet<Feature>,
    pub details: BTreeSet<Detail>,
    /// A student's function of one of these names is called from outside.
    pub names: HashSet<String>,
}

impl Starter {
    pub fn add(&mut self, language: &Language, file: &SourceText) {
        let files = std::slice::from_ref(file);
        // A student may use its variables or leave them unused, which joins other tokens into runs.
        self.features.extend(Prepared::new(language, files, Keep::Functions).features());
        let prepared = Prepared::new(language, files, Keep::All);
        self.features.extend(prepared.features());
        self.details.extend(details(&prepared.lexemes, &[]));
        let names = prepared.lexemes.code.iter().filter(|lexeme| lexeme.kind == Kind::Name);
        self.names.extend(names.map(|name| name.text.to_owned()));
    }
}
