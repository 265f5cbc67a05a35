//! The names that a file of tests or of a program defines and uses.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::bytes::Regex;
use regex::regex;

use super::frameworks::doctest;
use crate::language::Language;
use crate::model::File;
use crate::syntax::{Defined, Definition};

static PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[ \t]*package +([\w.]+) *;").expect("valid"));

/// Without comments.
pub fn code_of(language: &Language, file: &File) -> String {
    match language.id == "python" && !file.extension().starts_with("py") {
        true => language.without_comments(&doctest::code_in(file)),
        false => language.without_comments(&file.text()),
    }
}

pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Classes, namespaces and functions. Methods count only in a language that calls them `def`.
pub fn defined(language: &Language, file: &File) -> BTreeSet<String> {
    let text = file.text();
    let source = language.read(&text);
    let counts = |it: &&Definition| {
        let is_member =
            it.parent.is_some_and(|at| source.definitions[at].what != Defined::Namespace);
        it.what != Defined::Function
            || it.is_marked("def")
            || !is_member && is_function(language, it)
    };
    let names = source.definitions.iter().filter(counts).flat_map(|it| it.name.split("::"));
    names.filter(|name| !["main", "std", "constructor"].contains(name)).map(str::to_owned).collect()
}

/// Functions and methods, without constructors.
pub fn functions(language: &Language, file: &File) -> BTreeSet<String> {
    let text = file.text();
    let definitions = language.read(&text).definitions.into_iter();
    definitions.filter(|it| is_function(language, it)).map(|it| it.name.to_owned()).collect()
}

/// No prototype, constructor, operator or macro.
fn is_function(language: &Language, it: &Definition) -> bool {
    let is_typed = language.main.is_some();
    it.what == Defined::Function
        && it.body.is_some()
        && (it.returns.is_some() || !is_typed)
        && words(it.name) == [it.name]
}

/// The words, in lower case, on the lines that can bring in another file.
pub fn imported(language: &Language, file: &File) -> HashSet<String> {
    let (code, imports) = (code_of(language, file), language.imports.as_ref());
    let lines = code.lines().filter(|line| imports.is_none_or(|sign| sign.is_match(line)));
    // Where any word counts, a variable `stack` is no reason to take in `Stack.java`.
    // Nor is `java.util.Stack`.
    let of_library = regex!(r"\bjava\.[a-z.]+([A-Z]\w*)").captures_iter(&code);
    let imported: HashSet<_> = of_library.map(|it| it[1].to_owned()).collect();
    let is_name = |word: &String| {
        imports.is_some() || word.starts_with(char::is_uppercase) && !imported.contains(word)
    };
    let with_hyphens = |line: &str| {
        let paths = line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
        [words(line), paths.filter(|it| it.contains('-')).map(str::to_owned).collect()].concat()
    };
    lines.flat_map(with_hyphens).filter(is_name).map(|name| name.to_lowercase()).collect()
}

/// The name of the module that the code of the `tests` takes one of these names from.
pub fn module_of(names: &BTreeSet<String>, tests: &str, language: &Language) -> Option<String> {
    let source = language.read(tests);
    let import = source.imports.iter().find(|import| {
        let mut members = source.names.iter().filter(|it| it.receiver == Some(import.known_as()));
        match import.member {
            Some(member) => names.contains(member),
            None => members.any(|it| names.contains(it.text)) || import.module.starts_with('.'),
        }
    })?;
    let name = import.module.rsplit('/').next()?;
    (name != import.module || !name.contains('.')).then(|| File::new(name, "").stem().into())
}

/// The package of a Java source.
pub fn package(file: &File) -> Option<String> {
    let found = PACKAGE.captures(&file.bytes).filter(|_| file.extension() == "java")?;
    Some(String::from_utf8_lossy(&found[1]).into())
}

/// Lines keep their numbers.
pub fn in_package(file: &File, package: Option<&str>) -> File {
    let line = package.map_or(String::new(), |package| format!("package {package};"));
    File::new(&file.path, [line.as_bytes(), &PACKAGE.replace(&file.bytes, b"")].concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn finds_methods_among_what_looks_like_them() {
        let languages = Languages::with(Default::default()).unwrap();
        for (language, code) in [
            ("python", "class A:\n  def f(self): h(1)\ndef g(): 'def i(): pass'"),
            (
                "java",
                "class A { public A() {} int[] f(int n) throws a.B { if (n) {} else if (n) {} }\n\
                      List<A> g() { return new H() { }; } }",
            ),
            ("cpp", "struct A { A() : h(1) {} }; int A::f() const { return i(); } A& g(int n) {}"),
        ] {
            let found = functions(languages.get(language).unwrap(), &File::new("a", code));
            assert_eq!(Vec::from_iter(found), ["f", "g"], "{language}");
        }
    }

    #[test]
    fn a_module_is_known_by_the_names_that_tests_take_from_it() {
        let languages = Languages::with(Default::default()).unwrap();
        let python = languages.get("python").unwrap();
        let module = |tests| module_of(&["add".to_owned()].into(), tests, python);
        assert_eq!(module("from os import path\nfrom hw import (\n add)").unwrap(), "hw");
        assert_eq!(module("import os\nimport hw as h\nh.add(1)").unwrap(), "hw");
        assert_eq!(module("import os\nos.address()"), None);
    }
}
