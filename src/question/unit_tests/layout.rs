//! Which of a student's files the tests are about, and the paths that the tests expect them at.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::framework::FOLDER;
use super::frameworks::{self, doctest};
use super::names::{self, code_of, defined, imported, words};
use crate::language::Language;
use crate::model::File;
use crate::program::{ProgramFiles, Role};
use crate::question::renaming::Rename;

/// A file of the accepted solution that the tests use.
#[derive(Clone, Serialize, Deserialize)]
pub struct Asked {
    pub path: String,
    /// What it defines of the names in the tests.
    pub names: BTreeSet<String>,
    /// Its functions and methods that the tests call.
    #[serde(default)]
    pub functions: BTreeSet<String>,
    /// In Java. Editors choose one that the student hardly notices.
    package: Option<String>,
}

#[derive(Clone)]
pub struct Layout<'a> {
    pub language: &'a Language,
    pub asked: Vec<Asked>,
    /// The tests' code, which may name files of the student's that the program itself does not.
    tests: Arc<str>,
}

/// The name that each of a student's files has for the tests, and its own.
#[derive(Clone)]
pub struct StudentsNames(Vec<(String, String)>);

/// How well a file stands for one that is asked for, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Named,
    DefinesMost,
    /// A folder of Python's, by its `__init__.py`.
    Package,
    NamedAndDefines,
}

impl<'a> Layout<'a> {
    pub fn empty(language: &'a Language) -> Self {
        Self { language, asked: Vec::new(), tests: Arc::default() }
    }

    pub fn of(language: &'a Language, solution: &[File], tests: &[File]) -> Self {
        let mut layout = Self::empty(language);
        layout.tests = layout.code_in(tests).into();
        let tests = layout.tests.clone();
        let mut used: HashSet<_> = words(&tests).into_iter().collect();
        let stems = solution.iter().map(File::stem).filter(|stem| stem.contains('-'));
        used.extend(stems.filter(|stem| tests.contains(stem)).map(str::to_owned));
        let solution: Vec<_> = solution.iter().filter(|file| layout.is_code(file)).collect();
        let asked = solution.iter().map(|file| {
            let mut names = defined(language, file);
            names.retain(|name| used.contains(name));
            // A lone `solution.py` stands for the module that the tests take its names from.
            let is_lone = solution.len() == 1 && language.runs_source() && file.folder().is_empty();
            let is_misnamed = is_lone && !used.contains(file.stem());
            let module = is_misnamed.then(|| names::module_of(&names, &tests, language)).flatten();
            let path = module.map_or(file.path.clone(), |it| format!("{it}.{}", file.extension()));
            let mut functions = names::functions(language, file);
            functions.retain(|name| used.contains(name) && name != "main");
            let package = names::package(file);
            (used.contains(file.stem()), Asked { path, names, functions, package })
        });
        let mut asked: Vec<_> = asked.collect();
        if asked.iter().any(|(is_named, _)| *is_named) {
            asked.retain(|(is_named, asked)| *is_named || !asked.names.is_empty());
        }
        asked.sort_by_key(|(is_named, _)| !is_named);
        layout.asked = asked.into_iter().map(|(_, asked)| asked).collect();
        layout
    }

    fn code_in(&self, tests: &[File]) -> String {
        let code = tests.iter().filter(|file| self.is_code(file) && file.stem() != "catch");
        let examples = doctest::files(tests).filter(|_| self.language.id == "python");
        code.chain(examples).map(|file| code_of(self.language, file) + "\n").collect()
    }

    /// What is asked for, with only the names that these tests use.
    pub fn asked_by(&self, tests: &[File]) -> Vec<Asked> {
        let used = words(&self.code_in(tests)).into_iter().collect();
        let narrowed = |asked: &Asked| Asked {
            names: &asked.names & &used,
            functions: &asked.functions & &used,
            ..asked.clone()
        };
        self.asked.iter().map(narrowed).collect()
    }

    /// Whether the program defines anything that the tests use.
    pub fn is_attempted_by(&self, source: &ProgramFiles) -> bool {
        let texts: Vec<_> = source.files.iter().flat_map(|file| words(&file.text())).collect();
        self.tested_names().next().is_none() || self.tested_names().any(|name| texts.contains(name))
    }

