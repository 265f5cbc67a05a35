//! pytest: the interpreter's own, or else Debian's.

use std::sync::LazyLock;

use regex::Regex;

use super::python;
use crate::model::{Fault, File};
use crate::program::{Machine, Recipe};
use crate::question::unit_tests::framework::{Framework, Runtime, installed};
use crate::sandbox::Job;

pub struct Pytest;

impl Framework for Pytest {
    fn name(&self) -> &'static str {
        "pytest"
    }

    fn runtime(&self) -> &'static dyn Runtime {
        &python::Python
    }

    /// Its tests need not import it: a function or a class with no base is enough.
    fn is_used_by(&self, file: &File, code: &str) -> bool {
        static SIGN: LazyLock<Regex> = LazyLock::new(|| {
            let sign =
                r"(?m)^\s*(import|from) pytest|^(async )?def test|^class Test\w*(\((object)?\))?:";
            Regex::new(sign).expect("valid")
        });
        file.stem() == "conftest" || SIGN.is_match(code)
    }

    fn equip(&self, recipe: &mut Recipe, tests: &[File], machine: &Machine) -> Result<(), Fault> {
        let libraries = &machine.toolchain(recipe.language)?.folders;
        if !libraries.iter().any(|folder| folder.join("_pytest").exists()) {
            installed("/usr/lib/python3/dist-packages/pytest", "python3-pytest")?;
        }
        python::equip(recipe, tests, include_str!("../harness/judge_pytest.py"));
        Ok(())
    }

    fn start(&self, job: &mut Job, recipe: &Recipe, asked: &[&str]) {
        python::start(job, recipe, asked);
    }
}
