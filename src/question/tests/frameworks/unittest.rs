//! Python's own unittest, with Gradescope's decorators.

use super::python;
use crate::model::{Fault, File};
use crate::program::{Machine, Recipe};
use crate::question::tests::framework::Framework;
use crate::sandbox::Job;

/// With the name by which the instructor knows the tests.
pub struct Unittest(pub &'static str);

impl Framework for Unittest {
    fn name(&self) -> &'static str {
        self.0
    }

    fn language(&self) -> &'static str {
        "python"
    }

    fn is_used_by(&self, _: &File, code: &str) -> bool {
        code.contains("unittest") || code.contains("def load_tests")
    }

    fn equip(&self, recipe: &mut Recipe, tests: &[File], _: &Machine) -> Result<(), Fault> {
        python::equip(recipe, tests, include_str!("../harness/judge_unittest.py"));
        Ok(())
    }

    fn start(&self, job: &mut Job, recipe: &Recipe, asked: &[&str]) {
        python::start(job, recipe, asked);
    }

    fn probe(&self, path: &str) -> Option<Vec<String>> {
        Some(python::probe(path))
    }

    fn imported_from(&self, path: &str) -> String {
        python::imported_from(path)
    }

    fn missing_library(&self, log: &str) -> Option<String> {
        python::missing_library(log)
    }
}
