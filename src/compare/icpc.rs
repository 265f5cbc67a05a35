//! The default output validator of the ICPC problem package format.

use super::tokens::{Token, is_space, runs};

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Flags {
    pub(super) case_sensitive: bool,
    space_change_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl Flags {
    pub fn parse(arguments: &[String]) -> Result<Self, String> {
        let mut flags = Self::default();
        let mut arguments = arguments.iter();
        while let Some(flag) = arguments.next() {
            let tolerances = match flag.as_str() {
                "case_sensitive" => {
                    flags.case_sensitive = true;
                    continue;
                }
                "space_change_sensitive" => {
                    flags.space_change_sensitive = true;
                    continue;
                }
                "float_absolute_tolerance" => vec![&mut flags.absolute],
                "float_relative_tolerance" => vec![&mut flags.relative],
                "float_tolerance" => vec![&mut flags.absolute, &mut flags.relative],
                _ => return Err(format!("the default output validator has no flag `{flag}`")),
            };
            let value =
                arguments.next().and_then(|value| number(value)).filter(|&value| value >= 0.0);
            let value =
                value.ok_or_else(|| format!("`{flag}` needs a number that is not negative"))?;
            if tolerances.into_iter().any(|tolerance| tolerance.replace(value).is_some()) {
                return Err(format!("`{flag}` sets a tolerance that is already set"));
            }
        }
        Ok(flags)
    }

    /// Numbers may differ by this much, absolutely or relatively.
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { absolute: Some(tolerance), relative: Some(tolerance), ..self }
    }

    pub fn ignoring_spacing(self) -> Self {
        Self { space_change_sensitive: false, ..self }
    }

    pub(super) fn tokens<'a>(&self, text: &'a str) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let keep_spaces = self.space_change_sensitive;
        let pieces = runs(text, |a, b| is_space(a) == is_space(b));
        pieces.filter(move |token| keep_spaces || !token.text.starts_with(is_space))
    }

    pub(super) fn same(&self, expected: &str, actual: &str) -> bool {
        let has_tolerance = self.absolute.or(self.relative).is_some();
        match has_tolerance.then(|| number(expected)).flatten() {
            Some(answer) => number(actual).is_some_and(|given| {
                let error = (given - answer).abs();
                self.absolute.is_some_and(|tolerance| error <= tolerance)
                    || self.relative.is_some_and(|tolerance| error <= tolerance * answer.abs())
            }),
            None if self.case_sensitive => expected == actual,
            None => expected.eq_ignore_ascii_case(actual),
        }
    }
}

/// Rust's syntax for floats is the format's, apart from `inf` and `nan`.
fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}
