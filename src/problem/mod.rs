//! What a problem is: its cases, their answers, and the check of an output.
//!
//! Every problem is a folder in the ICPC layout (`package/`). Its *reference*, which can make, validate,
//! solve and simplify inputs, is either built in (`cards/`) or the folder's own programs (`tools/`).

mod calls;
mod cards;
mod case;
mod export;
mod outline;
pub mod package;
mod public;
mod reference;
mod renaming;
mod rules;
mod secrecy;
mod selection;
mod shrink;
mod suite;
mod tools;
pub mod unit_tests;

pub use calls::Calls;
use cards::CardReference;
pub use case::{Case, Settings};
use package::Package;
pub use reference::Reference;
use renaming::Renamed;
pub use rules::Rules;
pub use shrink::shrink;
pub use suite::Suite;
pub use tools::Checker;
use unit_tests::UnitTests;

use crate::compare::{Question, Rule};
use crate::config::{Comparison, Config, ProblemEntry};
use crate::language::Language;
use crate::model::{Fault, File};
use crate::program::{Machine, ProgramFiles};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something that the instructor must mend.
    #[error("{0}")]
    Exam(String),
    #[error(transparent)]
    Fault(#[from] Fault),
}

pub struct Problem<'a> {
    pub entry: &'a ProblemEntry,
    pub package: &'a Package,
    pub reference: Box<dyn Reference + 'a>,
    /// The problem's own judge of outputs, which takes the place of any [`Rule`].
    pub checker: Option<Checker<'a>>,
    /// They take the place of inputs and answers.
    pub unit_tests: Option<UnitTests<'a>>,
    pub rules: Rules,
    /// The card problems' rule. Other problems' cases each have their own.
    words: Option<Rule>,
}

/// Whether the judge itself holds a problem with this id.
pub fn is_built_in(id: &str) -> bool {
    cards::find(id).is_some()
}

impl<'a> Problem<'a> {
    pub fn new(
        entry: &'a ProblemEntry,
        package: &'a Package,
        config: &Config,
        machine: &'a Machine<'a>,
    ) -> Self {
        let checker = Checker::of(package, entry.testlib, machine);
        let reference: Box<dyn Reference> = match package.card {
            Some(card) => Box::new(CardReference(card)),
            None => Box::new(tools::Programs::of(package, entry.testlib, machine)),
        };
        let rules = reference.rules();
        let is_by_words = entry.compare.is_none_or(|way| way == Comparison::Words);
        let words = (package.is_built_in() && is_by_words).then_some(Rule::Words {
            exact: config.policy.exact_output && entry.compare.is_none(),
            space_after_colon_optional: rules.space_after_colon_optional,
        });
        let unit_tests = UnitTests::of(package, machine);
        Self { entry, package, reference, checker, unit_tests, rules, words }
    }

    pub fn id(&self) -> &'a str {
        &self.entry.id
    }

    pub fn question<'q>(&'q self, case: &'q Case) -> Question<'q> {
        let rule = self.words.as_ref().unwrap_or(&case.settings.rule);
        Question { input: &case.input, answer: &case.answer, rule }
    }

    /// Whether students must not see `input`, because of what it tells of the hidden `cases`.
    pub fn is_secret(&self, input: &str, cases: &[Case]) -> bool {
        /// A longer input was not shrunk all the way.
        const LONGEST_SMALLEST: usize = 200;
        let inputs = |is_sample| -> Vec<_> {
            cases
                .iter()
                .filter(|case| case.is_sample() == is_sample)
                .map(|case| &*case.input)
                .collect()
        };
        let is_public =
            self.reference.smallest_inputs_are_public() && input.len() <= LONGEST_SMALLEST;
        !is_public && secrecy::gives_away(input, &inputs(true), &inputs(false))
    }

    /// The program that an interactive problem's programs talk to.
    pub fn interactor(&self) -> Option<&Checker<'a>> {
        self.checker.as_ref().filter(|_| self.package.is_interactive)
    }

    /// Whether wording around a right answer is a wrong format. A published package is judged by
    /// its own rules alone, unless the exam gives it a credit for a wrong format.
    pub fn forgives_wording(&self) -> bool {
        let Package { has_manifest, calls, .. } = self.package;
        let is_the_exams = self.package.is_built_in() || !has_manifest;
        self.checker.is_none()
            && calls.is_none()
            && (is_the_exams || self.entry.wrong_format_credit.is_some())
    }

    /// Why no program in this language can be judged, if none can.
    pub fn refusal(&self, language: &Language) -> Option<String> {
        self.package.calls.as_ref().and_then(|_| Calls::refusal(language))
    }

    /// Whether a program holds what the cases call by name. A whole program holds no such thing.
    pub fn is_defined_by(&self, source: &ProgramFiles) -> bool {
        let calls = self.package.calls.as_ref();
        calls.is_some_and(|calls| calls.are_defined_in(source.entry(), source.language))
            || !self.tested_in(&source.files[..1]).is_empty()
    }

    /// The programs among `files` that the unit tests are about. They need no `main`.
    pub fn tested_in(&self, files: &[File]) -> Vec<ProgramFiles<'a>> {
        self.unit_tests.iter().flat_map(|tests| tests.programs_in(files)).collect()
    }

    /// Copies of a program that lacks a name which the cases use, with one of its own in that place.
    pub fn renamed(&self, source: &ProgramFiles<'a>) -> impl Iterator<Item = Renamed<'a>> {
        let possible = match (&self.unit_tests, &self.package.calls) {
            (Some(tests), _) => tests.possible_renames(source),
            (_, Some(calls)) => {
                calls.possible_renames(source, &self.package.included(source.language))
            }
            (None, None) => Vec::new(),
        };
        renaming::copies(source, possible).map(|mut copy| {
            // Under its new name, another of its files may be the one that the tests are about.
            let files: Vec<_> = copy.source.all_files().cloned().collect();
            if let Some(found) = self.tested_in(&files).into_iter().next() {
                copy.source = found;
            }
            copy
        })
    }

    /// Whether running a program in another way could help it: not where the problem itself starts
    /// it or talks to it.
    pub fn can_be_fitted(&self) -> bool {
        self.interactor().is_none() && self.package.calls.is_none()
    }
}
