//! Languages, and repairs for their sources, as data; and the tools that they need on this machine.

mod dotnet;
mod doubt;
pub mod notebook;
mod repair;
mod toolchain;
mod utility;
mod values;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

pub use repair::{Repair, Stage};
use serde::Deserialize;
pub use toolchain::Toolchain;
pub use utility::Utility;
pub use values::{Command, Pattern};

use crate::model::{Doubt, File};
use crate::syntax::{Source, Syntax, Token, TokenKind};

/// The language of ELF files and of scripts in no other language.
pub const EXECUTABLE: &str = "executable";

pub const SQL: &str = "sql";

const MOST_STRINGS: usize = 20_000;

/// One table of `languages.toml`. `docs/languages.md` explains each key.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub package: String,
    pub icpc_name: Option<String>,

    pub extensions: Vec<String>,
    pub headers: Vec<String>,
    sign: Option<Pattern>,
    pub shebang: Option<Pattern>,
    pub main: Option<Pattern>,
    pub imports: Option<Pattern>,
    comments: Option<Pattern>,
    #[serde(skip)]
    syntax: OnceLock<Syntax>,
    pub file_name: Option<Pattern>,

    pub locate: Option<Command>,
    pub version_option: Option<String>,
    pub reads: Vec<PathBuf>,
    pub environment: Vec<String>,
    pub build: Option<Command>,
    /// The text of files that every build is given, by name.
    pub build_files: BTreeMap<String, String>,
    pub run: Option<Command>,
    pub speed: Option<Speed>,
    /// Flags that build a program as a beginner does, and flags that also zero its variables.
    pub unoptimised: Vec<String>,
    pub zeroed: Vec<String>,
    pub self_test: Option<String>,

    pub time_factor: Option<values::Factor>,
    /// The most CPU time that a small program takes from start to end.
    pub start_ms: Option<u16>,
    pub extra_memory: u16,
    pub out_of_memory: Option<Pattern>,
    pub missing_library: Option<Pattern>,
}

/// Which speed-ups fill a command's `{speed}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Speed {
    Gcc,
    Jvm,
    Python,
}

impl Language {
    /// Every token of the source, spacing and comments included.
    pub fn tokens(&self, source: &[u8]) -> Vec<Token> {
        self.syntax().tokens(source)
    }

    /// The text with a space for each comment.
    pub fn without_comments(&self, text: &str) -> String {
        self.syntax().without(&[TokenKind::Comment], text)
    }

    /// Its definitions, names, imports, loops and statements.
    pub fn read<'s>(&self, text: &'s str) -> Source<'s> {
        self.syntax().read(text)
    }

    /// Whether it has a `main`; `None` in a language that needs none. It goes by the table's pattern,
    /// so that a program is found however broken it is.
    pub fn has_main(&self, text: &str) -> Option<bool> {
        let main = self.main.as_ref()?;
        Some(main.is_match(&self.syntax().without(&[TokenKind::Comment, TokenKind::String], text)))
    }

    pub fn syntax(&self) -> &Syntax {
        let comments = self.comments.as_ref().map(|pattern| pattern.as_str());
        self.syntax.get_or_init(|| Syntax::new(&self.id, comments))
    }

    /// What the compiler insists that the file be called, less its extension.
    pub fn required_stem(&self, file: &File) -> Option<String> {
        let declaration = self.file_name.as_ref()?;
        let code = self.without_comments(&file.text());
        let is_outermost = |found: &regex::Match| {
            let before = &code[..found.start()];
            before.matches('{').count() == before.matches('}').count()
        };
        let mut names = declaration.captures_iter(&code).take(100).filter_map(|found| found.get(1));
        if let Some(name) = names.find(is_outermost) {
            return Some(name.as_str().to_owned());
        }
        // A `main` outside any class belongs to one that is named after the file.
        self.main.as_ref()?.find_iter(&code).take(100).find(is_outermost)?;
        let stem = file.stem().replace(|c: char| !c.is_alphanumeric(), "_");
        Some(if stem.starts_with(char::is_alphabetic) { stem } else { format!("_{stem}") })
    }

    /// The string literals of a source as they are written, or the runs of text in an executable.
    pub fn strings(&self, file: &File) -> Vec<String> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        if self.id == EXECUTABLE {
            let runs = file.bytes.split(|byte| !byte.is_ascii_graphic() && *byte != b' ');
            return runs.filter(|run| run.len() > 2).take(MOST_STRINGS).map(text).collect();
        }
        let tokens =
            self.tokens(&file.bytes).into_iter().filter(|token| token.kind == TokenKind::String);
        tokens.take(MOST_STRINGS).map(|token| text(&file.bytes[token.range])).collect()
    }

    pub fn is_c_or_cpp(&self) -> bool {
        matches!(&*self.id, "c" | "cpp")
    }

    /// Whether it runs the source itself, so that a build only checks it.
    pub fn runs_source(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.uses("{entry}"))
    }

    pub fn is_header(&self, file: &File) -> bool {
        self.headers.iter().any(|extension| extension == file.extension())
    }
}

pub struct Languages {
    /// The exam's own come first, so that they can take an extension over.
    all: Vec<Language>,
    pub repairs: Vec<Repair>,
}

