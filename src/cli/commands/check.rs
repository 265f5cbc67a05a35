use crate::cli::{Exit, Global, console};
use crate::config::Policy;
use crate::exam::{Exam, Judging, Loaded};
use crate::grade::audit::{audit, check_languages};
use crate::model::text::count;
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
        for problem in problems.chunks(1) {
            checks.extend(check_problem(&exam, problem, &policy, &machine)?);
        }
        machine.store.check()?;
        let with = |passed| checks.iter().filter(|check| check.passed == passed).count();
        console::say(format!(
            "\n{} passed, {} failed, {} skipped.",
            count(with(Some(true)), "check"),
            with(Some(false)),
            with(None)
        ));
        Ok(if with(Some(false)) == 0 { Exit::Done } else { Exit::FoundFailure })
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
            prepared.problem.advice(&prepared.suite).iter().for_each(console::warn);
            Ok(audit.inputs.into_iter().chain(audit.examples).collect())
        }
        // A flaw that would stop a grading is just what this command is for.
        Err(flaw) => {
            console::say(format!("\nFAIL  {flaw:#}"));
            Ok(vec![model::Check::new(&problem[0].0.id, Some(false), "")])
        }
    }
}
