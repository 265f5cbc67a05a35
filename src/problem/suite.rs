//! An exam's cases for one problem: its fixtures and generated inputs, each with what it expects.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Problem, selection};
use crate::case::{Case, ExitStatus, Expected, Input, Settings, Suite};
use crate::compare::Rule;
use crate::model::{Fault, Group, SAMPLE_GROUP};
use crate::package::{Error, Fixture};

impl Problem<'_> {
    pub fn suite(&self, seed: u64) -> Result<Suite, Error> {
        let in_problem = |error: Error| error.about(self.id());
        if self.entry.run.is_some() && !self.question.takes_commands() {
            let message = "`build` and `run` do not work with calls, unit tests, SQL or an \
                           interactor. Remove them from judge.toml, or judge the whole program \
                           by cases with `args` or `stdin`";
            return Err(in_problem(Error::Exam(message.into())));
        }
        let counts = |case: &Case| !selection::is_dropped(self.entry, &[&case.name, &case.group]);
        let Suite { mut groups, mut cases } =
            match self.question.suite(seed, &counts).map_err(in_problem)? {
                Some(suite) => suite,
                None => self.stated_and_generated(seed)?,
            };
        selection::apply(self.entry, self.package, &mut groups, &mut cases)
            .map_err(|message| in_problem(Error::Exam(message)))?;
        if groups.iter().all(|group| group.weight == 0.0) {
            let message = "no case earns points: add a case that is no sample to cases.toml, or \
                           data/secret/NAME.in, a generator, or unit tests in tests/ for one of \
                           the frameworks in the manual";
            return Err(in_problem(Error::Exam(message.into())));
        }
        Ok(Suite { groups, cases })
    }

    fn stated_and_generated(&self, seed: u64) -> Result<Suite, Error> {
        // A fixture may be dropped because it is broken, so it is not even solved.
        let is_kept = |Fixture { place, case }: &&Fixture| {
            !selection::is_dropped(self.entry, &[&case.name, place, &case.group])
        };
        let fixtures = self.package.fixtures.par_iter().filter(is_kept).map(|fixture| {
            self.fixture(&fixture.case)
                .map_err(|error| error.about(&self.package.place_of(&fixture.place)))
        });
        let generator = self.package.generator.as_ref();
        let maker = generator.map_or(self.id().into(), |it| self.package.place_of(&it.name));
        let generated = self.reference.cases(seed).map_err(|error| error.about(self.id()))?;
        let generated = generated.into_par_iter().map(|made| match self.case_of(&made.input) {
            Ok(case) => Ok(case.named(&made.name, &made.group)),
            Err(error) => Err(error.about(&format!("{maker}: generated case {}", made.name))),
        });
        // Collected twice, so that the error reported is always the first.
        let cases: Vec<_> = fixtures.chain(generated).collect();
        let mut cases = cases.into_iter().collect::<Result<Vec<_>, _>>()?;
        if self.question.has_answers() {
            self.refuse_unsteady_answers(&cases).map_err(|error| error.about(self.id()))?;
            self.drop_idle_status(&mut cases)?;
            let prompting = self.learn_prompts(&mut cases);
            self.prompting.get_or_init(|| prompting);
            self.set_message_aside(&mut cases);
        }

        let mut groups = self.package.groups.clone();
        let after_samples = groups.iter().take_while(|group| group.name == SAMPLE_GROUP).count();
        // Generated cases earn nothing where the package shares out its points itself.
        let weight = if self.package.is_scored { 0.0 } else { 1.0 };
        let mut made = self.reference.groups();
        made.retain(|new| groups.iter().all(|group| group.name != new.name));
        let made = made.into_iter().map(|group| Group { weight, ..group });
        groups.splice(after_samples..after_samples, made);
        cases.sort_by_cached_key(|case| groups.iter().position(|group| *group.name == *case.group));
        Ok(Suite { groups, cases })
    }

    /// A solution that fails on every case says nothing by its status: it may be broken, or end as
    /// `void main` does.
    fn drop_idle_status(&self, cases: &mut [Case]) -> Result<(), Error> {
        let stated = || self.package.fixtures.iter().map(|fixture| &fixture.case.expected);
        let always_fails =
            cases.iter().all(|case| case.expected.status == Some(ExitStatus::Failure));
        if cases.is_empty() || !always_fails || stated().any(|it| it.status.is_some()) {
            return Ok(());
        }
        if stated().filter(|it| it.stdout.is_some()).count() < cases.len() {
            let message = "the solution ends with a failing status on every case. Mend it or, if \
                           that is meant, state `status` in cases.toml";
            return Err(Error::Exam(message.into()).about(self.id()));
        }
        cases.iter_mut().for_each(|case| case.expected.status = None);
        Ok(())
    }

    /// A nameless case from what a generator prints or an `.in` file holds, validated and solved.
    pub fn case_of(&self, text: &str) -> Result<Case, Error> {
        let Case { input, settings, .. } = self.generated(text)?;
        self.case(input, &settings)
    }

    /// The same, neither validated nor solved.
    pub fn generated(&self, text: &str) -> Result<Case, Error> {
        let usual = &self.package.usual_case;
        self.question
            .adopt(Case::new(usual.input.with_text(text), &usual.settings))
            .map_err(Error::Exam)
    }

    /// A nameless case, validated and solved.
    pub fn case(&self, input: Input, settings: &Arc<Settings>) -> Result<Case, Error> {
        self.reference
            .validate(&input, settings)?
            .map_err(|why| Error::Exam(format!("not a valid input: {why}")))?;
        let case = Case::new(input, settings);
        if !self.question.has_answers() {
            return Ok(case);
        }
        Ok(self.with_prompts_known(Case {
            expected: self.reference.solve(&case.input, settings)?,
            ..case
        }))
    }

    /// A nameless case, unless the input is invalid or has no answer.
    pub fn try_case(&self, input: &Input, settings: &Arc<Settings>) -> Result<Option<Case>, Fault> {
        match self.case(input.clone(), settings) {
            Ok(case) => Ok(Some(case)),
            Err(Error::Exam(_)) => Ok(None),
            Err(Error::Fault(fault)) => Err(fault),
        }
    }

    fn fixture(&self, stated: &Case) -> Result<Case, Error> {
        let mut case = self.question.adopt(stated.clone()).map_err(Error::Exam)?;
        if !self.question.has_answers() {
            return Ok(case);
        }
        // Students' programs read lines, so a fixture is laid out as the statement shows.
        if let Some(text) = self.reference.laid_out(case.input.text())? {
            if text != case.input.text() {
                case.input = case.input.with_text(&text);
            }
            let solved = self.reference.solve(&case.input, &case.settings)?;
            agrees(&solved, &case.expected)?;
            return Ok(Case { expected: solved, ..case });
        }
        let Expected { stderr, status, files, .. } = &case.expected;
        let has_answer = case.expected.has_answer();
        let checks_something =
            has_answer || stderr.is_some() || status.is_some() || files.is_some();
        let has_solution = self.reference.solution().is_some();
        // A published package has its own rules, in which only the output counts.
        if has_answer && self.package.has_manifest || checks_something && !has_solution {
            return Ok(case);
        }
        match self.reference.solve(&case.input, &case.settings) {
            Ok(solved) => Ok(Case { expected: case.expected.or(solved), ..case }),
            // `judge check` tells of it. The class need not wait for a solution that it has no use for.
            Err(error) if has_answer && !matches!(error, Error::Fault(Fault::Machine(_))) => {
                Ok(case)
            }
            Err(error) => Err(error),
        }
    }
}

/// A wrong answer file would fail every right program.
fn agrees(solved: &Expected, stated: &Expected) -> Result<(), Error> {
    let rule = Rule::Words { exact: false, space_after_colon_optional: true };
    match stated.answer().and_then(|answer| rule.difference(solved.output(), answer.text())) {
        Some(failure) => Err(Error::Exam(format!(
            "its .ans differs from the reference answer ({}). Correct the .ans file, or delete it",
            failure.summary
        ))),
        None => Ok(()),
    }
}
