//! The reference of a problem that brings its own solution, generator and validators.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::cuts;
use super::reference::{Generated, Reference, Validity};
use super::solution::Solution;
use crate::case::{Expected, Input, Settings, clean_text};
use crate::model::{Fault, Group, text};
use crate::package::{Error, Tool};
use crate::question::{Context, SharedQuestion};
use crate::sandbox::Exit;

/// Each generated group, and the sizes that the generator is given for its cases.
const GROUPS: &[(&str, [u64; 5])] = &[
    ("small", [1, 2, 3, 5, 8]),
    ("medium", [12, 20, 30, 40, 50]),
    ("large", [60, 80, 99, 100, 100]),
];

/// How many small inputs are generated for counterexamples to start from.
const SMALL_INPUTS: u64 = 40;

pub struct Programs<'a> {
    solution: Option<Solution<'a>>,
    generator: Option<Tool<'a>>,
    validators: Vec<Tool<'a>>,
    valid_status: i32,
    small_inputs: OnceLock<Vec<String>>,
}

impl<'a> Programs<'a> {
    pub fn of(question: &SharedQuestion<'a>) -> Self {
        let Context { entry, package, machine } = question.context();
        let tool = |program| Tool::new(program, package, machine);
        let is_runnable = |tool: &Tool| tool.program.can_run(machine.languages);
        Self {
            solution: Solution::of(question),
            generator: package.generator.as_ref().map(tool),
            validators: package.validators.iter().map(tool).filter(is_runnable).collect(),
            valid_status: if entry.testlib { 0 } else { 42 },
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
        match run.succeeded() {
            true => Ok(clean_text(&run.stdout)),
            false => Err(Error::Exam(generator.complaint(&run))),
        }
    }
}

impl<'a> Reference<'a> for Programs<'a> {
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

    fn validate(&self, input: &Input, settings: &Settings) -> Result<Validity, Fault> {
        for validator in &self.validators {
            let arguments =
                [settings.arguments_of_validator(&validator.program.name), input.args.clone()]
                    .concat();
            let outcome = validator.run(
                &arguments,
                input.placed_files().collect(),
                input.main_part().bytes(),
            )?;
            if outcome.stop.is_some() || outcome.exit != Exit::Code(self.valid_status) {
                let said = text::tail(text::decode(&outcome.stdout).trim(), 3, 300);
                let complaint = format!("{}\n{said}", validator.complaint(&outcome));
                let hint = if outcome.succeeded() { " (42 means valid)" } else { "" };
                return Ok(Err(complaint.trim_end().to_owned() + hint));
            }
        }
        Ok(Ok(()))
    }

    fn solve(&self, input: &Input, settings: &Settings) -> Result<Expected, Error> {
        let advice =
            "nothing to check: state its answer, or put a solution in submissions/accepted";
        self.solution.as_ref().ok_or(Error::Exam(advice.into()))?.expected(input, settings, 0)
    }

    fn solution(&self) -> Option<&Solution<'a>> {
        self.solution.as_ref()
    }

    fn smaller<'s>(&'s self, input: &Input) -> Box<dyn Iterator<Item = Input> + 's> {
        let small_inputs = self.small_inputs.get_or_init(|| {
            let mut inputs: Vec<_> =
                (0..SMALL_INPUTS).flat_map(|seed| self.generate(seed, 1 + seed / 5)).collect();
            inputs.sort_by_key(String::len);
            inputs
        });
        let (length, whole) = (input.text().len(), input.clone());
        let generated = small_inputs.iter().filter(move |small| small.len() < length);
        let generated = generated.map(move |small| whole.with_text(small));
        // Without a validator, nothing says that a cut input is still legal.
        Box::new(
            generated.chain(self.can_validate().then(|| cuts::of(input)).into_iter().flatten()),
        )
    }
}
