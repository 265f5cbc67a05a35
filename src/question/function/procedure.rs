//! A *procedure* is a function that never returns a value, which no single call shows. Its answer is
//! what it prints, or does to its arguments.

use std::collections::BTreeSet;

use super::answer::{Answer, Way};
use super::literal::{self, called_in};
use super::solution_files;
use super::value::Value;
use crate::case::{Case, Input, Returned, Suite};
use crate::question::Context;
use crate::syntax::{Defined, Definition, Source};

const PRINTING: &[&str] = &["print", "puts", "putchar", "cout", "console.log", "echo"];

pub struct Procedure {
    pub can_print: bool,
}

impl Procedure {
    /// The solution's function that `input` calls, if it is one.
    pub fn called_by(input: &Input, context: Context) -> Option<Self> {
        Self::named(called_in(input.text()).next()?, context)
    }

    fn named(name: &str, context: Context) -> Option<Self> {
        solution_files(context).find_map(|(file, language)| {
            let text = file.text();
            let source = language.read(&text);
            let function =
                source.definitions.iter().find(|it| it.name == name && it.body.is_some())?;
            let code = &text[function.span.bytes.clone()];
            let can_print = PRINTING.iter().any(|word| code.contains(word));
            never_returns(&source, function).then_some(Self { can_print })
        })
    }
}

/// The solution's procedures, and the functions for which a case states more than a plain value.
pub fn may_work_in_place(context: Context<'_>) -> BTreeSet<&str> {
    let (mut called, mut stated) = (BTreeSet::new(), BTreeSet::new());
    for Case { input, expected, .. } in context.package.fixtures.iter().map(|it| &it.case) {
        let name = called_in(input.text()).next();
        called.extend(name);
        if matches!(&expected.returned, Some(Returned::Value(it)) if !Answer::read(it).is_plain()) {
            stated.extend(name);
        }
    }
    called.retain(|name| stated.contains(name) || Procedure::named(name, context).is_some());
    called
}

/// Whether some case expects the function that `input` calls to change an argument.
pub fn works_in_place(input: &Input, suite: &Suite) -> bool {
    let name = called_in(input.text()).next();
    let expects_a_change = |case: &&Case| match &case.expected.returned {
        Some(Returned::Value(value)) => Answer::read(value).way != Way::Returned,
        _ => false,
    };
    let mut changing = suite.cases.iter().filter(expects_a_change);
    changing.any(|case| called_in(case.input.text()).next() == name)
}

/// Whether no statement of its own returns a value.
fn never_returns(source: &Source, function: &Definition) -> bool {
    let gives_value = |text: &str| {
        let goes_on = |c: char| c.is_alphanumeric() || c == '_';
        text.strip_prefix("return").filter(|rest| !rest.starts_with(goes_on)).is_some_and(|rest| {
            let value = rest.trim().trim_end_matches(';');
            !value.is_empty() && literal::read(value) != Value::Null
        })
    };
    let is_own = |at: usize| {
        let functions = source.definitions.iter().filter(|it| it.what == Defined::Function);
        let around = functions.filter(|it| it.span.bytes.contains(&at));
        around.min_by_key(|it| it.span.bytes.len()).is_some_and(|it| it.span == function.span)
    };
    let mut statements = source.statements.iter().map(|it| it.span.bytes.clone());
    !statements.any(|bytes| gives_value(&source.text[bytes.clone()]) && is_own(bytes.start))
}
