//! What a reply means beyond its value: a function may answer by changing its argument, and a
//! language may have no better way to say a value.

use regex::regex;

use super::literal;
use super::value::Value;
use crate::case::Input;
use crate::language::Language;

/// How a reply goes on after a value that has only a `float`'s seven digits.
const FLOAT: &str = ", as a float";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Way {
    Returned,
    /// It is in an argument of a `void` function, changed or not. That may be how the language
    /// returns such a value.
    Left,
    /// The function returned nothing, and changed an argument to it.
    Changed,
    ChangedAndReturned,
}

/// How the drivers start a reply of each way.
const STARTS: [(Way, &str); 3] = [
    (Way::Left, "None, and left "),
    (Way::Changed, "None, and changed its argument to "),
    (Way::ChangedAndReturned, "its argument, changed to "),
];

#[derive(Clone, Copy)]
pub struct Answer<'v> {
    pub way: Way,
    pub value: &'v str,
    pub is_float: bool,
    /// What is in an argument, where the value may be a mere count or status.
    argument: Option<&'v str>,
}

impl<'v> Answer<'v> {
    pub fn read(reply: &'v str) -> Self {
        let reply = reply.trim();
        let (is_float, reply) = (reply.ends_with(FLOAT), reply.trim_end_matches(FLOAT));
        let beside =
            regex!(r"(?s)^(-?[0-9]+|(?i:true|false)), and (?:left|changed its argument to) (.*)");
        if let Some((_, [value, argument])) = beside.captures(reply).map(|it| it.extract()) {
            return Self { way: Way::Returned, value, is_float, argument: Some(argument) };
        }
        let started = STARTS.iter().find_map(|&(way, it)| Some((way, reply.strip_prefix(it)?)));
        let (way, value) = started.unwrap_or((Way::Returned, reply));
        Self { way, value, is_float, argument: None }
    }

    /// For a function that works in place, and so may return any count or status.
    pub fn in_place(self) -> Self {
        self.argument.map_or(self, |value| Self { way: Way::Left, value, argument: None, ..self })
    }

    /// Whether it is a number, a truth value or nothing.
    pub fn is_plain(self) -> bool {
        matches!(literal::read(self.value), Value::Null | Value::Number(_) | Value::Bool(_))
    }

    /// Whether it is something that the call was not given.
    pub fn is_change_of(self, input: &Input) -> bool {
        let after = literal::read(self.value);
        let given = literal::call(input.text()).map(|(_, given)| given).unwrap_or_default();
        match self.way {
            Way::Returned => false,
            Way::Left => given.iter().all(|before| !is_same(before, &after)),
            Way::Changed | Way::ChangedAndReturned => true,
        }
    }

    /// As it stands beside the `wanted` value.
    pub fn in_terms_of(self, wanted: Self, language: &Language) -> &'v str {
        let (value, is_native) = (self.value, language.is_c_or_cpp());
        match (literal::read(wanted.value), self.way) {
            (Value::Null, Way::Left) => "None",
            (_, Way::Changed) if wanted.way == Way::Returned => "None",
            // An array that was left is no attempt at a single value.
            (Value::Number(_) | Value::Bool(_), Way::Left) if value.starts_with('[') => "None",
            // In C, a number is the usual truth value.
            (Value::Bool(_), Way::Returned) if is_native && value.parse::<i64>().is_ok() => {
                if value == "0" { "False" } else { "True" }
            }
            (Value::Number(_), Way::Returned) if is_native && value == "True" => "1",
            (Value::Number(_), Way::Returned) if is_native && value == "False" => "0",
            _ => value,
        }
    }
}

/// What the solution's reply makes expected. Unless it `has_no_other_way` to answer, it may have
/// changed its argument only in passing.
pub fn expected(input: &Input, reply: &str, has_no_other_way: impl FnOnce() -> bool) -> String {
    let answer = Answer::read(reply);
    match answer.way {
        Way::Left if !answer.is_change_of(input) => "None\n".into(),
        Way::Changed if !has_no_other_way() => "None\n".into(),
        Way::ChangedAndReturned => format!("{}\n", answer.value),
        _ if answer.argument.is_some() => format!("{}\n", answer.value),
        _ => reply.into(),
    }
}

fn is_same(before: &Value, after: &Value) -> bool {
    match (before, after) {
        (Value::List(a) | Value::Tuple(a) | Value::Set(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Number(a), Value::Number(b)) => a.0.parse::<f64>() == b.0.parse(),
        _ => before == after,
    }
}
