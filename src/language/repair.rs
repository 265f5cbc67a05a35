//! One entry of `repairs.toml`: when to try it, and what it does to a copy of the source.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use regex::bytes::Regex;
use serde::Deserialize;

use super::Pattern;
use crate::model::File;

static COMPAT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/compat");

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Repair {
    pub allowance: String,
    /// Empty for all.
    pub languages: Vec<String>,
    pub guess: bool,
    build_error: Option<Pattern>,
    sample_error: Option<Pattern>,
    /// A pattern that some source must hold.
    source: Option<String>,

    /// Build as this language instead.
    pub language: Option<String>,
    flags: Vec<String>,
    /// Convert the sources to UTF-8 from this encoding, or from the one that their mark names.
    decode: Option<String>,
    /// Patterns and their replacements.
    rewrite: Vec<(String, String)>,
    /// A file in `compat/` to put at the end of the main source.
    append: Option<String>,
    /// Files to add, by their text or by their name in `compat/`.
    write: BTreeMap<String, String>,
    supply: BTreeMap<String, String>,
    /// Where to put a copy of the source that has the name in other letter case.
    copy: Option<String>,
}

/// Where a program failed.
#[derive(Clone, Copy)]
pub enum Stage {
    Build,
    Sample,
}

pub fn built_in() -> Result<Vec<Repair>, toml::de::Error> {
    let mut tables: BTreeMap<String, Vec<Repair>> = toml::from_str(include_str!("repairs.toml"))?;
    Ok(tables.remove("repair").unwrap_or_default())
}

impl Repair {
    /// The `{name}` to apply the repair with, if this failure calls for it.
    pub fn answers<'a>(&self, language: &str, stage: Stage, errors: &'a str) -> Option<&'a str> {
        let pattern = match stage {
            Stage::Build => &self.build_error,
            Stage::Sample => &self.sample_error,
        };
        let suits = self.languages.is_empty() || self.languages.iter().any(|id| id == language);
        // The name comes from a student's text, and may become a path.
        let is_tame =
            |name: &&str| name.len() < 100 && !name.contains("..") && !name.starts_with('/');
        pattern.as_ref().filter(|_| suits)?.capture(errors).filter(is_tame)
    }

    /// The sources as the repair leaves them; `None` if it finds nothing in them to repair.
    pub fn edit(&self, sources: &[File], name: &str) -> Option<Vec<File>> {
        if let Some(pattern) = &self.source {
            let pattern = Regex::new(&fill(pattern, name)).ok()?;
            sources.iter().find(|file| pattern.is_match(&file.bytes))?;
        }
        let mut edited = sources.to_vec();
        if let Some(ending) = self.append.as_ref().and_then(|path| COMPAT.get_file(path)) {
            let main =
                edited.first_mut().filter(|main| !main.bytes.ends_with(ending.contents()))?;
            main.bytes = [&main.bytes, &b"\n"[..], ending.contents()].concat().into();
        }
        if self.decode.is_none() && self.rewrite.is_empty() {
            return Some(edited);
        }
        if let Some(label) = &self.decode {
            let encoding = encoding_rs::Encoding::for_label(label.as_bytes())?;
            edited
                .iter_mut()
                .for_each(|file| file.bytes = encoding.decode(&file.bytes).0.as_bytes().into());
        }
        for (pattern, replacement) in &self.rewrite {
            let (pattern, replacement) =
                (Regex::new(&fill(pattern, name)).ok()?, fill(replacement, name));
            for file in &mut edited {
                file.bytes = pattern.replace_all(&file.bytes, replacement.as_bytes()).into();
            }
        }
        (edited != sources).then_some(edited)
    }

    pub fn flags(&self, name: &str) -> impl Iterator<Item = String> {
        self.flags.iter().map(move |flag| fill(flag, name))
    }

    pub fn files(&self, sources: &[File], name: &str) -> impl Iterator<Item = File> {
        let original = sources.iter().find(|file| {
            name.rsplit('/').next().is_some_and(|name| file.name().eq_ignore_ascii_case(name))
        });
        let copy = self.copy.as_ref().zip(original).map(|(path, file)| file.at(fill(path, name)));
        let written = self
            .write
            .iter()
            .map(move |(path, text)| File::new(fill(path, name), fill(text, name)));
        written.chain(copy).chain(self.supply.iter().filter_map(move |(path, source)| {
            Some(File::new(fill(path, name), COMPAT.get_file(source)?.contents()))
        }))
    }
}

fn fill(template: &str, name: &str) -> String {
    template.replace("{name}", name).replace("{unix_name}", &name.to_lowercase().replace('\\', "/"))
}
