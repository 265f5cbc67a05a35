//! Tells a failure that may be this machine's from one that is plainly the program's.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Language;
use super::values::{Pattern, SourcePattern, with_plain_quotes};
use crate::model::{Doubt, DoubtCause, File};

/// One entry of `doubts.toml`, which explains the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sign {
    cause: DoubtCause,
    #[serde(default)]
    languages: Vec<String>,
    error: Option<Pattern>,
    code: Option<SourcePattern>,
    unless_code: Option<SourcePattern>,
    bytes: Option<SourcePattern>,
    #[serde(default)]
    unless_like: String,
    summary: String,
}

static SIGNS: LazyLock<Vec<Sign>> = LazyLock::new(|| {
    let mut tables: BTreeMap<String, Vec<Sign>> =
        toml::from_str(include_str!("doubts.toml")).expect("the built-in table is valid");
    tables.remove("doubt").unwrap_or_default()
});

pub fn find(language: &Language, sources: &[File], errors: &str) -> Option<Doubt> {
    let errors = with_plain_quotes(errors);
    let has = |pattern: &SourcePattern| {
        sources.iter().any(|file| language.syntax().holds(&file.bytes, pattern))
    };
    let suits = |sign: &&Sign| sign.languages.is_empty() || sign.languages.contains(&language.id);
    SIGNS.iter().filter(suits).find_map(|sign| {
        let name = sign.error.as_ref().map_or(Some(""), |error| error.capture(&errors))?;
        let is_like =
            |word| similar::TextDiff::from_chars(word, name.to_lowercase()).ratio() >= 0.75;
        let is_shown = !sign.unless_like.split_whitespace().any(is_like)
            && sign.code.as_ref().is_none_or(has)
            && !sign.unless_code.as_ref().is_some_and(has)
            && (sign.bytes.as_ref())
                .is_none_or(|bytes| sources.iter().any(|file| bytes.is_match(&file.bytes)));
        // Students read the summary, and a name that is not in their code may be from a hidden case.
        let is_written = || sources.iter().any(|file| file.text().contains(name));
        let summary = || sign.summary.replace("{name}", if is_written() { name } else { "…" });
        is_shown.then(|| Doubt::new(sign.cause, summary()))
    })
}