    /// The likeliest programs among `files`. There are several where it is unclear which is meant.
    pub fn programs_in(&self, files: &[File]) -> Vec<ProgramFiles<'a>> {
        let best_for = |asked: &Asked| {
            let alike: Vec<_> =
                files.iter().filter_map(|file| Some((self.likeness(file, asked)?, file))).collect();
            let best = alike.iter().map(|&(likeness, _)| likeness).max()?;
            let mut seen = HashSet::new();
            let foremost = alike.iter().filter(|own| own.0 == best && seen.insert(&own.1.bytes));
            Some(foremost.map(|&(_, file)| self.program_at(file, files)).collect())
        };
        // A class of another name is still known by its methods.
        let by_methods = || {
            let asked = self.asked.first()?;
            let has_most = |file: &&File| {
                let functions = names::functions(self.language, file);
                2 * functions.intersection(&asked.functions).count() > asked.functions.len()
            };
            let own = files.iter().filter(|file| self.is_code(file) && !self.is_for_testing(file));
            Some(vec![self.program_at(own.into_iter().find(has_most)?, files)])
        };
        self.asked.iter().find_map(best_for).or_else(by_methods).unwrap_or_default()
    }

    /// What the tests use of the solution's classes and functions.
    pub fn tested_names(&self) -> impl Iterator<Item = &String> {
        self.asked.iter().flat_map(|asked| asked.names.union(&asked.functions))
    }

    /// The program's own classes and functions, each in place of one of its kind that the tests use,
    /// and that neither it nor the `given` files define.
    pub fn possible_renames(&self, source: &ProgramFiles, given: &[File]) -> Vec<Rename> {
        let is_used = |file: &&File| source.files.iter().all(|own| own.name() != file.name());
        let (mut types, mut functions) = (BTreeSet::new(), BTreeSet::new());
        let (mut wanted_types, mut wanted_functions) = (BTreeSet::new(), BTreeSet::new());
        for file in source.files.iter().chain(&source.spare) {
            let own = names::functions(self.language, file);
            types.extend(&defined(self.language, file) - &own);
            functions.extend(own);
        }
        let is_given =
            |asked: &&Asked| given.iter().filter(is_used).any(|it| it.path == asked.path);
        for asked in self.asked.iter().take(1).chain(self.asked.iter().filter(|it| !is_given(it))) {
            wanted_types.extend(&asked.names - &asked.functions);
            wanted_functions.extend(asked.functions.iter().cloned());
        }
        [Rename::all(&types, &wanted_types), Rename::all(&functions, &wanted_functions)].concat()
    }

    /// `entry`, the other files that are asked for, and all that those name.
    pub fn program_at(&self, entry: &File, files: &[File]) -> ProgramFiles<'a> {
        let mut rest: Vec<_> = files.iter().filter(|file| *file != entry).collect();
        rest.sort_by_key(|file| (file.folder() != entry.folder(), file.path.len()));
        let mut names = HashSet::from([entry.name()]);
        rest.retain(|file| file.stem() == "__init__" || names.insert(file.name()));

        let mut own = vec![entry];
        for asked in &self.asked {
            let best = self.best(own.iter().chain(&rest).copied(), asked);
            own.extend(rest.extract_if(.., |file| Some(*file) == best));
        }
        rest.retain(|file| !self.is_for_testing(file));
        let (mut code, data): (Vec<_>, Vec<_>) = rest.into_iter().partition(|f| self.is_code(f));
        let mut next = 0;
        while let Some(&user) = own.get(next) {
            let named = imported(self.language, user);
            own.extend(code.extract_if(.., |file| match file.stem() {
                "__init__" => user.path.starts_with(file.folder()),
                stem => named.contains(&stem.to_lowercase()),
            }));
            next += 1;
        }
        let mut lacking: BTreeSet<_> = self.asked.iter().flat_map(|it| it.names.clone()).collect();
        own.iter().for_each(|file| lacking = &lacking - &defined(self.language, file));
        let is_spare = |file: &&File| {
            file.folder() == entry.folder()
                && match &self.language.main {
                    Some(main) => !main.is_match(&code_of(self.language, file)),
                    None => !defined(self.language, file).is_disjoint(&lacking),
                }
        };
        let is_mentioned = |file: &&File| {
            self.tests.contains(file.name()) || own.iter().any(|it| it.text().contains(file.name()))
        };
        ProgramFiles {
            language: self.language,
            role: Role::Main,
            spare: code.into_iter().filter(is_spare).cloned().collect(),
            data: data.into_iter().filter(is_mentioned).cloned().collect(),
            files: own.into_iter().cloned().collect(),
        }
    }

    /// The files that stand for those that are asked for, each with that path. There is at least one.
    pub fn places<'s>(&'s self, source: &'s ProgramFiles) -> Vec<(&'s File, &'s str)> {
        let mut places: Vec<(&File, &str)> = Vec::new();
        for asked in &self.asked {
            let free = source.files.iter().filter(|file| places.iter().all(|own| own.0 != *file));
            places.extend(self.best(free, asked).map(|file| (file, &*asked.path)));
        }
        if places.is_empty() {
            let alike = self.asked.iter().find(|asked| self.is_same_kind(source.entry(), asked));
            places.push((source.entry(), alike.map_or(source.entry().name(), |asked| &asked.path)));
        }
        places
    }

    /// The program at the paths that the tests expect, less any tests and look-alikes of its own.
    pub fn arranged(&self, source: &ProgramFiles) -> ProgramFiles<'a> {
        let package = |(file, path): (_, &str)| match is_package(file, path) {
            true => (file, format!("{}/__init__.py", path.trim_end_matches(".py"))),
            false => (file, path.to_owned()),
        };
        let places: Vec<_> = self.places(source).into_iter().map(package).collect();
        let (from, to) = roots(&places[0].0.path, &places[0].1);
        let moved = |files: &[File]| -> Vec<File> {
            let others = files.iter().filter(|file| {
                places.iter().all(|own| own.0 != *file) && !self.is_for_testing(file)
            });
            let moved = others.map(|file| {
                file.at(format!("{to}{}", file.path.strip_prefix(from).unwrap_or(file.name())))
            });
            let is_free = |file: &File| places.iter().all(|own| own.1 != file.path);
            moved.filter(|file| is_free(file) && !file.path.starts_with(FOLDER)).collect()
        };
        let mut files: Vec<_> = places.iter().map(|(file, path)| file.at(path)).collect();
        // The student's other files still include a header by the name that they gave it.
        for (file, path) in places.iter().filter(|own| self.language.is_header(own.0)) {
            let new = file.at(path);
            if new.name() != file.name() {
                let old = path.replace(new.name(), file.name());
                files.push(File::new(old, format!("#include \"{}\"\n", new.name())));
            }
        }
        files.extend(moved(&source.files));
        let (mut spare, data) = (moved(&source.spare), moved(&source.data));
        if let Some(asked) = self.asked.iter().find(|asked| asked.path == places[0].1) {
            let own = names::package(&files[0]);
            for file in files.iter_mut().chain(&mut spare) {
                if own != asked.package && names::package(file) == own {
                    *file = names::in_package(file, asked.package.as_deref());
                }
            }
        }
        ProgramFiles { language: self.language, role: Role::Main, files, spare, data }
    }

    /// C counts as C++, whose frameworks test it too.
    pub fn is_code(&self, file: &File) -> bool {
        let extension = file.extension().to_lowercase();
        self.language.extensions.contains(&extension)
            || self.language.is_header(file)
            || self.language.id == "cpp" && extension == "c"
    }

    /// Whether a file is a test, sets tests up, or passes for a part of a framework.
    pub fn is_for_testing(&self, file: &File) -> bool {
        let is_setting = ["junit-platform.properties", "META-INF/", "judge_harness"]
            .iter()
            .any(|part| file.path.contains(part));
        // A script with a few tests at its end is still a helper, unless it is named as a test.
        let may_be_helper = self.language.main.is_none()
            && !["test", ".spec"].iter().any(|word| file.stem().contains(word));
        let mut own =
            frameworks::ALL.iter().filter(|own| own.runtime().language() == self.language.id);
        is_setting
            || self.is_code(file)
                && !may_be_helper
                && own.any(|own| own.is_used_by(file, &code_of(self.language, file)))
    }

    fn best<'f>(&self, files: impl Iterator<Item = &'f File>, asked: &Asked) -> Option<&'f File> {
        let alike = files.filter_map(|file| Some((self.likeness(file, asked)?, file)));
        Some(alike.min_by_key(|&(likeness, _)| std::cmp::Reverse(likeness))?.1)
    }

    fn likeness(&self, file: &File, asked: &Asked) -> Option<Likeness> {
        if !self.is_same_kind(file, asked) {
            return None;
        }
        let is_named = file.stem().eq_ignore_ascii_case(File::new(&asked.path, "").stem());
        let defined = defined(self.language, file).intersection(&asked.names).count();
        let mentions =
            || words(&code_of(self.language, file)).iter().any(|it| asked.names.contains(it));
        match (is_named, defined) {
            _ if is_package(file, &asked.path)
                && (mentions() || file.text().contains("import *")) =>
            {
                Some(Likeness::Package)
            }
            (true, 1..) => Some(Likeness::NamedAndDefines),
            (true, 0) => Some(Likeness::Named),
            _ if 2 * defined > asked.names.len() && !self.is_for_testing(file) => {
                Some(Likeness::DefinesMost)
            }
            _ => None,
        }
    }

    fn is_same_kind(&self, file: &File, asked: &Asked) -> bool {
        let is_header = self.language.is_header(&File::new(&asked.path, ""));
        self.is_code(file) && self.language.is_header(file) == is_header
    }
}

