use std::collections::BTreeSet;

use crate::cli::{Exit, Global, console, skeleton};
use crate::config::Policy;
use crate::exam::{Exam, Judging, Loaded};
use crate::grade::audit::{audit, check_languages};
use crate::model::{self, Fault};
use crate::program::Machine;
use crate::report::terminal;

/// Check the machine and the exam, before anyone is graded
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge check\n  judge check packages/hello.zip")]
pub struct Check {
    /// A problem's id or folder [default: the machine, and every problem of the exam]
    problem: Option<String>,
    /// Make the hidden cases from this seed, not the exam's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
    /// Also make small edits to the accepted solutions, and list those that no case catches
    #[arg(long)]
    mutants: bool,
    /// Add the inputs that would catch those edits to the problem's fixtures
    #[arg(long, requires = "mutants")]
    keep: bool,
}

impl Check {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let judging = Judging { seed: self.seed, no_cache: self.no_cache, ..Judging::default() };
        let exam = global.exam_or_default()?.with(judging);
        let problems = match &self.problem {
            Some(name) => vec![exam.problem(name)?],
            None => exam.problems()?,
        };
        let machine = exam.machine(&problems, &[])?;
        let sandbox = exam.start_sandbox(&machine)?;
        let mut checks = Vec::new();
        if self.problem.is_none() {
            checks = check_languages(&machine);
            console::report(&terminal::machine(&sandbox, &checks, |name| {
                exam.config.policy.credit(name)
            }));
        }

        // An example must earn its verdict unaided, and needs no feedback.
        let mut policy = exam.config.policy.strictly();
        policy.counterexamples = false;
        let mut packages = exam.missing_packages(&problems, &machine);
        for problem in problems.chunks(1) {
            skeleton::left_over(&problem[0].1).iter().for_each(console::warn);
            match check_problem(&exam, problem, &policy, &machine) {
                Ok(more) => checks.extend(more),
                // The other problems may need more, and one command should install it all.
                Err(fault) if fault.package().is_some() => {
                    console::say(format!("\nFAIL  {}: {fault}", problem[0].0.id));
                    packages.extend(fault.package().map(str::to_owned));
                    continue;
                }
                Err(fault) => return Err(fault.into()),
            }
            if self.mutants {
                checks.extend(self.check_mutants(&exam, problem, &policy, &machine)?);
            }
        }
        machine.store.check()?;
        if !packages.is_empty() {
            console::report(&terminal::installation(&packages));
            checks.push(model::Check::new("tools", Some(false), ""));
        }
        let with = |passed| checks.iter().filter(|check| check.passed == passed).count();
        let (failed, skipped) = (with(Some(false)), with(None));
        let (next, exit) = match failed {
            0 => ("Nothing stands in the way of grading", Exit::Done),
            _ => ("Mend what failed, then check again", Exit::FoundFailure),
        };
        console::say(format!("\nChecks: {failed} failed, {skipped} skipped. {next}."));
        Ok(exit)
    }

    /// It fails where an input shows an edit wrong that the cases accept.
    fn check_mutants(
        &self,
        exam: &Exam,
        problem: &[Loaded],
        policy: &Policy,
        machine: &Machine,
    ) -> anyhow::Result<Option<model::Check>> {
        let fixtures = self.keep.then(|| exam.fixtures(&problem[0].0)).transpose()?;
        // A flaw in the problem has just been reported.
        let Ok(exam_problems) = exam.exam_problems(problem, policy, machine) else {
            return Ok(None);
        };
        let mutants = exam_problems[0].prepared.as_ref().map_err(Fault::clone)?.mutants()?;
        console::report(&terminal::mutants(&mutants));
        let survivors = mutants.iter().flat_map(|own| &own.survivors);
        let inputs: BTreeSet<_> = survivors.filter_map(|own| own.caught_by.as_ref()).collect();
        match fixtures {
            Some(fixtures) => {
                for input in &inputs {
                    console::say(format!("Kept as {}", fixtures.keep("mutant", input)?.display()));
                }
            }
            None if inputs.is_empty() => {}
            None => console::say("Add --keep to make these inputs fixtures."),
        }
        let passed = (!mutants.is_empty()).then_some(inputs.is_empty());
        Ok(Some(model::Check::new("mutants", passed, "")))
    }
}

fn check_problem(
    exam: &Exam,
    problem: &[Loaded],
    policy: &Policy,
    machine: &Machine,
) -> Result<Vec<model::Check>, Fault> {
    match exam.exam_problems(problem, policy, machine) {
        Ok(exam_problems) => {
            let prepared = exam_problems[0].prepared.as_ref().map_err(Fault::clone)?;
            let audit = audit(prepared)?;
            console::report(&terminal::audit(&audit));

            Ok(audit.inputs.into_iter().chain(audit.examples).collect())
        }
        // A flaw that would stop a grading is just what this command is for.
        Err(flaw) => {
            console::say(format!("\nFAIL  {flaw:#}"));
            Ok(vec![model::Check::new(&problem[0].0.id, Some(false), "")])
        }
    }
}