impl Languages {
    /// The built-in languages, with each of `changes` laid over the one of its name, or added.
    pub fn with(changes: BTreeMap<String, toml::Table>) -> Result<Self, toml::de::Error> {
        let mut tables: BTreeMap<String, toml::Table> =
            toml::from_str(include_str!("languages.toml"))?;
        // An exam that changes how C# is built or run was written for the table as it stands.
        let sets_commands =
            |own: &toml::Table| own.contains_key("build") || own.contains_key("run");
        if !changes.get("csharp").is_some_and(sets_commands) {
            tables.entry("csharp".into()).or_default().extend(dotnet::table().unwrap_or_default());
        }
        let changed: Vec<_> = changes.keys().cloned().collect();
        for (id, change) in changes {
            tables.entry(id).or_default().extend(change);
        }
        let mut all = Vec::new();
        for (id, table) in tables {
            let language: Language = table.try_into()?;
            let name = if language.name.is_empty() { id.clone() } else { language.name };
            all.push(Language { id, name, ..language });
        }
        all.sort_by_key(|language| !changed.contains(&language.id));
        Ok(Self { all, repairs: repair::built_in()? })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.all.iter()
    }

    pub fn get(&self, id: &str) -> Option<&Language> {
        self.iter().find(|language| language.id == id)
    }

    /// Why a person should look at a program that failed with these `errors`, which are the
    /// compiler's log or the standard error of a crash. A plain mistake gives none.
    pub fn doubt(&self, language: &Language, sources: &[File], errors: &str) -> Option<Doubt> {
        doubt::find(language, sources, errors)
    }

    /// A `.txt` file under the extension of the language whose sign comes first in it.
    pub fn as_source(&self, file: &File) -> Option<File> {
        let (stem, text) = (file.path.strip_suffix(".txt")?, file.text());
        let signs = self.iter().filter_map(|language| {
            Some((language.sign.as_ref()?.find(&text)?.start(), language.extensions.first()?))
        });
        Some(file.at(format!("{stem}.{}", signs.min()?.1)))
    }

    /// The language that a file is written in, going by its first line and then its extension.
    pub fn of(&self, file: &File) -> Option<&Language> {
        let first_line =
            file.bytes.strip_prefix(b"#!").and_then(|rest| rest.split(|&b| b == b'\n').next());
        let shebang = first_line.map(String::from_utf8_lossy);
        let by_shebang = |language: &&Language| {
            language
                .shebang
                .as_ref()
                .zip(shebang.as_ref())
                .is_some_and(|(name, line)| name.is_match(line))
        };
        let by_extension = |language: &&Language| {
            language.extensions.iter().any(|known| known.eq_ignore_ascii_case(file.extension()))
        };
        let is_runnable = shebang.is_some() || file.bytes.starts_with(b"\x7fELF");
        let found = self.iter().find(by_shebang).or_else(|| self.iter().find(by_extension));
        found.or_else(|| self.get(EXECUTABLE).filter(|_| is_runnable))
    }

    /// That of a source or a header. A header that several share is in the last whose sign it has.
    pub fn of_code(&self, file: &File) -> Option<&Language> {
        let sharing = || self.iter().filter(|language| language.is_header(file));
        let has_sign =
            |it: &&Language| it.sign.as_ref().is_some_and(|sign| sign.is_match(&file.text()));
        self.of(file).or_else(|| sharing().filter(has_sign).last()).or_else(|| sharing().last())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_a_file_by_its_first_line_or_extension() {
        let languages = Languages::with(BTreeMap::new()).unwrap();
        let of = |path, text| languages.of(&File::new(path, text)).map(|language| &*language.id);
        assert_eq!(of("a.PY", ""), Some("python"));
        assert_eq!(of("a.py", "#!/usr/bin/env python2\n"), Some("python2"));
        assert_eq!(of("a", "#!/usr/bin/python\r\n"), Some("python"));
        assert_eq!(of("a.out", "\x7fELF"), Some(EXECUTABLE));
        assert_eq!(of("notes.txt", "main()"), None);
    }

    #[test]
    fn knows_code_that_was_saved_as_text() {
        let languages = Languages::with(BTreeMap::new()).unwrap();
        let named = |text| languages.as_source(&File::new("a.txt", text)).map(|file| file.path);
        for (text, path) in [
            ("-- mine\r\nselect n\r\nfrom t", "a.sql"),
            ("import sqlite3\nq = '''\nSELECT n FROM t'''", "a.py"),
            ("# select the last from them\nprint(1)", "a.py"),
            ("import java.util.*;\nclass A { void main() { System.out.print(1); } }", "a.java"),
            ("<?php\nfunction f() {}", "a.php"),
            ("#include <iostream>\n#include <math.h>", "a.cpp"),
        ] {
            assert_eq!(named(text).as_deref(), Some(path), "{text}");
        }
        assert_eq!(["I ran out of time.", "3\n1 2 3"].map(named), [None, None]);
    }

    #[test]
    fn a_java_file_is_named_after_its_public_class_or_so_that_it_can_name_one() {
        let languages = Languages::with(BTreeMap::new()).unwrap();
        let stem =
            |path, text| languages.get("java").unwrap().required_stem(&File::new(path, text));
        assert_eq!(stem("a-1.java", "// public class B\npublic class A {}").unwrap(), "A");
        assert_eq!(stem("a-1.java", "class A { public class B {} void main() {} }"), None);
        assert_eq!(stem("card-flip.java", "void main() {}").unwrap(), "card_flip");
        assert_eq!(stem("1.java", "void main() {}").unwrap(), "_1");
    }

    #[test]
    fn repairs_name_real_languages() {
        let languages = Languages::with(BTreeMap::new()).unwrap();
        for repair in &languages.repairs {
            assert!(
                repair
                    .languages
                    .iter()
                    .chain(&repair.language)
                    .all(|id| languages.get(id).is_some())
            );
        }
    }
}
