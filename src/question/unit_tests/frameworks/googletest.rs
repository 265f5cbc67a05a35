//! GoogleTest, with GoogleMock.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::native;
use crate::model::{Fault, File};
use crate::program::{Machine, Recipe};
use crate::question::unit_tests::framework::{Framework, Runtime, installed};

/// The harness calls the tests' `main` by another name, so that the student's cannot take its place.
static MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^(GTEST_API_ )?int[ \t]+main[ \t]*\(").expect("valid"));

pub struct GoogleTest;

impl Framework for GoogleTest {
    fn name(&self) -> &'static str {
        "GoogleTest"
    }

    fn runtime(&self) -> &'static dyn Runtime {
        &native::Native
    }

    fn is_used_by(&self, file: &File, code: &str) -> bool {
        ["gtest.h", "gmock.h"].iter().any(|header| code.contains(header) || file.name() == *header)
    }

    fn equip<'a>(
        &self,
        recipe: &mut Recipe<'a>,
        tests: &[File],
        machine: &'a Machine<'a>,
    ) -> Result<(), Fault> {
        installed("/usr/include/gtest/gtest.h", "libgtest-dev")?;
        let mut libraries = "-lgtest";
        if tests.iter().any(|file| file.text().contains("gmock.h")) {
            installed("/usr/include/gmock/gmock.h", "libgmock-dev")?;
            libraries = "-lgmock,-lgtest";
        }
        let harness = native::harness(include_str!("../harness/googletest.cpp"), recipe, machine)?;
        let with_main_renamed = |file: &File| {
            File::new(&file.path, MAIN.replace(&file.bytes, b"extern \"C\" int judge_main("))
        };
        native::equip(recipe, &tests.iter().map(with_main_renamed).collect::<Vec<_>>(), harness);
        recipe.flags.push("-Wl,--wrap=_ZN7testing8UnitTest3RunEv".into());
        // Flags come before the sources that need the libraries.
        recipe.flags.push(format!("-Wl,--whole-archive,{libraries},--no-whole-archive"));
        Ok(())
    }
}
