//! What a compiled driver must be able to run, and how it is told which.

use crate::case::{Call, Input};
use crate::question::function::literal;
use crate::question::function::value::Value;

/// Code for a task bears this name and its number, so that a compiler's errors say whose they are.
pub const LABEL: &str = "judge_case_";

#[derive(Debug, PartialEq)]
pub enum Task<'t> {
    /// Any call of this function with as many literals. Those of one call show their shapes.
    Call(&'t str, Vec<Value>),
    Expression(&'t str),
    Statements(&'t str),
}

impl<'t> Task<'t> {
    pub fn of(input: &'t Input) -> Self {
        let text = input.text();
        match literal::call(text).filter(|(_, values)| encoded(values).is_some()) {
            _ if matches!(input.call, Some(Call::Code(_))) => Self::Statements(text),
            Some((name, values)) => Self::Call(name, values),
            None => Self::Expression(text.trim().trim_end_matches(';')),
        }
    }

    /// What the driver knows it by.
    pub fn key(&self, number: usize) -> String {
        match self {
            Self::Call(name, values) => format!("{name}/{}", values.len()),
            _ => format!("{LABEL}{number}"),
        }
    }

    /// The file that the driver reads: the key on a line, whether to tell of an argument beside a
    /// status, and then any literals.
    pub fn order(&self, number: usize, may_work_in_place: bool) -> String {
        let values = if let Self::Call(_, values) = self { &values[..] } else { &[] };
        let (key, values) = (self.key(number), encoded(values).unwrap_or_default());
        format!("{key}\n{}{values}", u8::from(may_work_in_place))
    }
}

/// Each is a letter, a number and a space; and then a text's bytes, or a list's items.
fn encoded(values: &[Value]) -> Option<String> {
    let one = |value: &Value| {
        Some(match value {
            Value::Other(_) => return None,
            Value::Null => "n0 ".into(),
            Value::Bool(truth) => format!("b{} ", u8::from(*truth)),
            Value::Number(number) => format!("d{} ", number.0),
            Value::Text(text) => format!("s{} {text} ", text.len()),
            Value::List(items) | Value::Tuple(items) | Value::Set(items) => {
                format!("l{} {}", items.len(), encoded(items)?)
            }
            Value::Map(pairs) => {
                let pairs = pairs.iter().map(|(key, value)| vec![key.clone(), value.clone()]);
                encoded(&[Value::List(pairs.map(Value::List).collect())])?
            }
        })
    };
    values.iter().map(one).collect()
}

/// The lines that must stand outside any function, and the code with blank lines in their place.
pub fn hoisted(code: &str, start: &str) -> (String, String) {
    let is_hoisted = |line: &&str| line.trim_start().starts_with(start);
    let kept = code.lines().map(|line| if is_hoisted(&line) { "" } else { line });
    let ended = |line| format!("{line}\n");
    (code.lines().filter(is_hoisted).map(ended).collect(), kept.map(ended).collect())
}

/// As a string in C and in Java.
pub fn quoted(message: &str) -> String {
    let plain =
        message.replace(['‘', '’'], "`").replace(|c: char| c != ' ' && !c.is_ascii_graphic(), " ");
    format!("\"{}\"", plain.replace('\\', "\\\\").replace('"', "\\\""))
}
