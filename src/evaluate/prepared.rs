//! A problem with all that judging a program needs: its cases, its limits and the exam's policy.

use std::sync::OnceLock;

use super::answer::AnswerJudge;
use super::judgement::Judgement;
use crate::compare::{AnswerKey, Wording};
use crate::config::Policy;
use crate::language::{Language, Languages};
use crate::model::{Allowance, Fault, Limits, Size};
use crate::problem::package::TimeLimit;
use crate::problem::{Case, Error, Problem, Suite};
use crate::program::{Builder, Machine, Runner};

pub struct PreparedProblem<'a> {
    pub problem: Problem<'a>,
    pub suite: Suite,
    pub limits: Limits,
    pub(super) seed: u64,
    /// A package's own time limit holds for every language alike.
    pub(super) scales_time: bool,
    pub(super) policy: &'a Policy,
    pub(super) languages: &'a Languages,
    pub(super) builder: Builder<'a>,
    pub(super) runner: &'a dyn Runner,
    key: OnceLock<AnswerKey>,
}

impl<'a> PreparedProblem<'a> {
    /// `limits` are the exam's. A package's own outrank them, and its entry in the exam outranks both.
    pub fn new(
        problem: Problem<'a>,
        seed: u64,
        limits: Limits,
        policy: &'a Policy,
        machine: &'a Machine<'a>,
    ) -> Result<Self, Error> {
        let (entry, stated) = (problem.entry, problem.package.limits);
        let memory =
            entry.memory.map(|mib| Size::mib(mib.0)).or(stated.memory).unwrap_or(limits.memory);
        let limits = Limits { memory, output: stated.output.unwrap_or(limits.output), ..limits };
        let suite = problem.suite(seed)?;
        let mut prepared = Self {
            problem,
            suite,
            limits,
            seed,
            scales_time: false,
            policy,
            languages: machine.languages,
            builder: Builder::new(machine),
            runner: machine,
            key: OnceLock::new(),
        };
        prepared.refuse_impossible_cases()?;
        let own_time = match (entry.time, stated.time) {
            (Some(_), _) | (_, TimeLimit::Exams) => None,
            (_, TimeLimit::Stated(time)) => Some(time),
            (_, TimeLimit::Derived { factor, step }) => prepared.derive_time_limit(factor, step)?,
        };
        prepared.scales_time = own_time.is_none();
        prepared.limits =
            limits.with_time(own_time.or(entry.time.map(|time| time.0)).unwrap_or(limits.cpu));
        Ok(prepared)
    }

    /// Keeps only the samples and the case of this name. Outputs are still read by all the answers.
    pub fn narrow_to(&mut self, name: &str) {
        self.key();
        self.suite.cases.retain(|case| case.is_sample() || *case.name == *name);
    }

    /// Judges an output that no program printed.
    pub fn judge_output(&self, case: &Case, output: &str) -> Result<Judgement, Fault> {
        self.answer_judge(&Wording::default()).judge(case, output, || Ok(None))
    }

    pub(super) fn answer_judge<'j>(&'j self, wording: &'j Wording) -> AnswerJudge<'j, 'a> {
        let format_credit = self.policy.format_credit(self.problem.id());
        AnswerJudge { problem: &self.problem, key: self.key(), wording, format_credit }
    }

    fn key(&self) -> &AnswerKey {
        let questions = self.suite.cases.iter().map(|case| self.problem.question(case));
        self.key.get_or_init(|| AnswerKey::of(questions))
    }

    pub(super) fn limits_for(&self, language: &Language) -> Limits {
        let factor = language.time_factor.filter(|_| self.scales_time);
        factor
            .map_or(self.limits, |factor| self.limits.with_time(self.limits.cpu.mul_f64(factor.0)))
    }

    pub(super) fn permits(&self, allowance: Allowance) -> bool {
        self.policy.credit(allowance).is_some()
    }

    /// A case whose answer passes the output limit would fail every program.
    fn refuse_impossible_cases(&self) -> Result<(), Error> {
        let size = |case: &Case| Size::of(case.answer.as_bytes());
        let too_long = self.suite.cases.iter().find(|case| size(case) > self.limits.output);
        match too_long.filter(|_| self.problem.checker.is_none()) {
            Some(case) => Err(Error::Exam(format!(
                "{}: no program can pass {}, as its answer is longer than the output limit of {}. \
                 Set `output` under [limits] to {} or more, or remove the case",
                self.problem.id(),
                case.name,
                self.limits.output,
                2 * size(case).in_mib() + 1,
            ))),
            None => Ok(()),
        }
    }
}
