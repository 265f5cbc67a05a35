//! What a source defines at its top level, and which of its statements only try the program out.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::language::Language;
use crate::syntax::{Defined, Name, Purpose, Source, Statement};

pub struct Outline<'s>(Source<'s>);

impl<'s> Outline<'s> {
    pub fn of(source: &'s str, language: &Language) -> Self {
        Self(language.read(source))
    }

    /// Also inside a condition, or as a variable that may hold a function.
    pub fn defines(&self, name: &str) -> bool {
        let is_imported =
            |set: &Name| self.0.imports.iter().any(|it| it.span.line == set.span.line);
        let mut set = self.0.names.iter().filter(|it| it.is_set && it.parent.is_none());
        self.0.definitions.iter().any(|definition| definition.name == name)
            || set.any(|set| set.text == name && !is_imported(set))
            // As with `exports.f = g`, or a definition that is too broken to read.
            || ["def ", "function "].iter().any(|word| self.0.errors.iter().any(|error| {
                self.0.text[error.bytes.clone()].contains(&format!("{word}{name}"))
            }))
            || self.0.names.iter().any(|it| it.text == name && it.receiver.is_some_and(|it| it.ends_with("exports")))
    }

    /// The names of its functions, static methods and classes, but for a compiled program's `main`.
    pub fn functions(&self) -> impl Iterator<Item = &'s str> {
        let outermost = (self.0.definitions.iter()).filter(|it| {
            (it.parent.is_none() || it.is_marked("static"))
                && !(it.name == "main" && it.returns.is_some())
        });
        outermost.filter(|it| it.what != Defined::Namespace).map(|definition| definition.name)
    }

    /// The top-level statements that call one of the `tested` functions, directly or not.
    pub fn trials(&self, tested: &[&'s str]) -> Vec<Range<usize>> {
        let source = &self.0;
        let mut users: HashMap<&str, Vec<&str>> = HashMap::new();
        for function in source.definitions.iter().filter(|it| it.parent.is_none()) {
            for name in source.names_in(&function.span).iter().filter(|name| !name.is_set) {
                users.entry(name.text).or_default().push(function.name);
            }
        }
        let trying = reaching(&users, tested.to_vec());
        let is_trial = |statement: &&Statement| {
            let is_call = |name: &Name| name.arguments.is_some() && name.parent.is_none();
            let mut names = source.names_in(&statement.span).iter();
            // A guard on `__name__` already keeps its block from running.
            statement.purpose == Purpose::Other
                && !source.text[statement.span.bytes.clone()].starts_with("if __name__")
                && names.any(|name| is_call(name) && trying.contains(name.text))
        };
        source.top_level().filter(is_trial).map(|it| it.span.bytes.clone()).collect()
    }
}

/// The `waiting` names, and the functions that come to use one of them.
fn reaching<'s>(
    users: &HashMap<&str, Vec<&'s str>>,
    mut waiting: Vec<&'s str>,
) -> HashSet<&'s str> {
    let mut reached = HashSet::new();
    while let Some(name) = waiting.pop() {
        if reached.insert(name) {
            waiting.extend(users.get(name).into_iter().flatten());
        }
    }
    reached
}
