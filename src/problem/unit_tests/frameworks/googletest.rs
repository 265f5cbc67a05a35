//! GoogleTest, with GoogleMock.

use super::native;
use crate::model::{Fault, File};
use crate::problem::unit_tests::framework::{Framework, installed};
use crate::program::{Machine, Recipe};

pub struct GoogleTest;

impl Framework for GoogleTest {
    fn name(&self) -> &'static str {
        "GoogleTest"
    }

    fn language(&self) -> &'static str {
        "cpp"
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
        native::equip(recipe, tests, harness);
        // Flags come before the sources that need the libraries.
        recipe.flags.push(format!("-Wl,--whole-archive,{libraries},--no-whole-archive"));
        Ok(())
    }

    fn unbuilt(&self, reason: &str) -> Option<String> {
        Some(native::unbuilt(reason))
    }

    fn missing_library(&self, log: &str) -> Option<String> {
        native::missing_library(log)
    }

    fn link_despite(&self, log: &str) -> Vec<String> {
        native::link_despite(log)
    }
}
