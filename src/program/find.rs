//! Finds the programs among a heap of files, each with the files that it needs.

use std::collections::{HashMap, HashSet};

use crate::language::{EXECUTABLE, Language, Languages, SQL};
use crate::model::File;

/// More source files than any exam's hand-in holds. Each could be a program to try.
const MOST_SOURCES: usize = 500;

/// After one of these words, a file declares a name and so needs no other file for it.
const DECLARING: &[&str] = &["class", "interface", "enum", "record"];

#[derive(Clone)]
pub struct ProgramFiles<'a> {
    pub language: &'a Language,
    pub role: Role,
    /// The main file, then those that it names, directly or not.
    pub files: Vec<File>,
    /// Nearby files without a `main`, to be added if the build fails without them.
    pub spare: Vec<File>,
    /// Files that are not code, whose names the code mentions.
    pub data: Vec<File>,
}

/// How likely a file is to be where a program starts, the least likely first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It has no `main`, and no other file uses it.
    Fragment,
    /// It could be run, but another file uses it.
    Module,
    Main,
}

impl ProgramFiles<'_> {
    pub fn entry(&self) -> &File {
        &self.files[0]
    }

    /// With this text in its main file.
    pub fn with_entry(&self, text: &str) -> Self {
        let mut copy = self.clone();
        copy.files[0] = File::new(&*self.entry().path, text);
        copy
    }

    pub fn all_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().chain(&self.spare).chain(&self.data)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("more than {MOST_SOURCES} source files")]
pub struct TooManySources;

pub fn find<'a>(
    files: &[File],
    languages: &'a Languages,
) -> Result<Vec<ProgramFiles<'a>>, TooManySources> {
    let is_code =
        |file: &&File| languages.of(file).is_some() || languages.iter().any(|l| l.is_header(file));
    let code: Vec<_> = files.iter().filter(is_code).collect();
    // A program in another language may read a file of SQL.
    let is_sql = |file: &File| languages.of(file).is_some_and(|language| language.id == SQL);
    let data: Vec<_> = files.iter().filter(|file| !is_code(file) || is_sql(file)).collect();
    if code.len() > MOST_SOURCES {
        return Err(TooManySources);
    }
    let units: Vec<_> = code.into_iter().map(|file| Unit::read(file, languages)).collect();
    let claim = |unit: &Unit| {
        units.iter().filter(|main| main.can_start).map(|main| nearness(main.file, unit.file)).max()
    };
    let code_files =
        CodeFiles { claims: units.iter().map(|unit| claim(unit).unwrap_or(0)).collect(), units };
    let reaches: Vec<_> =
        (0..code_files.units.len()).map(|start| code_files.reach(start)).collect();
    let is_used = |at: usize| {
        let mut others =
            (0..reaches.len()).filter(|&other| other != at && code_files.units[other].can_start);
        others.any(|other| {
            reaches[other].contains(&at)
                && !(code_files.units[at].can_start && reaches[at].contains(&other))
        })
    };

    let source = |(at, unit): (usize, &Unit<'a, '_>)| {
        let language = unit.language?;
        let role = match (unit.can_start, is_used(at)) {
            (true, false) => Role::Main,
            (true, true) => Role::Module,
            (false, false) => Role::Fragment,
            (false, true) => return None,
        };
        let files: Vec<_> =
            reaches[at].iter().map(|&part| code_files.units[part].file.clone()).collect();
        let spare = code_files.units.iter().filter(|other| {
            !other.can_start
                && other.suits(language)
                && !files.contains(other.file)
                && (top(other.file) == top(unit.file) || unit.names(other.file))
        });
        let spare = spare.map(|other| other.file.clone()).collect();
        let mentions = |file: &&&File| {
            language.id != SQL
                && reaches[at]
                    .iter()
                    .any(|&part| code_files.units[part].words.contains(file.stem()))
        };
        let data = data.iter().filter(mentions).map(|&file| file.clone()).collect();
        Some(ProgramFiles { language, role, files, spare, data })
    };
    Ok(code_files.units.iter().enumerate().filter_map(source).collect())
}

struct CodeFiles<'a, 'f> {
    units: Vec<Unit<'a, 'f>>,
    /// How near each unit is to the nearest file that can start.
    claims: Vec<usize>,
}

/// A source file or a header.
struct Unit<'a, 'f> {
    file: &'f File,
    language: Option<&'a Language>,
    can_start: bool,
    words: HashSet<String>,
    /// The words on the lines that can bring in another file.
    imported: HashSet<String>,
    ignores_case: bool,
}

