//! Node's own `node:test`.

use super::javascript;
use crate::model::{Fault, File};
use crate::program::{Machine, Recipe};
use crate::question::unit_tests::framework::{Framework, Runtime};
use crate::sandbox::Job;

/// Node has no way to run just the tests that it is told to, so they declare themselves through
/// this. Its last line shows Node which names a module may import.
const STAND_IN: &str = "judge_harness/node_test.cjs";
const EXPORTS: &str = "module.exports = require('./main.cjs').api;
0 && (module.exports = { test, it, describe, suite, before, after, beforeEach, afterEach, mock });";

pub struct NodeTest;

impl Framework for NodeTest {
    fn name(&self) -> &'static str {
        "node:test"
    }

    fn runtime(&self) -> &'static dyn Runtime {
        &javascript::Node
    }

    fn is_used_by(&self, _: &File, code: &str) -> bool {
        code.contains("node:test") || code.contains(STAND_IN)
    }

    fn equip(&self, recipe: &mut Recipe, tests: &[File], _: &Machine) -> Result<(), Fault> {
        let redirected = |file: &File| {
            let path = format!("'{}{STAND_IN}'", "../".repeat(file.path.matches('/').count()));
            match file.extension().ends_with("js") {
                true => File::new(
                    &file.path,
                    file.text().replace("'node:test'", &path).replace("\"node:test\"", &path),
                ),
                false => file.clone(),
            }
        };
        let tests: Vec<_> = tests.iter().map(redirected).collect();
        javascript::equip(recipe, &tests, include_str!("../harness/node.cjs"));
        recipe.supplied.push(File::new(STAND_IN, EXPORTS));
        Ok(())
    }

    fn start(&self, job: &mut Job, recipe: &Recipe, _: &[&str]) {
        javascript::start(self, job, recipe);
    }
}
