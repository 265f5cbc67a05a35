//! The author of a problem that is a folder of programs.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::{Tool, cuts};
use crate::model::{Fault, Group, text};
use crate::problem::package::{Package, clean_answer, clean_text};
use crate::problem::reference::{Generated, Reference, Validity};
use crate::problem::{Calls, Error, Settings};
use crate::program::Machine;
use crate::sandbox::{Exit, Outcome};

/// Each generated group, and the sizes that the generator is given for its cases.
const GROUPS: &[(&str, [u64; 5])] = &[
    ("small", [1, 2, 3, 5, 8]),
    ("medium", [12, 20, 30, 40, 50]),
    ("large", [60, 80, 99, 100, 100]),
];

/// How many small inputs are generated for counterexamples to start from.
const SMALL_INPUTS: u64 = 40;

pub struct Programs<'a> {
    solvers: Vec<Tool<'a>>,
    generator: Option<Tool<'a>>,
    validators: Vec<Tool<'a>>,
    valid_status: i32,
    small_inputs: OnceLock<Vec<String>>,
}

impl<'a> Programs<'a> {
    pub fn of(package: &'a Package, testlib: bool, machine: &'a Machine<'a>) -> Self {
        let tool = |program| Tool::new(program, package, machine);
        let is_runnable = |tool: &Tool| tool.program.can_run(machine.languages);
        let accepted = package.examples.iter().filter(|example| example.folder == "accepted");
        Self {
            solvers: accepted.map(|example| tool(&example.program)).filter(is_runnable).collect(),
            generator: package.generator.as_ref().map(tool),
            validators: package.validators.iter().map(tool).filter(is_runnable).collect(),
            valid_status: if testlib { 0 } else { 42 },
            small_inputs: OnceLock::new(),
        }
    }

    fn generate(&self, seed: u64, size: u64) -> Result<String, Error> {
        let generator =
            self.generator.as_ref().ok_or(Error::Exam("the problem has no generator".into()))?;
        // Small enough for any language's `int`, and unrelated for neighbouring seeds.
        let mixed = crate::store::digest(&(seed, size))
            .as_bytes()
            .first_chunk()
            .map_or(0, |bytes| u32::from_le_bytes(*bytes))
            >> 1;
        let run = generator.run(&[mixed.to_string(), size.to_string()], vec![], b"")?;
        Ok(clean_text(&printed(generator, run)?))
    }
}

fn printed(tool: &Tool, outcome: Outcome) -> Result<Vec<u8>, Error> {
    if outcome.succeeded() {
        Ok(outcome.stdout.to_vec())
    } else {
        Err(Error::Exam(tool.complaint(&outcome)))
    }
}

impl Reference for Programs<'_> {
    fn groups(&self) -> Vec<Group> {
        let groups = GROUPS.iter().filter(|_| self.generator.is_some());
        groups.map(|(name, _)| Group::plain(name, &format!("{name} random inputs"))).collect()
    }

    fn cases(&self, seed: u64) -> Result<Vec<Generated>, Error> {
        let groups = GROUPS.iter().filter(|_| self.generator.is_some());
        let wanted: Vec<_> = groups
            .flat_map(|&(group, sizes)| (1..).zip(sizes).map(move |(n, size)| (group, n, size)))
            .collect();
        let make = |(group, n, size): (&str, u64, u64)| {
            let input = self.generate(seed ^ n << 56, size)?;
            Ok(Generated { name: format!("{group}/{n:02}"), group: group.into(), input })
        };
        wanted.into_par_iter().map(make).collect()
    }

    fn random(&self, group: Option<&str>, seed: u64) -> Result<String, Error> {
        let groups = GROUPS.iter().filter(|(name, _)| group.is_none_or(|wanted| wanted == *name));
        let sizes: Vec<_> = groups.flat_map(|(_, sizes)| sizes).collect();
        self.generate(seed, *sizes[(seed % sizes.len() as u64) as usize])
    }

    fn can_validate(&self) -> bool {
        !self.validators.is_empty()
    }

    fn validate(&self, input: &str, settings: &Settings) -> Result<Validity, Fault> {
        for validator in &self.validators {
            let arguments = settings.arguments_of_validator(&validator.program.name);
            let outcome = validator.run(&arguments, settings.files.clone(), input.as_bytes())?;
            if outcome.stop.is_some() || outcome.exit != Exit::Code(self.valid_status) {
                let said = text::tail(text::decode(&outcome.stdout).trim(), 3, 300);
                let complaint = format!("{}\n{said}", validator.complaint(&outcome));
                let hint = if outcome.succeeded() { " (42 means valid)" } else { "" };
                return Ok(Err(complaint.trim_end().to_owned() + hint));
            }
        }
        Ok(Ok(()))
    }

    fn solve(&self, input: &str, settings: &Settings) -> Result<String, Error> {
        let solver =
            self.solvers.iter().find(|solver| solver.runnable().is_ok()).or(self.solvers.first());
        let solver = solver.ok_or(Error::Exam(
            "no answer: add a .ans file, or a solution in submissions/accepted".into(),
        ))?;
        let run = solver.run(&settings.arguments, settings.files.clone(), input.as_bytes())?;
        let output = printed(solver, run)?;
        Ok(match solver.package.calls {
            Some(_) => Calls::value_in(&output),
            None => clean_answer(&output, &settings.rule),
        })
    }

    fn smaller<'s>(&'s self, input: &str) -> Box<dyn Iterator<Item = String> + 's> {
        let small_inputs = self.small_inputs.get_or_init(|| {
            let mut inputs: Vec<_> =
                (0..SMALL_INPUTS).flat_map(|seed| self.generate(seed, 1 + seed / 5)).collect();
            inputs.sort_by_key(String::len);
            inputs
        });
        let length = input.len();
        let generated = small_inputs.iter().filter(move |small| small.len() < length).cloned();
        // Without a validator, nothing says that a cut input is still legal.
        Box::new(
            generated.chain(self.can_validate().then(|| cuts::of(input)).into_iter().flatten()),
        )
    }
}
