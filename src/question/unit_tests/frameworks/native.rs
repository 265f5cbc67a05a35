//! What GoogleTest and Catch2 share.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{bytes, regex};

use crate::model::{Fault, File, text};
use crate::program::{Builder, Machine, ProgramFiles, Recipe, Role};
use crate::question::unit_tests::framework::Runtime;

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
        File::new("judge_catch.hpp", include_str!("../harness/judge_catch.hpp")),
        File::new("report.hpp", include_str!("../harness/report.hpp")),
    ];
    let language = recipe.language;
    let source = ProgramFiles { language, role: Role::Main, files, spare: vec![], data: vec![] };
    let mut own = Recipe::new(&source);
    own.flags = vec![UNOPTIMISED.into(), "-c".into()];
    let built = Builder::new(machine).build(&own, &|_| false)?.map_err(|error| {
        Fault::Machine(format!(
            "the test framework does not build:\n{}",
            text::head(&error.log, 8, 1000)
        ))
    })?;
    Ok(built.files[0].at(OBJECT))
}

pub fn equip(recipe: &mut Recipe, tests: &[File], harness: File) {
    let language = recipe.language;
    for file in tests {
        let is_source = language.extensions.iter().any(|known| known == file.extension());
        let is_code = is_source || language.is_header(file);
        match is_code {
            true => recipe.sources.push(with_fixed_seeds(file)),
            false => recipe.supplied.push(file.clone()),
        }
    }
    // The first source is always compiled, so it must not be one that a test includes as text.
    recipe.sources.insert(0, File::new("judge_harness.cpp", ""));
    recipe.supplied.push(harness);
    // The harness is linked first, so its `main` is the one that counts.
    let link = "-Wl,--allow-multiple-definition,--no-demangle";
    let flags = [UNOPTIMISED, "-fmax-errors=100", "-pthread", link, OBJECT];
    recipe.flags.extend(flags.map(String::from));
    // In its course's repository, a test that climbs to `../../a.h` lay one folder higher.
    let higher: BTreeSet<_> = tests.iter().filter_map(|it| it.folder().rsplit_once('/')).collect();
    recipe.flags.extend(higher.iter().map(|(folder, _)| format!("-idirafter./{folder}")));
    for file in tests.iter().filter(|file| file.path == FLAGS) {
        recipe.flags.extend(file.text().split_whitespace().map(String::from));
    }
}

/// Every student meets the same random numbers.
fn with_fixed_seeds(file: &File) -> File {
    static SEEDS: LazyLock<[bytes::Regex; 2]> = LazyLock::new(|| {
        let clock = r"(srand|mt19937\w* \w+)\s*\([^;]*\btime\([^;]*\);";
        [clock, r"\brandom_device\b"].map(|pattern| bytes::Regex::new(pattern).expect("valid"))
    });
    let code = SEEDS[0].replace_all(&file.bytes, b"$1(1);");
    File::new(&file.path, SEEDS[1].replace_all(&code, b"mt19937"))
}

pub struct Native;

impl Runtime for Native {
    fn language(&self) -> &'static str {
        "cpp"
    }

    fn unbuilt(&self, ending: &str, reason: &str) -> Option<String> {
        let declaration = r#"void judge_unbuilt(const char*, const char*) asm("judge_unbuilt");"#;
        Some(format!("{declaration} judge_unbuilt({ending}, {reason}); throw;"))
    }

    fn missing_library(&self, log: &str) -> Option<String> {
        let header = log.split_once(": No such file")?.0.split_whitespace().next_back()?;
        Some(format!(
            "the tests or the solution include `{header}`. Install the package that has it, or put it in \
         tests/ if only they use it, in starter/ if students are given it, or else in \
         submissions/accepted/"
        ))
    }

    fn link_despite(&self, log: &str) -> Vec<String> {
        let symbols: BTreeSet<_> = regex!(r"undefined reference to [`'](\w+)'")
            .captures_iter(log)
            .map(|found| found[1].to_owned())
            .collect();
        symbols.iter().map(|symbol| format!("-Wl,--defsym={symbol}=judge_undefined")).collect()
    }
}
