//! A module imports only from the layers below it, as `docs/architecture.md` lists them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

#[test]
fn imports_point_down() {
    let row = Regex::new(r"(?m)^\| (\d+ )?\| `(\w+)/`").unwrap();
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let (mut layers, mut layer) = (HashMap::new(), 0);
    for row in row.captures_iter(&page) {
        layer = row.get(1).map_or(layer, |number| number.as_str().trim().parse().unwrap());
        layers.insert(row[2].to_owned(), layer);
    }

    let import = Regex::new(r"\bcrate::(\w+|\{)").unwrap();
    for entry in WalkDir::new("src").min_depth(2).into_iter().map(Result::unwrap) {
        if entry.path().extension().is_some_and(|extension| extension == "rs") {
            let own = entry.path().iter().nth(1).unwrap().to_str().unwrap();
            for used in import.captures_iter(&fs::read_to_string(entry.path()).unwrap()) {
                let is_below = layers.get(&used[1]).is_some_and(|&other| other < layers[own]);
                assert!(
                    is_below || used[1] == *own,
                    "{} uses {}",
                    entry.path().display(),
                    &used[0]
                );
            }
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let files = WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
    let mut imports = HashSet::new();
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")) {
        let siblings = siblings_imported_by(&file).into_iter();
        imports.extend(siblings.map(|name| (file.clone(), file.with_file_name(name + ".rs"))));
    }
    let mutual: Vec<_> = imports
        .iter()
        .filter(|(a, b)| a < b && imports.contains(&(b.clone(), a.clone())))
        .collect();
    assert!(imports.len() > 100 && mutual.is_empty(), "{mutual:#?}");
}

/// The modules beside `file` that it imports, by their own name or by one that `mod.rs` passes on.
fn siblings_imported_by(file: &Path) -> Vec<String> {
    static PASSED_ON: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m-u)^(?:pub[()a-z]* )?use (\w+)::([\w\s{},:*]+);").unwrap()
    });
    static IMPORT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m-u)^use super::(\w+|\{[\w\s{},:]+)").unwrap());
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').map(String::from).collect()
    };
    let parent = fs::read_to_string(file.with_file_name("mod.rs")).unwrap_or_default();
    let mut homes = HashMap::new();
    for passed_on in PASSED_ON.captures_iter(&parent) {
        homes.extend(
            words(&passed_on[2])
                .into_iter()
                .filter(|name| !name.is_empty())
                .map(|name| (name, passed_on[1].to_owned())),
        );
    }
    let text = fs::read_to_string(file).unwrap();
    let names = IMPORT.captures_iter(&text).flat_map(|import| words(&import[1]));
    names.map(|name| homes.get(&name).cloned().unwrap_or(name)).collect()
}
