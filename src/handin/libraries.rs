//! The JavaScript packages that a student hands in, and which of them a program needs.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::names;
use crate::model::File;

const FOLDER: &str = "node_modules/";

/// The package in `require("pile")` or `from "@scope/pile/part"`.
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?:require|import|from)\s*\(?\s*["'`]((?:@[\w.-]+/)?\w[\w.-]*)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// Whether a path is code of a package, as against its documents and tools.
pub fn is_code(path: &str) -> bool {
    matches!(names::split(path).1, ".js" | ".cjs" | ".mjs" | ".json")
}

/// The packages that `program` imports, directly or not, moved to where it will find them.
pub fn imported_by(program: &[File], libraries: &[File]) -> Vec<File> {
    let Some(entry) = program.first().filter(|_| !libraries.is_empty()) else { return Vec::new() };
    let holds = |folder: &str, file: &File| file.path.starts_with(folder);
    // Node looks in each folder above a file, the nearest first.
    let ends = entry.path.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
    let above: Vec<_> = ends.map(|end| &entry.path[..end]).collect();
    let common = above.iter().find(|folder| program.iter().all(|file| holds(folder, file)));

    let (mut found, mut wanted, mut seen) = (Vec::new(), imports(program), BTreeSet::new());
    while let Some(package) = wanted.pop_first() {
        let nearest = above.iter().find_map(|folder| {
            let root = format!("{folder}{FOLDER}{package}");
            let (as_folder, as_file) = (format!("{root}/"), format!("{root}.js"));
            let files =
                libraries.iter().filter(|file| holds(&as_folder, file) || file.path == as_file);
            let moved = |file: &File| {
                file.at(format!("{}{}", common.unwrap_or(&""), &file.path[folder.len()..]))
            };
            Some(files.map(moved).collect::<Vec<_>>()).filter(|files| !files.is_empty())
        });
        seen.insert(package);
        if let Some(files) = nearest {
            wanted.extend(imports(&files).difference(&seen).cloned());
            found.extend(files);
        }
    }
    found
}

fn imports(files: &[File]) -> BTreeSet<String> {
    let mut packages = BTreeSet::new();
    for file in files.iter().filter(|file| is_code(&file.path)) {
        packages.extend(IMPORT.captures_iter(&file.text()).map(|found| found[1].to_owned()));
    }
    packages
}
