//! One entry of `repairs.toml`: when to try it, and what it does to a copy of the source.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use encoding_rs::{UTF_8, WINDOWS_1252};
use include_dir::{Dir, include_dir};
use regex::bytes::Regex;
use serde::Deserialize;

use super::values::with_plain_quotes;
use super::{Language, Pattern};
use crate::model::{Allowance, File};
use crate::syntax::Within;

static COMPAT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/compat");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    pub allowance: Allowance,
    /// Empty for all.
    #[serde(default)]
    pub languages: Vec<String>,
    #[serde(default)]
    pub guess: bool,
    build_error: Option<Pattern>,
    run_error: Option<Pattern>,
    /// Patterns that some source must hold, and that none may, outside its strings and comments.
    code: Option<String>,
    unless_code: Option<String>,

    /// Build as this language instead.
    pub language: Option<String>,
    #[serde(default)]
    flags: Vec<String>,
    edit: Option<Edit>,
    /// Patterns and their replacements, for code and for the insides of strings.
    #[serde(default)]
    rewrite: Vec<(String, String)>,
    #[serde(default)]
    rewrite_strings: Vec<(String, String)>,
    /// Files to add, by their text or by their name in `compat/`.
    #[serde(default)]
    write: BTreeMap<String, String>,
    #[serde(default)]
    supply: BTreeMap<String, String>,
    /// Where to put a copy of the source that has the name in other letter case.
    copy: Option<String>,
}

/// A change that no pattern can make.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Edit {
    /// To plain UTF-8, from what a byte-order mark names or else from Windows-1252.
    Decode,
    /// Puts a byte-order mark first, which Python 2 takes for a declaration.
    MarkAsUtf8,
    AddUnusedReturns,
}

/// Where a program failed.
#[derive(Clone, Copy)]
pub enum Stage {
    Build,
    Run,
}

pub fn built_in() -> Result<Vec<Repair>, toml::de::Error> {
    let mut tables: BTreeMap<String, Vec<Repair>> = toml::from_str(include_str!("repairs.toml"))?;
    Ok(tables.remove("repair").unwrap_or_default())
}

impl Repair {
    /// The `{name}` to apply the repair with, if this failure calls for it.
    pub fn answers(&self, language: &str, stage: Stage, errors: &str) -> Option<String> {
        let pattern = match stage {
            Stage::Build => &self.build_error,
            Stage::Run => &self.run_error,
        };
        let suits = self.languages.is_empty() || self.languages.iter().any(|id| id == language);
        // The name comes from a student's text, and may become a path.
        let is_tame =
            |name: &&str| name.len() < 100 && !name.contains("..") && !name.starts_with('/');
        let pattern = pattern.as_ref().filter(|_| suits)?;
        pattern.capture(&with_plain_quotes(errors)).filter(is_tame).map(str::to_owned)
    }

    /// Whether the repair is sure to supply the file that this compiler's log asks for.
    pub fn stands_in(&self, language: &str, log: &str) -> bool {
        let adds_files = !self.write.is_empty() || !self.supply.is_empty();
        adds_files && !self.guess && self.answers(language, Stage::Build, log).is_some()
    }

    /// The sources as the repair leaves them; `None` if it finds nothing in them to repair.
    pub fn edit(&self, language: &Language, sources: &[File], name: &str) -> Option<Vec<File>> {
        let compile = |pattern: &str| Regex::new(&fill(pattern, &regex::escape(name))).ok();
        let syntax = language.syntax();
        let has = |pattern: &String| {
            compile(pattern)
                .is_some_and(|it| sources.iter().any(|file| syntax.holds(&file.bytes, &it)))
        };
        if !self.code.as_ref().is_none_or(has) || self.unless_code.as_ref().is_some_and(has) {
            return None;
        }
        let mut edited = sources.to_vec();
        if let Some(edit) = self.edit {
            edited.iter_mut().for_each(|file| file.bytes = edit.of(&file.bytes, language).into());
        }
        let rewrites = [(Within::Code, &self.rewrite), (Within::Strings, &self.rewrite_strings)];
        for (within, rewrites) in rewrites {
            for (pattern, replacement) in rewrites {
                let (pattern, replacement) = (compile(pattern)?, fill(replacement, name));
                for file in &mut edited {
                    file.bytes = syntax.replace(&file.bytes, &pattern, &replacement, within).into();
                }
            }
        }
        let only_builds = self.edit.is_none() && rewrites.iter().all(|(_, list)| list.is_empty());
        (only_builds || edited != sources).then_some(edited)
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

impl Edit {
    fn of(self, source: &[u8], language: &Language) -> Vec<u8> {
        const MARK: &[u8] = "\u{feff}".as_bytes();
        match self {
            Self::Decode => {
                let encoding = if str::from_utf8(source).is_ok() { UTF_8 } else { WINDOWS_1252 };
                encoding.decode(source).0.into_owned().into()
            }
            Self::MarkAsUtf8 => [MARK, source.strip_prefix(MARK).unwrap_or(source)].concat(),
            Self::AddUnusedReturns => str::from_utf8(source)
                .map_or(source.into(), |text| with_unused_returns(text, language).into()),
        }
    }
}

/// Ends each function such as `int solve() { … }` whose value no caller uses. Older compilers return
/// from it, and today's run on. Where a caller does use the value, the missing `return` is a bug.
fn with_unused_returns(text: &str, language: &Language) -> String {
    let source = language.read(text);
    let used = source.names.iter().filter(|name| !name.is_dropped).map(|name| name.text);
    let used: HashSet<_> = used.chain(["main"]).collect();
    let returns =
        source.statements.iter().filter(|it| text[it.span.bytes.clone()].starts_with("return"));
    let returns: HashSet<_> = returns.map(|statement| statement.span.bytes.end).collect();
    let ends = source.definitions.iter().filter_map(|function| {
        let last_word = function.returns.as_ref()?.rsplit(' ').next()?;
        let is_number =
            ["int", "long", "short", "char", "bool", "float", "double"].contains(&last_word);
        let inside = text[..function.body.as_ref()?.bytes.end].strip_suffix('}')?;
        let needs_one = is_number
            && !used.contains(function.name)
            && !returns.contains(&inside.trim_end().len());
        needs_one.then_some(inside.len())
    });
    let mut edited = text.to_owned();
    BTreeSet::from_iter(ends)
        .into_iter()
        .rev()
        .for_each(|end| edited.insert_str(end, "return 0; "));
    edited
}

fn fill(template: &str, name: &str) -> String {
    template.replace("{name}", name).replace("{unix_name}", &name.to_lowercase().replace('\\', "/"))
}

#[cfg(test)]
mod tests {
    /// `@` marks where a `return` belongs.
    #[test]
    fn only_a_function_whose_value_nobody_uses_gets_a_return() {
        let languages = crate::language::Languages::with(Default::default()).unwrap();
        for marked in [
            "int f(); int f() { if (a) return 1; @} int main() { for (;;) f(); /* = f() */ }",
            "int f() { a(); return 0; } int main() { f(); }",
            "bool f() { if (a) return true; } int main() { f(); if (f()) {} }",
            "bool less(int a, int b) { a < b; } int main() { sort(a, b, less); }",
        ] {
            let edited =
                super::with_unused_returns(&marked.replace('@', ""), languages.get("cpp").unwrap());
            assert_eq!(edited, marked.replace('@', "return 0; "));
        }
    }
}
