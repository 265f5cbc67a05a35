//! Catch2, in whichever of versions 2 and 3 is installed.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::native;
use crate::model::{Fault, File};
use crate::program::{Machine, Recipe};
use crate::question::unit_tests::framework::{Framework, Runtime, installed};

/// However tests include Catch2, they get the installed one that the harness is built with.
static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    let header = r#"#[ \t]*include[ \t]*[<"]([^">\n]*/)?catch(_\w+)?\.hpp[">]"#;
    Regex::new(header).expect("valid")
});

/// The harness already holds what these would add.
static OWN_MAIN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"#[ \t]*define[ \t]+CATCH_CONFIG_(MAIN|RUNNER)\b").expect("valid")
});

pub struct Catch2;

impl Framework for Catch2 {
    fn name(&self) -> &'static str {
        "Catch2"
    }

    fn runtime(&self) -> &'static dyn Runtime {
        &native::Native
    }

    fn is_used_by(&self, file: &File, code: &str) -> bool {
        is_copy(file) || INCLUDE.is_match(code.as_bytes())
    }

    fn equip<'a>(
        &self,
        recipe: &mut Recipe<'a>,
        tests: &[File],
        machine: &'a Machine<'a>,
    ) -> Result<(), Fault> {
        let harness = native::harness(include_str!("../harness/catch2.cpp"), recipe, machine)
            .or_else(|fault| installed("/usr/include/catch2", "catch2").and(Err(fault)))?;
        let is_version_3 = harness.text().contains("judge_needs_libcatch2");
        let is_only_main = |file: &File| {
            OWN_MAIN.is_match(&file.bytes)
                && !["TEST_CASE", "SCENARIO"].iter().any(|test| file.text().contains(test))
        };
        let redirected = |file: &File| {
            let code = INCLUDE.replace_all(&file.bytes, b"#include <judge_catch.hpp>");
            File::new(&file.path, OWN_MAIN.replace_all(&code, b""))
        };
        let tests = tests.iter().filter(|file| !is_copy(file) && !is_only_main(file));
        native::equip(recipe, &tests.map(redirected).collect::<Vec<_>>(), harness);
        // Flags come before the sources that need the library.
        let library = "-Wl,--whole-archive,-lCatch2,--no-whole-archive";
        recipe.flags.extend(is_version_3.then(|| library.into()));
        let header = include_str!("../harness/judge_catch.hpp");
        recipe.supplied.push(File::new("judge_harness/judge_catch.hpp", header));
        Ok(())
    }
}

fn is_copy(file: &File) -> bool {
    ["catch", "catch_amalgamated"].contains(&file.stem())
}
