//! One program on one problem: build it, fit it to the samples, run the cases, shrink a failure.

mod counterexample;
mod entrant;
mod examples;
mod fit;
mod schedule;
mod shrink;
mod stress;
mod verdict;

use entrant::Entrant;
pub use stress::{Budget, Stressed};

use crate::compare::Prompts;
use crate::config::Policy;
use crate::model::{
    Failure, Fault, Limits, ProblemResult, ProgramRecord, Size, Status, Verdict, text,
};
use crate::problem::package::TimeLimit;
use crate::problem::{Case, Error, Problem, Suite};
use crate::program::{CompileError, Recipe, Source, Workshop};

pub struct Examiner<'a> {
    pub problem: Problem<'a>,
    pub suite: Suite,
    pub limits: Limits,
    /// A package's own time limit holds for every language alike.
    scales_time: bool,
    policy: &'a Policy,
    pub workshop: &'a Workshop<'a>,
}

impl<'a> Examiner<'a> {
    /// `limits` are the exam's. A package's own outrank them, and its entry in the exam outranks both.
    pub fn new(
        problem: Problem<'a>,
        seed: u64,
        limits: Limits,
        policy: &'a Policy,
        workshop: &'a Workshop<'a>,
    ) -> Result<Self, Error> {
        let (entry, stated) = (problem.entry, problem.package.limits);
        let memory =
            entry.memory.map(|mib| Size::mib(mib.0)).or(stated.memory).unwrap_or(limits.memory);
        let limits = Limits { memory, output: stated.output.unwrap_or(limits.output), ..limits };
        let suite = problem.suite(seed)?;
        let mut examiner = Self { problem, suite, limits, scales_time: false, policy, workshop };
        let own_time = match (entry.time, stated.time) {
            (Some(_), _) | (_, TimeLimit::Exams) => None,
            (_, TimeLimit::Stated(time)) => Some(time),
            (_, TimeLimit::Derived { factor, step }) => examiner.derive_time_limit(factor, step)?,
        };
        examiner.scales_time = own_time.is_none();
        examiner.limits =
            limits.with_time(own_time.or(entry.time.map(|time| time.0)).unwrap_or(limits.cpu));
        Ok(examiner)
    }

    /// Everything about a program but its score.
    pub fn evaluate(&self, source: &Source<'a>) -> ProblemResult {
        self.try_to_evaluate(source)
            .unwrap_or_else(|fault| self.ungraded(source, Status::JudgeFault, fault.0))
    }

    pub fn passes_samples(&self, source: &Source<'a>) -> Result<bool, Fault> {
        Ok(self.enter(source)?.is_ok_and(|entrant| entrant.passes_samples()))
    }

    /// Judges an output, by the problem's checker or else its rule.
    pub fn check(
        &self,
        case: &Case,
        output: &str,
        prompts: &Prompts,
    ) -> Result<Result<f64, (Verdict, Failure)>, Fault> {
        Ok(match &self.problem.checker {
            Some(checker) => {
                checker.check(case, output.as_bytes())?.map_err(|why| (Verdict::WrongAnswer, why))
            }
            None => self.problem.rule(case).judge(&case.answer, output, prompts).map(|()| 1.0),
        })
    }

    fn try_to_evaluate(&self, source: &Source<'a>) -> Result<ProblemResult, Fault> {
        let mut entrant = match self.enter(source)? {
            Ok(entrant) => entrant,
            Err(error) => return Ok(self.ungraded(source, Status::CompileError, error.log)),
        };
        let mut cases = schedule::run_cases(&entrant)?;
        if let Some(forgiven) = fit::to_late_status(&entrant, &cases)? {
            cases = schedule::run_cases(&forgiven)?;
            entrant = forgiven;
        }
        let status =
            if cases.iter().all(|case| case.passed) { Status::Accepted } else { Status::Failed };
        Ok(ProblemResult {
            language: Some(entrant.program.recipe.language.id.clone()),
            allowances: entrant.allowances(),
            program: Some(entrant.record()),
            missing_library: entrant.missing_library(),
            // Feedback is a courtesy: trouble in finding it must not cost a grade.
            counterexample: self
                .policy
                .counterexamples
                .then(|| entrant.counterexample(&cases).ok()?)
                .flatten(),
            cases,
            ..ProblemResult::new(self.problem.id(), status)
        })
    }

    fn enter(&self, source: &Source<'a>) -> Result<Result<Entrant<'_, 'a>, CompileError>, Fault> {
        let mut recipe = Recipe::new(source);
        recipe.include(&self.problem.package.included(source.language), self.workshop.languages);
        Ok(match self.workshop.build(&recipe, &|allowance| self.permits(allowance))? {
            Ok(program) => Ok(fit::fit(self, program)?),
            Err(error) => Err(error),
        })
    }

    fn permits(&self, allowance: &str) -> bool {
        self.policy.credit(allowance).is_some()
    }

    fn ungraded(&self, source: &Source, status: Status, message: String) -> ProblemResult {
        ProblemResult {
            language: Some(source.language.id.clone()),
            message: Some(text::head(message.trim_end(), 30, 3000)),
            program: Some(ProgramRecord::default()),
            ..ProblemResult::new(self.problem.id(), status)
        }
    }
}
