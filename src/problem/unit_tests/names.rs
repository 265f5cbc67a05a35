//! The names that a source defines and uses, as far as patterns can tell.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::{Regex, bytes};

use crate::language::{Kind, Language};
use crate::model::File;

static PACKAGE: LazyLock<bytes::Regex> =
    LazyLock::new(|| bytes::Regex::new(r"(?m)^[ \t]*package +([\w.]+) *;").expect("valid"));

pub fn code_of(language: &Language, file: &File) -> String {
    language.without_comments(&file.text())
}

pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Classes, namespaces and functions.
pub fn defined(language: &Language, file: &File) -> BTreeSet<String> {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        let keyword = r"(?-u:\b)(?:def|class|struct|interface|enum|record|namespace) +(\w+)";
        let function = r"^\w[\w:<>,&* ]*?[ &*:](\w+) *\([^;{]*\)[\sa-z]*\{";
        Regex::new(&format!("(?m){keyword}|{function}")).expect("valid")
    });
    let code = code_of(language, file);
    let names = DEFINITION.captures_iter(&code).filter_map(|found| found.get(1).or(found.get(2)));
    let names = names.map(|name| name.as_str()).filter(|name| !["main", "std"].contains(name));
    names.map(str::to_owned).collect()
}

/// Functions and methods, without constructors.
pub fn functions(language: &Language, file: &File) -> BTreeSet<String> {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        let before_body = r"(?:const |noexcept |override |throws [\w., ]+)*\{";
        let typed = format!(r"(?:\w|[>\]&*]|: ?:) (\w+) \( [^;{{}}()]*\) {before_body}");
        Regex::new(&format!(r"(?:^| )def (\w+)|new \w+|{typed}")).expect("valid")
    });
    let code = file.text();
    let tokens = language.tokens(code.as_bytes());
    let of_kind = |kinds: &'static [Kind]| {
        let chosen = tokens.iter().filter(move |token| kinds.contains(&token.kind));
        chosen.map(|token| &code[token.range.clone()])
    };
    let spaced =
        of_kind(&[Kind::Name, Kind::Keyword, Kind::Operator]).collect::<Vec<_>>().join(" ");
    let names: HashSet<_> = of_kind(&[Kind::Name]).collect();
    let is_type = |name: &str| {
        ["class", "struct", "enum", "record"]
            .iter()
            .any(|kind| spaced.contains(&format!("{kind} {name} ")))
    };
    let found = DEFINITION.captures_iter(&spaced).filter_map(|found| found.get(1).or(found.get(2)));
    let found = found.map(|name| name.as_str());
    found.filter(|name| names.contains(name) && !is_type(name)).map(str::to_owned).collect()
}

/// The words, in lower case, on the lines that can bring in another file.
pub fn imported(language: &Language, file: &File) -> HashSet<String> {
    let (code, imports) = (code_of(language, file), language.imports.as_ref());
    let lines = code.lines().filter(|line| imports.is_none_or(|sign| sign.is_match(line)));
    // Where any word counts, a variable `stack` is no reason to take in `Stack.java`.
    let is_name = |word: &String| imports.is_some() || word.starts_with(char::is_uppercase);
    lines.flat_map(words).filter(is_name).map(|name| name.to_lowercase()).collect()
}

/// The file of the Python module that `tests` take one of these names from.
pub fn module_of(names: &BTreeSet<String>, tests: &str) -> Option<String> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        let import = r"(?m)^\s*(?:from (\w+) import (\([^)]*|.*)|import (\w+)(?: as (\w+))?)";
        Regex::new(import).expect("valid")
    });
    IMPORT.captures_iter(tests).find_map(|found| {
        let module = found.get(1).or(found.get(3))?.as_str();
        let is_taken = |name: &String| match found.get(2) {
            Some(list) => words(list.as_str()).contains(name),
            None => tests
                .contains(&format!("{}.{name}(", found.get(4).map_or(module, |it| it.as_str()))),
        };
        names.iter().any(is_taken).then(|| format!("{module}.py"))
    })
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
        let module = |tests| module_of(&["add".to_owned()].into(), tests);
        assert_eq!(module("from os import path\nfrom hw import (\n add)").unwrap(), "hw.py");
        assert_eq!(module("import os\nimport hw as h\nh.add(1)").unwrap(), "hw.py");
        assert_eq!(module("import os\nos.address()"), None);
    }
}