impl<'a, 'f> Unit<'a, 'f> {
    fn read(file: &'f File, languages: &'a Languages) -> Self {
        let language = languages.of(file);
        let text = if file.bytes.starts_with(b"\x7fELF") { "".into() } else { file.text() };
        let syntax =
            language.or_else(|| languages.iter().find(|language| language.is_header(file)));
        let imports = syntax.and_then(|language| language.imports.as_ref());
        let code = syntax.map_or(text.clone(), |language| language.without_comments(&text).into());
        let importing =
            code.lines().filter(|line| imports.is_none_or(|imports| imports.is_match(line)));
        let can_start = language.is_some_and(|language| language.has_main(&text).unwrap_or(true));
        // Names on an import line are files', whose case Windows ignores; others are identifiers.
        let spell =
            |word: &str| if imports.is_some() { word.to_lowercase() } else { word.to_owned() };
        let mut imported: HashSet<_> = importing.flat_map(words).map(spell).collect();
        let all: Vec<_> = code
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .collect();
        for declaration in
            all.windows(2).filter(|pair| imports.is_none() && DECLARING.contains(&pair[0]))
        {
            imported.remove(declaration[1]);
        }
        Self {
            file,
            language,
            can_start,
            imported,
            ignores_case: imports.is_some(),
            words: words(&text).map(str::to_owned).collect(),
        }
    }

    fn names(&self, file: &File) -> bool {
        let name = module_name(file);
        self.imported.contains(name)
            || self.ignores_case && self.imported.contains(&name.to_lowercase())
    }

    /// Whether the file can be part of a program in `language`. A script can start anything.
    fn suits(&self, language: &Language) -> bool {
        language.id == EXECUTABLE
            || language.is_header(self.file)
            || self.language.is_some_and(|own| own.id == language.id)
    }
}

impl CodeFiles<'_, '_> {
    /// `start`, and every file that it names, directly or not: the nearest of each name.
    fn reach(&self, start: usize) -> Vec<usize> {
        let entry = &self.units[start];
        let mut reached = vec![start];
        let Some(language) = entry.language else { return reached };
        // Two `main`s cannot be linked together, but two classes with one can be compiled together.
        let takes_mains = language.main.is_none() || language.file_name.is_some();
        let mut nearest = HashMap::from([(entry.file.name(), start)]);
        for (at, unit) in self.units.iter().enumerate() {
            // Where any word counts, another program's `Stack` is no reason to take it in.
            let is_anothers = language.imports.is_none()
                && self.claims[at] > nearness(entry.file, unit.file)
                && !unit
                    .file
                    .folder()
                    .rsplit('/')
                    .take(1)
                    .any(|package| entry.imported.contains(package));
            if unit.suits(language) && (takes_mains || !unit.can_start) && !is_anothers {
                let best = nearest.entry(unit.file.name()).or_insert(at);
                if nearness(entry.file, unit.file) > nearness(entry.file, self.units[*best].file) {
                    *best = at;
                }
            }
        }
        let mut unreached: Vec<_> = nearest.into_values().filter(|&at| at != start).collect();
        unreached.sort_unstable();
        let mut next = 0;
        while let Some(&user) = reached.get(next) {
            let is_named = |at: &mut usize| self.units[user].names(self.units[*at].file);
            reached.extend(unreached.extract_if(.., is_named));
            next += 1;
        }
        reached
    }
}

/// The word by which other files name this one.
fn module_name(file: &File) -> &str {
    match file.stem() {
        "__init__" | "mod" | "index" if !file.folder().is_empty() => {
            file.folder().rsplit('/').next().unwrap_or("")
        }
        stem => stem.split('.').next().unwrap_or(stem),
    }
}

/// Identifiers, and hyphenated names both whole and in parts.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    names.flat_map(|name| name.split('-').chain([name])).filter(|word| !word.is_empty())
}

/// How many folders the two paths share.
fn nearness(a: &File, b: &File) -> usize {
    a.folder()
        .split('/')
        .zip(b.folder().split('/'))
        .take_while(|(a, b)| a == b && !a.is_empty())
        .count()
}

fn top(file: &File) -> &str {
    file.folder().split('/').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_each_program_the_files_that_it_names() {
        let languages = Languages::with(Default::default()).unwrap();
        let files = [
            ("a/Card.java", "class Card {}"),
            ("a/Main.java", "class Main { Card c; Stack s; void main() {} }"),
            ("b/Card.java", "class Card {}"),
            ("b/Other.java", "class Other { void main() {} }"),
            ("b/Stack.java", "class Stack {}"),
            ("broken.c", "not C"),
            ("flip.c", "#include \"stack.h\"\nint main() { fopen(\"in.txt\"); }"),
            ("in.txt", ""),
            ("lib.py", "# import top"),
            ("stack.c", ""),
            ("stack.h", ""),
            ("top.py", "import lib"),
        ];
        let sources = find(&files.map(|(path, text)| File::new(path, text)), &languages).unwrap();
        let paths = |source: &ProgramFiles| {
            source.files.iter().chain(&source.data).map(|f| f.path.clone()).collect::<Vec<_>>()
        };
        let found: Vec<_> =
            sources.iter().map(|source| (source.role, paths(source).join(" "))).collect();
        let expected = [
            (Role::Main, "a/Main.java a/Card.java"),
            (Role::Fragment, "b/Card.java"),
            (Role::Main, "b/Other.java"),
            (Role::Fragment, "b/Stack.java"),
            (Role::Fragment, "broken.c"),
            (Role::Main, "flip.c stack.c stack.h in.txt"),
            (Role::Module, "lib.py"),
            (Role::Main, "top.py lib.py"),
        ];
        assert_eq!(found, expected.map(|(role, paths)| (role, paths.to_owned())));
    }
}
