//! Sets how a call ended against how it should have, and words the difference.

use super::answer::{Answer, Way};
use super::value::{Closeness, Dialect, Value};
use super::{compiled, errors, literal};
use crate::case::{Input, Returned};
use crate::language::Language;
use crate::model::{Detail, DiffLine, Failure, text};

/// How much of a value a message quotes.
const QUOTED: usize = 60;

pub struct Checker<'c> {
    pub language: &'c Language,
    pub dialect: Dialect,
    pub closeness: Closeness,
}

impl Checker<'_> {
    pub fn check(
        &self,
        wanted: &Returned,
        got: Option<&Returned>,
        printed: &str,
    ) -> Result<(), Failure> {
        let summary = match (wanted, got) {
            (Returned::Value(answer), Some(Returned::Value(value))) => {
                return self.compare(Answer::read(answer), Answer::read(value), printed.trim());
            }
            (Returned::Error(name), Some(Returned::Error(raised))) => {
                if errors::is_met(name, raised, self.language) {
                    return Ok(());
                }
                format!("it must raise {name}, but it raised {}", quote(errors::type_of(raised)))
            }
            (Returned::Error(name), Some(Returned::Value(value))) => {
                format!("it must raise {name}, but it returned `{}`", quote(value.trim()))
            }
            _ => "the function ended the program in place of returning".to_owned(),
        };
        Err(Failure::new(summary, ""))
    }

    fn compare(&self, expected: Answer, reply: Answer, printed: &str) -> Result<(), Failure> {
        let may_be_left = expected.way != Way::Returned || compiled::serves(self.language);
        let reply = if may_be_left && !expected.is_plain() { reply.in_place() } else { reply };
        let (answer, returned) = (expected.value, reply.in_terms_of(expected, self.language));
        let is_rough = (expected.is_float || reply.is_float) && answer.contains('.');
        let closeness = if is_rough { self.closeness.of_float() } else { self.closeness };
        let is_unchanged = match expected.way {
            // The drivers of compiled languages tell of no change beside a value.
            Way::Changed if !compiled::serves(self.language) => reply.way == Way::Returned,
            Way::Changed | Way::Left => reply.way == Way::Returned && returned == "None",
            _ => false,
        };
        if is_unchanged {
            let what = match literal::read(returned) {
                Value::Null => String::new(),
                _ => format!(", and returned `{}`", quote(returned)),
            };
            let summary = format!(
                "it must change its argument to `{}`, but it left that as it was{what}",
                quote(answer)
            );
            return Err(Failure::new(summary, ""));
        }
        if answer == returned {
            return Ok(());
        }
        let (wanted, given) = (literal::read(answer), literal::read(returned));
        let is_answer = |given: Value| match (wanted.clone(), given) {
            // An answer file may leave the quotes off a string.
            (Value::Other(bare), Value::Text(text)) => bare == text,
            (wanted, given) => wanted.accepts(given, self.dialect, closeness),
        };
        if is_answer(given.clone()) {
            return Ok(());
        }
        let last_line = printed.lines().next_back().unwrap_or_default();
        let is_nothing = given == Value::Null || returned == "undefined";
        let summary = if is_nothing && !printed.is_empty() {
            let is_right =
                is_answer(literal::read(last_line)) || is_answer(Value::Text(last_line.into()));
            let what =
                if is_right { "the answer".into() } else { format!("`{}`", quote(last_line)) };
            format!("the function printed {what} and returned nothing: use `return`")
        } else if !is_nothing && expected.way != Way::Returned && reply.way != Way::Returned {
            format!("its argument must become `{}`, but it is `{}`", quote(answer), quote(returned))
        } else if is_nothing || wanted.kind() == given.kind() {
            format!("expected `{}`, but it returned `{}`", quote(answer), quote(returned))
        } else {
            let (wanted, given) = (wanted.kind(), given.kind());
            let (answer, returned) = (quote(answer), quote(returned));
            format!("expected {wanted}, `{answer}`, but it returned {given}, `{returned}`")
        };
        let show = |value: &str| text::visible_line(&text::head(value, 1, 400)).into_owned();
        let lines = vec![DiffLine::Expected(show(answer)), DiffLine::Actual(show(returned))];
        Err(Failure { summary, detail: Detail::Diff(lines), ..Failure::default() })
    }
}

/// For a call that must leave its arguments as they are.
pub fn unchanged(reply: Answer, input: &Input) -> Result<(), Failure> {
    if !reply.is_change_of(input) {
        return Ok(());
    }
    let now = quote(reply.value);
    Err(Failure::new(format!("its argument must stay as it is, but it became `{now}`"), ""))
}

fn quote(value: &str) -> String {
    text::visible_line(&text::head(value, 1, QUOTED)).into_owned()
}
