//! One program's cases, each forked from an interpreter that has started and run none of its code.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Regex, regex};

use super::{Plan, halves, sets};
use crate::model::File;
use crate::sandbox::Job;

/// Modules that are slow to import, and the same whenever they are. `random` seeds itself anew.
const IMPORTED_AHEAD: &str = "bisect collections copy csv dataclasses datetime decimal enum \
    fractions functools heapq itertools json math operator random re statistics string typing";

pub fn plan(job: &Job, sources: &[File]) -> Option<Plan> {
    let (start, request @ [script, ..]) = halves(job)? else { return None };
    let is_source = |file: &&File| sources.iter().any(|source| source.path == file.path);
    let texts: Vec<_> = job.files.iter().filter(is_source).map(File::text).collect();
    let code = without_text(&texts.join("\n"));
    if script.starts_with('-') || sets(job, "PYTHONPATH") || could_see_addresses(&code) {
        return None;
    }
    let modules = Vec::from_iter(imported(&code)).join(" ");
    let freeze = if job.files.iter().any(may_work_as_it_ends) { "" } else { "yes" };
    Some(Plan {
        command: [start, std::slice::from_ref(script)].concat(),
        files: vec![File::new("sitecustomize.py", include_str!("sitecustomize.py"))],
        environment: vec![
            "PYTHONPATH=.".into(),
            format!("JUDGE_IMPORTS={modules}"),
            format!("JUDGE_FREEZE={freeze}"),
        ],
        request: request.to_vec(),
        job: job.clone(),
    })
}

/// For the check of a program's syntax, which runs none of it.
pub fn plan_check(job: &Job) -> Option<Plan> {
    let (start, [option, request @ ..]) = halves(job)? else { return None };
    (option == "-c").then(|| Plan {
        command: [start, &[option.clone(), include_str!("checker.py").into()]].concat(),
        files: vec![],
        environment: vec![],
        request: request.to_vec(),
        job: job.clone(),
    })
}

/// The source without its comments and with its one-line strings emptied.
fn without_text(source: &str) -> String {
    // The fields of an f-string are code.
    let fields = |found: &regex::Captures| match &found[0] {
        comment if comment.starts_with('#') => String::new(),
        text => {
            text.split('{')
                .skip(1)
                .flat_map(|rest| rest.split('}').next())
                .map(|field| format!("({field})"))
                .collect::<String>()
                + "0"
        }
    };
    regex!(r#"#.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"#).replace_all(source, fields).into_owned()
}

/// Objects lie elsewhere in a forked interpreter, which would change the order of a set of them.
fn could_see_addresses(code: &str) -> bool {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"(^|[^.\w])id\s*\(|=\s*id\s*[,)]|\b(gc|resource|tracemalloc|getppid|getrefcount)\b|\bsys\.modules",
            r"\b(class|object)\b",
            r"\b(set|frozenset|hash)\b|\{[^{}:]*[^{}:\s][^{}:]*\}",
        ]
        .map(|pattern| Regex::new(pattern).expect("valid"))
    });
    let [looks, has_objects, hashes] = &*PATTERNS;
    looks.is_match(code) || has_objects.is_match(code) && hashes.is_match(code)
}

/// Python ends much sooner if it need not free its objects, which matters only if freeing the
/// program's does something.
fn may_work_as_it_ends(file: &File) -> bool {
    static WORDS: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        let words =
            r"(?-u)open|__del__|\bio\b|codecs|File|file(\b|_)|globals|Handler|weakref|yield|async";
        regex::bytes::Regex::new(words).expect("valid")
    });
    file.extension().starts_with("py") && WORDS.is_match(&file.bytes)
}

/// Those of [`IMPORTED_AHEAD`] that the program is sure to import.
fn imported(code: &str) -> BTreeSet<&str> {
    let names = code.lines().flat_map(|line| match line.split_once(' ') {
        Some(("import", names)) => names.split(',').collect(),
        Some(("from", rest)) => vec![rest],
        _ => vec![],
    });
    let modules = names.filter_map(|name| name.split_whitespace().next());
    modules.filter(|name| IMPORTED_AHEAD.split_whitespace().any(|known| known == *name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_that_could_order_objects_by_address_is_kept_cold() {
        let could_see = |source| could_see_addresses(&without_text(source));
        for source in [
            "class A: pass\nprint({A(), A()})",
            "print(f'{id(x)}')",
            "set([object()])",
            "sorted(a, key=id)",
        ] {
            assert!(could_see(source), "{source}");
        }
        for source in ["class A: pass\nprint(f' {a}', {}, {1: 2}) # set", "print({1, 2})", "id = 3"]
        {
            assert!(!could_see(source), "{source}");
        }
    }

    #[test]
    fn only_imports_that_always_happen_are_made_ahead() {
        let code = "import sys, re as r\nfrom math import pi\nif x:\n    import json\nimport numpy";
        assert_eq!(imported(code), BTreeSet::from(["math", "re"]));
    }
}
