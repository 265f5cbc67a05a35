//! Jest, as npm or Debian installs it for the whole machine.

use std::path::PathBuf;
use std::time::Duration;

use regex::regex;

use super::javascript;
use crate::model::{Fault, File};
use crate::program::{Machine, Recipe};
use crate::question::unit_tests::framework::{Framework, Runtime};
use crate::sandbox::Job;

const SYSTEM: &[&str] =
    &["/usr/local/lib/node_modules", "/usr/lib/node_modules", "/usr/share/nodejs"];

/// It turns `import` into `require`. Without it, Node's own modules are used.
const PLUG_IN: &str = "@babel/plugin-transform-modules-commonjs";

pub struct Jest;

impl Framework for Jest {
    fn name(&self) -> &'static str {
        "Jest"
    }

    fn runtime(&self) -> &'static dyn Runtime {
        &javascript::Node
    }

    fn is_used_by(&self, _: &File, code: &str) -> bool {
        !code.contains("node:test")
            && (code.contains("@jest/globals")
                || regex!(r"(?m)^\s*x?(describe|test|it)[.(]").is_match(code))
    }

    /// The recipe's one flag is the folder that holds Jest.
    fn equip(&self, recipe: &mut Recipe, tests: &[File], machine: &Machine) -> Result<(), Fault> {
        let commands =
            which::which_all("jest").into_iter().flatten().flat_map(std::fs::canonicalize);
        let on_path = commands.filter_map(|path| {
            path.ancestors().find(|folder| folder.ends_with("node_modules")).map(PathBuf::from)
        });
        let beside_node = machine.toolchain(recipe.language)?.folders.iter();
        let beside_node = beside_node.map(|folder| folder.join("lib/node_modules"));
        let mut folders = on_path.chain(beside_node).chain(SYSTEM.iter().map(PathBuf::from));
        let folder =
            folders.find(|folder| folder.join("jest/package.json").exists()).ok_or_else(|| {
                Fault::Machine(format!(
                    "the tests need Jest, which is missing: run `npm install -g jest {PLUG_IN}@7`"
                ))
            })?;
        machine.sandbox()?.show(&folder);
        recipe.flags = vec![folder.display().to_string()];
        javascript::equip(recipe, tests, include_str!("../harness/jest.cjs"));
        Ok(())
    }

    fn start(&self, job: &mut Job, recipe: &Recipe, _: &[&str]) {
        javascript::start(self, job, recipe);
        let folder = &recipe.flags[0];
        job.environment.extend([format!("NODE_PATH={folder}"), "NODE_ENV=test".into()]);
        if !PathBuf::from(folder).join(PLUG_IN).exists() {
            job.command.splice(1..1, ["--experimental-vm-modules".into(), "--no-warnings".into()]);
        }
    }

    fn start_time(&self) -> Duration {
        Duration::from_secs(8)
    }
}