impl StudentsNames {
    pub fn of(layout: &Layout, source: &ProgramFiles) -> Self {
        let name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
        Self(layout.places(source).iter().map(|(file, to)| (name(to), name(&file.path))).collect())
    }

    /// A traceback or a compiler's log, with the names that the student gave the files.
    pub fn restore(&self, log: &str) -> String {
        let is_name = |c: char| c.is_alphanumeric() || "._-".contains(c);
        let word = |part: &str| {
            let (word, mark) = part.split_at(part.trim_end_matches(|c| !is_name(c)).len());
            let found = self.0.iter().find(|(placed, _)| placed == word);
            [found.map_or(word, |(_, name)| name), mark].concat()
        };
        log.split_inclusive(|c| !is_name(c)).map(word).collect()
    }
}

/// Whether the file makes its folder a module that is imported as `asked` would be.
fn is_package(file: &File, asked: &str) -> bool {
    file.name() == "__init__.py"
        && file.folder().rsplit('/').next() == Some(File::new(asked, "").stem())
}

/// The two paths without their names, and without the folders that both end in.
fn roots<'p>(mut from: &'p str, mut to: &'p str) -> (&'p str, &'p str) {
    let above =
        |path: &'p str| &path[..path.trim_end_matches('/').rfind('/').map_or(0, |at| at + 1)];
    loop {
        (from, to) = (above(from), above(to));
        if to.is_empty() || from[above(from).len()..] != to[above(to).len()..] {
            return (from, to);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    /// The paths of each program in a hand-in, as the tests would meet them.
    fn arranged(language: &str, solution: (&str, &str), hand_in: &[(&str, &str)]) -> Vec<String> {
        let languages = Languages::with(Default::default()).unwrap();
        let solution = File::new(solution.0, solution.1);
        let tests = [File::new(format!("tests/t.{}", solution.extension()), "shop cart Cart add")];
        let layout = Layout::of(languages.get(language).unwrap(), &[solution], &tests);
        let files: Vec<_> = hand_in.iter().map(|(path, text)| File::new(*path, text)).collect();
        let paths = |source: &ProgramFiles| {
            let files = layout.arranged(source).files;
            files.into_iter().map(|file| file.path).collect::<Vec<_>>().join(" ")
        };
        layout.programs_in(&files).iter().map(paths).collect()
    }

    #[test]
    fn finds_a_file_by_what_it_defines_and_leaves_the_students_tests_out() {
        let hand_in = [
            ("hw/final (2).py", "import util, conftest\ndef add(): pass"),
            ("hw/util.py", "def test(): pass"),
            ("hw/conftest.py", ""),
            ("hw/other.py", "def sub(): pass"),
            ("hw/test_cart.py", "import unittest\ndef add(): pass"),
        ];
        assert_eq!(
            arranged("python", ("cart.py", "def add(): pass"), &hand_in),
            ["cart.py util.py"]
        );
    }

    #[test]
    fn keeps_the_folders_of_a_package() {
        let hand_in =
            [("a/shop/cart.py", "import tax"), ("a/shop/__init__.py", ""), ("a/tax.py", "")];
        let found = arranged("python", ("shop/cart.py", "def add(): pass"), &hand_in);
        assert_eq!(found, ["shop/cart.py shop/__init__.py tax.py"]);
    }

    #[test]
    fn a_package_may_stand_for_a_module_unless_it_is_empty() {
        let solution = ("cart.py", "def add(): pass");
        let package = |start| [("a/cart/__init__.py", start), ("a/cart/items.py", solution.1)];
        let found = arranged("python", solution, &package("from .items import add"));
        assert_eq!(found, ["cart/__init__.py cart/items.py"]);
        assert_eq!(arranged("python", solution, &package("")), ["cart.py __init__.py"]);
    }

    #[test]
    fn a_class_of_the_librarys_takes_in_no_namesake() {
        let hand_in = |cart| [("Cart.java", cart), ("List.java", "interface List {}")];
        let found = |cart| arranged("java", ("Cart.java", "class Cart {}"), &hand_in(cart));
        assert_eq!(found("import java.util.List; class Cart { List a; }"), ["Cart.java"]);
        assert_eq!(found("import java.util.*; class Cart { List a; }"), ["Cart.java List.java"]);
    }

    #[test]
    fn two_different_files_of_the_name_are_two_programs() {
        let solution = ("Cart.java", "class Cart {}");
        let hand_in = [
            ("a/Cart.java", "class Cart { Item item; }"),
            ("a/Item.java", "class Item {}"),
            ("b/Cart.java", "class Cart {}"),
            ("c/Cart.java", "class Cart {}"),
        ];
        assert_eq!(arranged("java", solution, &hand_in), ["Cart.java Item.java", "Cart.java"]);
    }

    #[test]
    fn a_header_alone_is_a_program() {
        let found = arranged("cpp", ("cart.h", "class Cart {};"), &[("Cart.hpp", "class Cart;")]);
        assert_eq!(found, ["cart.h Cart.hpp"]);
    }
}
