//! Python's own unittest, with Gradescope's decorators.

use super::python;
use crate::model::{Fault, File};
use crate::program::{Machine, Recipe};
use crate::question::unit_tests::framework::{Framework, Runtime};
use crate::sandbox::Job;

/// With the name by which the instructor knows the tests.
pub struct Unittest(pub &'static str);

impl Framework for Unittest {
    fn name(&self) -> &'static str {
        self.0
    }

    fn runtime(&self) -> &'static dyn Runtime {
        &python::Python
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
}
