//! A problem: its question, and the suite of cases that its package and its reference make.
//!
//! Its [`Reference`], which can make, validate, solve and simplify inputs, is either built in
//! (`cards/`) or the package's own `programs`.

mod calibration;
mod cards;
mod cuts;
mod programs;
mod public;
mod reference;
mod rules;
mod secrecy;
mod selection;
mod shrink;
mod solution;
mod suite;

use std::sync::OnceLock;

use calibration::Prompting;
use cards::CardReference;
pub use reference::Reference;
pub use rules::Rules;
pub use shrink::shrink;

use crate::case::{Case, Input};
use crate::compare::{Prompts, Rule, Target};
use crate::config::{Comparison, Config, ProblemEntry};
use crate::package::{Checker, Package};
use crate::program::{Machine, ProgramFiles};
use crate::question::renaming::{self, Renamed};
use crate::question::{self, Context, SharedQuestion};

pub struct Problem<'a> {
    pub entry: &'a ProblemEntry,
    pub package: &'a Package,
    pub question: SharedQuestion<'a>,
    pub reference: Box<dyn Reference<'a> + 'a>,
    /// The problem's own judge of outputs, which takes the place of any [`Rule`].
    pub checker: Option<Checker<'a>>,
    /// The reference's rule, which takes the place of each case's own.
    rule: Option<Rule>,
    /// Learnt with the suite.
    prompting: OnceLock<Prompting>,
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
        let question = question::of(Context { entry, package, machine });
        let reference: Box<dyn Reference<'a>> = match cards::find(&entry.id) {
            Some(card) => Box::new(CardReference(card)),
            None => Box::new(programs::Programs::of(&question)),
        };
        let rule = match entry.compare {
            None => reference.rule(config.policy.exact_output),
            Some(Comparison::Words) => reference.rule(false),
            Some(_) => None,
        };
        let checker = Checker::of(package, entry.testlib, machine);
        Self { entry, package, question, reference, checker, rule, prompting: OnceLock::new() }
    }

    pub fn id(&self) -> &'a str {
        &self.entry.id
    }

    pub fn rule<'r>(&'r self, case: &'r Case) -> &'r Rule {
        self.rule.as_ref().unwrap_or(&case.settings.rule)
    }

    /// `input` is the text of the case's.
    pub fn target<'t>(&'t self, case: &'t Case, input: &'t str) -> Target<'t> {
        Target { input, answer: case.expected.results(), rule: self.rule(case) }
    }

    pub fn prompts(&self) -> Prompts {
        self.prompting.get().map(|learnt| learnt.prompts.clone()).unwrap_or_default()
    }

    /// Whether the answers decide where letter case and spacing count, as nobody else has.
    pub fn is_calibrated(&self) -> bool {
        self.entry.compare.is_none()
            && self.rule.is_none()
            && self.checker.is_none()
            && !self.package.has_manifest
    }

    /// Whether students must not see `input`, because of what it tells of the hidden `cases`.
    pub fn is_secret(&self, input: &Input, cases: &[Case]) -> bool {
        /// A longer input was not shrunk all the way.
        const LONGEST_SMALLEST: usize = 200;
        let inputs = |is_sample| -> Vec<_> {
            let cases = cases.iter().filter(|case| case.is_sample() == is_sample);
            cases.map(|case| &case.input).collect()
        };
        let is_public =
            self.reference.smallest_inputs_are_public() && input.size() <= LONGEST_SMALLEST;
        !is_public && secrecy::tells_of(input, &inputs(true), &inputs(false))
    }

    /// Whether wording around a right answer is a wrong format. A published package is judged by
    /// its own rules alone, unless the exam gives it a credit for a wrong format.
    pub fn forgives_wording(&self) -> bool {
        self.checker.is_none()
            && (!self.package.has_manifest || self.entry.wrong_format_credit.is_some())
    }

    /// Copies of a program that lacks a name which the cases use, with its own in that place.
    pub fn renamed(&self, source: &ProgramFiles<'a>) -> impl Iterator<Item = Renamed<'a>> {
        let renamed =
            renaming::copies(source, self.question.possible_renames(source)).map(|mut copy| {
                // Under its new name, another of its files may be the one that the cases are about.
                let files: Vec<_> = copy.source.all_files().cloned().collect();
                if let Some(found) = self.question.programs_in(&files).into_iter().next() {
                    copy.source = found;
                }
                copy
            });
        self.question.joined_up(source).into_iter().chain(renamed)
    }
}
