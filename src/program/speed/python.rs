//! Skips Python's `site` module, and the hooks that installed packages add to it, for a program
//! that cannot notice: one that imports only common standard modules, never calls `exit()`, and
//! has no objects of its own, whose addresses would order a set.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::File;

const STANDARD: &[&str] = &[
    "bisect",
    "collections",
    "copy",
    "dataclasses",
    "enum",
    "fileinput",
    "functools",
    "heapq",
    "io",
    "itertools",
    "math",
    "operator",
    "os",
    "random",
    "re",
    "string",
    "sys",
    "time",
    "typing",
];

pub fn flags(files: &[File]) -> Vec<String> {
    let mut sources = files.iter().filter(|file| file.extension() == "py").peekable();
    let is_safe = sources.peek().is_some() && sources.all(|file| needs_no_site(&file.text()));
    is_safe.then(|| "-S".into()).into_iter().collect()
}

fn needs_no_site(source: &str) -> bool {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let site = r"(?-u:\b)(class|object|id|hash|exit|quit|help|copyright|credits|license|eval|exec|__import__|__builtins__)(?-u:\b)";
        let plain_import =
            r"^[ \t]*(?:import ([a-z_, ]+)|from ([a-z_]+) import [A-Za-z_0-9, *]+)[ \t\r]*$";
        [site, plain_import].map(|pattern| Regex::new(pattern).expect("valid"))
    });
    let [site, plain_import] = &*PATTERNS;
    let is_standard = |line: &str| {
        let names = plain_import.captures(line).and_then(|groups| groups.get(1).or(groups.get(2)));
        names.is_some_and(|names| {
            names.as_str().split(',').all(|name| STANDARD.contains(&name.trim()))
        })
    };
    !site.is_match(&source.replace("sys.exit", ""))
        && source.lines().filter(|line| line.contains("import")).all(is_standard)
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_doubt_keeps_the_site_module() {
        assert!(super::needs_no_site("import os, sys\nfrom math import *\nsys.exit(0)"));
        for source in [
            "exit()",
            "class Card: pass",
            "stop = quit",
            "import numpy",
            "import os; import six",
            "try: import yaml",
        ] {
            assert!(!super::needs_no_site(source), "{source}");
        }
    }
}
