//! A problem with all that judging a program needs: its cases, its limits and the exam's policy.

use super::answer::AnswerJudge;
use super::answer_keys::{AnswerKeys, Learnt};
use super::fit::Terms;
use crate::case::{Case, Content, Printed, Suite};
use crate::compare::Wording;
use crate::config::Policy;
use crate::language::{Language, Languages};
use crate::model::{Allowance, Failure, Fault, Limits, Size};
use crate::package::{Error, TimeLimit};
use crate::problem::Problem;
use crate::program::{Builder, Machine, Runner};
use crate::question::Judgement;

pub struct PreparedProblem<'a> {
    pub problem: Problem<'a>,
    pub suite: Suite,
    pub limits: Limits,
    pub(super) terms: Terms,
    /// A package's own time limit holds for every language alike.
    pub(super) scales_time: bool,
    pub(super) policy: &'a Policy,
    pub(super) languages: &'a Languages,
    pub(super) builder: Builder<'a>,
    pub(super) runner: &'a dyn Runner,
    learnt: Learnt,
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
            terms: Terms::of(&suite, problem.reference.rules()),
            problem,
            suite,
            limits,
            scales_time: false,
            policy,
            languages: machine.languages,
            builder: Builder::new(machine),
            runner: machine,
            learnt: Learnt::default(),
        };
        prepared.refuse_impossible_cases()?;
        prepared.refuse_idle_cases()?;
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

    /// How the problem is compared and why, in one line.
    pub fn comparison(&self) -> String {
        self.keys().describe()
    }

    /// Keeps only the samples and the case of this name. Outputs are still read by all the answers.
    pub fn narrow_to(&mut self, name: &str) {
        self.keys().printed();
        self.keys().written();
        self.keys().tidying();
        self.suite.cases.retain(|case| case.is_sample() || *case.name == *name);
    }

    /// Judges a program that prints `output` and does nothing else.
    pub fn judge_output(&self, case: &Case, output: &str) -> Result<Judgement, Fault> {
        let (expected, wording) = (&case.expected, Wording::default());
        let judge = self.answer_judge(&wording);
        let wants_more = expected.must_fail()
            || expected.written().next().is_some()
            || expected.stderr.as_ref().is_some_and(|errors| !errors.is_blank());
        let is_right = match (&expected.returned, &expected.stdout) {
            _ if wants_more => false,
            (Some(returned), _) if output.is_empty() => {
                self.problem.question.is_nothing(returned) && expected.output().trim().is_empty()
            }
            (Some(_), _) => expected.answer().is_some_and(|it| it.text().trim() == output.trim()),
            (_, Some(Printed::Whole(Content::Text(_)))) => {
                return judge.judge(case, output, || Ok(None));
            }
            (_, Some(Printed::Holding(texts))) => return Ok(judge.judge_held(case, texts, output)),
            (_, stdout) => stdout.is_none(),
        };
        Ok(if is_right { Ok(1.0) } else { Err(Failure::default()) }.into())
    }

    pub(super) fn answer_judge<'j>(&'j self, wording: &'j Wording) -> AnswerJudge<'j, 'a> {
        let format_credit = self.policy.format_credit(self.problem.id());
        AnswerJudge { problem: &self.problem, keys: self.keys(), wording, format_credit }
    }

    fn keys(&self) -> AnswerKeys<'_, 'a> {
        AnswerKeys { problem: &self.problem, cases: &self.suite.cases, learnt: &self.learnt }
    }

    pub(super) fn limits_for(&self, language: &Language) -> Limits {
        let factor = language.time_factor.filter(|_| self.scales_time);
        factor
            .map_or(self.limits, |factor| self.limits.with_time(self.limits.cpu.mul_f64(factor.0)))
    }

    pub(super) fn permits(&self, allowance: Allowance) -> bool {
        self.policy.credit(allowance).is_some()
    }

    pub(super) fn may_forgive_status(&self) -> bool {
        self.permits(Allowance::ExitStatus) && !self.terms.tests_the_status
    }

    /// An exam that an empty program passes, but for its prompts, tests nothing. A kit's samples need not.
    fn refuse_idle_cases(&self) -> Result<(), Error> {
        if self.problem.entry.is_in_kit || !self.problem.question.has_answers() {
            return Ok(());
        }
        for case in self.suite.cases.iter().filter(|case| !case.is_sample()) {
            // `judge check` tells of a checker that fails on no output.
            let has_words =
                self.problem.checker.is_none() && !case.expected.results().trim().is_empty();
            let prompts = if self.problem.checker.is_none() { case.expected.output() } else { "" };
            if has_words
                || !self.judge_output(case, prompts).is_ok_and(|it| it.verdict().is_right())
            {
                return Ok(());
            }
        }
        Err(Error::Exam(format!(
            "{}: an empty program passes every hidden case, so they test nothing. See that the \
             solution prints, returns or writes its answer. If students write a function, give \
             each case a `call`",
            self.problem.id()
        )))
    }

    /// A case whose answer passes the output limit would fail every program.
    fn refuse_impossible_cases(&self) -> Result<(), Error> {
        let size = |case: &Case| Size(case.expected.output_size() as u64);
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
