//! An exam's cases for one problem: its fixtures and generated inputs, each with its answer.

use std::sync::Arc;

use rayon::prelude::*;

use super::package::Fixture;
use super::unit_tests::UnitTests;
use super::{Calls, Case, Error, Problem, Settings, selection};
use crate::model::{Fault, Group, SAMPLE_GROUP};

pub struct Suite {
    pub groups: Vec<Group>,
    /// Group by group, the samples first.
    pub cases: Vec<Case>,
}

impl Suite {
    pub fn samples(&self) -> &[Case] {
        &self.cases[..self.cases.iter().take_while(|case| case.is_sample()).count()]
    }
}

impl Problem<'_> {
    /// A setting that the answers call for, and that the problem lacks.
    pub fn advice(&self, suite: &Suite) -> Option<String> {
        let is_unset = self.entry.compare.is_none() && !self.package.is_built_in();
        let drawn = suite.cases.iter().find(|case| crate::compare::is_laid_out(&case.answer));
        drawn.filter(|_| is_unset && self.forgives_wording()).map(|case| {
            format!(
                "{}: the answer to {} looks like a drawing or a table, and a crooked one would get \
                 full marks. To make spacing count, set compare = \"lines\" for it in judge.toml",
                self.id(),
                case.name
            )
        })
    }

    pub fn suite(&self, seed: u64) -> Result<Suite, Error> {
        if let Some(tests) = &self.unit_tests {
            return self.suite_of(tests, seed).map_err(|error| error.about(self.id()));
        }
        // A fixture may be dropped because it is broken, so it is not even solved.
        let is_kept = |own: &&Fixture| {
            !selection::is_dropped(self.entry, &[&own.name, &own.path, &own.group])
        };
        let fixtures = self.package.fixtures.par_iter().filter(is_kept).map(|fixture| {
            self.fixture(fixture)
                .map_err(|error| error.about(&self.package.place_of(&fixture.path)))
        });
        // Collected twice, so that the error reported is always the first.
        let mut cases: Vec<_> =
            fixtures.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
        let in_problem = |error: Error| error.about(self.id());
        let generator = self.package.generator.as_ref();
        let maker = generator.map_or(self.id().into(), |own| self.package.place_of(&own.name));
        let generated =
            self.reference.cases(seed).map_err(in_problem)?.into_par_iter().map(|made| {
                let case = self.case(&made.input, &self.package.settings);
                let case = case.map_err(|error| {
                    error.about(&format!("{maker}: generated case {}", made.name))
                })?;
                Ok::<_, Error>(Case { name: made.name.into(), group: made.group.into(), ..case })
            });
        for case in generated.collect::<Vec<_>>() {
            cases.push(case?);
        }

        let mut groups = self.package.groups.clone();
        let after_samples = groups.iter().take_while(|group| group.name == SAMPLE_GROUP).count();
        // Generated cases earn nothing where the package shares out its points itself.
        let weight = if self.package.is_scored { 0.0 } else { 1.0 };
        let own = self
            .reference
            .groups()
            .into_iter()
            .filter(|own| groups.iter().all(|group| group.name != own.name));
        let own: Vec<_> = own.map(|group| Group { weight, ..group }).collect();
        groups.splice(after_samples..after_samples, own);
        cases.sort_by_cached_key(|case| groups.iter().position(|group| *group.name == *case.group));
        selection::apply(self.entry, self.package, &mut groups, &mut cases)
            .map_err(|message| in_problem(Error::Exam(message)))?;
        if groups.iter().all(|group| group.weight == 0.0) {
            let message = "no case earns points: add data/secret/NAME.in, a generator, or tests/ in \
                           pytest, unittest, JUnit, GoogleTest or Catch2";
            return Err(in_problem(Error::Exam(message.into())));
        }
        Ok(Suite { groups, cases })
    }

    fn suite_of(&self, tests: &UnitTests, seed: u64) -> Result<Suite, Error> {
        let mut cases = tests.cases(seed)?;
        let mut groups = UnitTests::groups(&cases, |case| {
            !selection::is_dropped(self.entry, &[&case.name, &case.group])
        });
        selection::apply(self.entry, self.package, &mut groups, &mut cases).map_err(Error::Exam)?;
        UnitTests::refuse_failed(&cases)?;
        if groups.iter().all(|group| group.weight == 0.0) {
            let message = "no test earns points: each is skipped, dropped or has the weight 0";
            return Err(Error::Exam(message.into()));
        }
        Ok(Suite { groups, cases })
    }

    /// A nameless case from an input that was made just now, validated and solved.
    pub fn case(&self, input: &str, settings: &Arc<Settings>) -> Result<Case, Error> {
        self.reference
            .validate(input, settings)?
            .map_err(|why| Error::Exam(format!("not a valid input: {why}")))?;
        let answer = if self.package.is_interactive {
            String::new()
        } else {
            self.reference.solve(input, settings)?
        };
        Ok(self.unnamed(input.into(), answer.into(), settings))
    }

    /// Like [`Self::case`], where an input that is invalid or has no answer is no error.
    pub fn try_case(&self, input: &str, settings: &Arc<Settings>) -> Result<Option<Case>, Fault> {
        match self.case(input, settings) {
            Ok(case) => Ok(Some(case)),
            Err(Error::Exam(_)) => Ok(None),
            Err(Error::Fault(fault)) => Err(fault),
        }
    }

    fn unnamed(&self, input: Arc<str>, answer: Arc<str>, settings: &Arc<Settings>) -> Case {
        let stops_early = self.reference.stops_early(&input);
        Case {
            name: Arc::default(),
            group: Arc::default(),
            input,
            answer,
            stops_early,
            lacks_final_newline: false,
            settings: settings.clone(),
        }
    }

    fn fixture(&self, fixture: &Fixture) -> Result<Case, Error> {
        let Fixture { input, answer, settings, .. } = fixture;
        if self.package.calls.is_some() {
            Calls::check_fixture(input, answer.as_deref())
                .map_err(|why| Error::Exam(why.into()))?;
        }
        let case = match (self.reference.laid_out(input)?, answer) {
            // Students' programs read lines, so a fixture is laid out as the statement shows.
            (Some(input), _) => {
                let solved = self.reference.solve(&input, settings)?;
                let case = self.unnamed(input.into(), solved.into(), settings);
                answer.iter().try_for_each(|answer| self.agrees(&case, answer))?;
                case
            }
            (None, Some(answer)) => self.unnamed(input.clone(), answer.clone(), settings),
            (None, None) if self.package.is_interactive => {
                self.unnamed(input.clone(), "".into(), settings)
            }
            (None, None) => {
                self.unnamed(input.clone(), self.reference.solve(input, settings)?.into(), settings)
            }
        };
        let lacks_final_newline =
            fixture.lacks_final_newline && case.input == *input && self.package.calls.is_none();
        let (name, group) = ((*fixture.name).into(), (*fixture.group).into());
        Ok(Case { name, group, lacks_final_newline, ..case })
    }

    /// A wrong answer file would fail every right program.
    fn agrees(&self, solved: &Case, answer: &str) -> Result<(), Error> {
        let rule = crate::compare::Rule::Words { exact: false, space_after_colon_optional: true };
        rule.difference(&solved.answer, answer).map_or(Ok(()), |failure| {
            let advice = "Correct the .ans file, or delete it";
            Err(Error::Exam(format!(
                "its .ans differs from the reference answer ({}). {advice}",
                failure.summary
            )))
        })
    }
}

impl Error {
    /// Puts the name of what is at fault in front of the message.
    pub fn about(self, subject: &str) -> Self {
        match self {
            Self::Exam(message) => Self::Exam(format!("{subject}: {message}")),
            Self::Fault(fault) => Self::Fault(Fault::during(subject)(fault)),
        }
    }
}
