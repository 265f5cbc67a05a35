//! Python's own unittest, with Gradescope's decorators.

use super::python;
use crate::model::{Fault, File};
use crate::problem::unit_tests::framework::Framework;
use crate::program::{Machine, Recipe};
use crate::sandbox::Job;

pub struct Unittest;

impl Framework for Unittest {
    fn name(&self) -> &'static str {
        "unittest"
    }

    fn language(&self) -> &'static str {
        "python"
    }

    fn is_used_by(&self, _: &File, code: &str) -> bool {
        code.contains("unittest")
    }

    fn equip(&self, recipe: &mut Recipe, tests: &[File], _: &Machine) -> Result<(), Fault> {
        python::equip(recipe, tests, include_str!("../harness/judge_unittest.py"));
        Ok(())
    }

    fn start(&self, job: &mut Job, recipe: &Recipe, asked: &[&str]) {
        python::start(job, recipe, asked);
    }

    fn missing_library(&self, log: &str) -> Option<String> {
        python::missing_library(log)
    }
}
