//! What GoogleTest and Catch2 share.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Fault, File, text};
use crate::program::{Builder, Machine, ProgramFiles, Recipe, Role};

const OBJECT: &str = "judge_harness.o";

/// The instructor's own flags, a line each, in the file that clangd reads too.
const FLAGS: &str = "tests/compile_flags.txt";

/// Optimising the frameworks' macros would take several times as long as the build itself.
const UNOPTIMISED: &str = "-O0";

/// The harness, compiled by itself so that a class pays for that once.
pub fn harness<'a>(
    code: &str,
    recipe: &Recipe<'a>,
    machine: &'a Machine<'a>,
) -> Result<File, Fault> {
    let files = vec![
        File::new("harness.cpp", code),
        File::new("report.hpp", include_str!("../harness/report.hpp")),
    ];
    let language = recipe.language;
    let source = ProgramFiles { language, role: Role::Main, files, spare: vec![], data: vec![] };
    let mut own = Recipe::new(&source);
    own.flags = vec![UNOPTIMISED.into(), "-c".into()];
    let built = Builder::new(machine).build(&own, &|_| false)?.map_err(|error| {
        Fault(format!("the test framework does not build:\n{}", text::head(&error.log, 8, 1000)))
    })?;
    Ok(built.files[0].at(OBJECT))
}

pub fn equip(recipe: &mut Recipe, tests: &[File], harness: File) {
    let language = recipe.language;
    for file in tests {
        let is_source = language.extensions.iter().any(|known| known == file.extension());
        let is_code = is_source || language.is_header(file);
        if is_code { &mut recipe.sources } else { &mut recipe.supplied }.push(file.clone());
    }
    // The first source is always compiled, so it must not be one that a test includes as text.
    recipe.sources.insert(0, File::new("judge_harness.cpp", ""));
    recipe.supplied.push(harness);
    // The harness is linked first, so its `main` is the one that counts.
    let link = "-Wl,--allow-multiple-definition,--no-demangle";
    let flags = [UNOPTIMISED, "-fmax-errors=100", "-pthread", link, OBJECT];
    recipe.flags.extend(flags.map(String::from));
    for file in tests.iter().filter(|file| file.path == FLAGS) {
        recipe.flags.extend(file.text().split_whitespace().map(String::from));
    }
}

pub fn unbuilt(reason: &str) -> String {
    format!(
        r#"void judge_unbuilt(const char*) asm("judge_unbuilt"); judge_unbuilt({reason}); throw;"#
    )
}

pub fn missing_library(log: &str) -> Option<String> {
    let header = log.split_once(": No such file")?.0.split_whitespace().next_back()?;
    Some(format!(
        "the tests or the solution include `{header}`. Install the package that has it, or put it in \
         tests/ or, if it is the student's, in submissions/accepted/"
    ))
}

pub fn link_despite(log: &str) -> Vec<String> {
    static UNDEFINED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"undefined reference to [`'](\w+)'").expect("valid"));
    let symbols: BTreeSet<_> =
        UNDEFINED.captures_iter(log).map(|found| found[1].to_owned()).collect();
    symbols.iter().map(|symbol| format!("-Wl,--defsym={symbol}=judge_undefined")).collect()
}
