//! Copies of a program in which the tests can reach what it defines elsewhere, or does not export.

use regex::regex;

use super::layout::Layout;
use super::names::{defined, functions};
use crate::model::File;
use crate::program::ProgramFiles;
use crate::question::renaming::Renamed;

pub fn copies<'a>(layout: &Layout, source: &ProgramFiles<'a>) -> Vec<Renamed<'a>> {
    let copy = match &*layout.language.id {
        "javascript" => exported(layout, source),
        "python" | "cpp" => joined(layout, source),
        _ => None,
    };
    Vec::from_iter(copy.map(|(change, source)| Renamed { change, edits: 1, source }))
}

/// By name and, where there is only one, as the default too.
fn exported<'a>(layout: &Layout, source: &ProgramFiles<'a>) -> Option<(String, ProgramFiles<'a>)> {
    let (entry, text) = (source.entry(), source.entry().text());
    let own = defined(layout.language, entry);
    let names: Vec<_> =
        layout.asked.first()?.names.intersection(&own).map(String::as_str).collect();
    let (list, only) = (names.join(", "), Some(*names.first()?).filter(|_| names.len() == 1));
    let text = if regex!(r"(?m)^\s*(?:import[\s{*]|export\b)").is_match(&text) {
        let bare = regex!(r"(?m)^[ \t]*export\s*(?:\{[^}]*\}|default\b)?").replace_all(&text, "");
        let default = only.map(|name| format!("export default {name};")).unwrap_or_default();
        format!("{bare}\nexport {{ {list} }}; {default}\n")
    } else {
        let each: String =
            names.iter().map(|name| format!(" module.exports.{name} = {name};")).collect();
        format!("{text}\n;module.exports = {};{each}\n", only.unwrap_or("{}"))
    };
    Some((format!("`{list}` exported as the tests import it"), source.with_entry(&text)))
}

/// One file in place of several. A template must be defined where it is declared.
fn joined<'a>(layout: &Layout, source: &ProgramFiles<'a>) -> Option<(String, ProgramFiles<'a>)> {
    let (entry, language) = (source.entry(), layout.language);
    let lacking = &layout.asked.first()?.functions - &functions(language, entry);
    let is_part = |file: &mut File| {
        (language.runs_source() || file.text().contains("template"))
            && file != entry
            && !functions(language, file).is_disjoint(&lacking)
    };
    let mut copy = source.clone();
    let parts: Vec<_> =
        copy.files.extract_if(.., is_part).chain(copy.spare.extract_if(.., is_part)).collect();
    let takes_entry = |line: &str| {
        language.imports.as_ref().is_some_and(|sign| sign.is_match(line))
            && line.split([' ', '"', '.', '/']).any(|word| word.eq_ignore_ascii_case(entry.stem()))
    };
    let mut text = entry.text().into_owned();
    for part in &parts {
        text.extend(
            part.text().lines().filter(|line| !takes_entry(line)).flat_map(|line| ["\n", line]),
        );
    }
    Some((format!("{} joined to {}", parts.first()?.name(), entry.name()), copy.with_entry(&text)))
}
