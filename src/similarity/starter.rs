//! The code that the instructor gave out, and that textbooks do, which is no evidence of anything.

use std::collections::{BTreeSet, HashSet};

use super::details::{Detail, details};
use super::fingerprint::{Feature, Prepared};
use super::sections::Keep;
use crate::language::{Language, Languages};
use crate::model::SourceText;
use crate::syntax::TokenKind;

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
        let names = prepared.lexemes.code.iter().filter(|lexeme| lexeme.kind == TokenKind::Name);
        self.names.extend(names.map(|name| name.text.to_owned()));
    }
}

/// The structure of well-known routines. Much of it is the same in all the languages with braces.
pub fn textbook(languages: &Languages) -> HashSet<Feature> {
    let pages = [
        ("cpp", include_str!("textbook/cpp.txt")),
        ("java", include_str!("textbook/java.txt")),
        ("python", include_str!("textbook/python.txt")),
    ];
    let features = |(language, text): (&str, &str)| {
        let files = [SourceText { path: String::new(), text: text.into() }];
        Some(Prepared::new(languages.get(language)?, &files, Keep::All).features())
    };
    pages.into_iter().filter_map(features).flatten().collect()
}
