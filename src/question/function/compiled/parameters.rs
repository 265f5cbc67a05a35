//! How a call's literals fill the parameters of a function in C or C++, which may ask for more: the
//! length of an array, or room for the answer.

use regex::regex;

use crate::question::function::value::Value;
use crate::syntax::Parameter;

/// With more, every parameter must be given.
const MOST_TO_CHOOSE_AMONG: usize = 12;

/// A type as it was written, taken apart.
#[derive(Debug, PartialEq)]
pub struct Type {
    /// What is left without pointers, arrays, references and qualifiers.
    pub base: String,
    pub depth: usize,
    /// The inner size of an array of arrays.
    pub row: Option<String>,
    /// As the function receives it: an array is a pointer.
    pub passed: String,
    /// The function can change the caller's value through it.
    pub is_open: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Filling {
    Literal,
    /// Of the parameter at this place, along this axis.
    Length(usize, usize),
    Output,
}

impl Type {
    pub fn of(written: &str) -> Self {
        const QUALIFIERS: &[&str] = &["const", "volatile", "restrict", "__restrict", "register"];
        let brackets = regex!(r"\[([^\]]*)\]");
        let templated = written.rfind('>').map_or(0, |at| at + 1);
        let end = written[templated..]
            .find(['*', '&', '[', '('])
            .map_or(written.len(), |at| templated + at);
        let (named, marks) = written.split_at(end);
        let sizes: Vec<_> =
            brackets.captures_iter(marks).map(|size| size[1].trim().to_owned()).collect();
        let points_to_row = marks.contains('(');
        let stars = brackets.replace_all(marks, "").matches('*').count();
        let base = named.split_whitespace().filter(|word| !QUALIFIERS.contains(word));
        let marks_passed =
            if points_to_row { marks.into() } else { brackets.replace(marks, "(*)") };
        let is_constant = named.split_whitespace().any(|word| word == "const");
        Self {
            base: base.collect::<Vec<_>>().join(" "),
            depth: stars + sizes.len(),
            row: sizes.get(usize::from(!points_to_row)).cloned(),
            passed: format!("{}{}", named.replace("register ", ""), marks_passed.replace('&', "")),
            is_open: !is_constant && !marks.trim().is_empty(),
        }
    }

    fn is_whole_number(&self) -> bool {
        let words = ["int", "long", "short", "unsigned", "size_t", "std::size_t", "ssize_t"];
        let is_word =
            |word: &str| words.contains(&word) || word.contains("int") && word.ends_with("_t");
        self.base.split(' ').all(is_word)
    }

    /// For choosing among overloads.
    pub fn is_natural_for(&self, value: &Value) -> bool {
        let is_real = ["double", "float"].iter().any(|word| self.base.ends_with(word));
        let is_text = self.depth == 0 && self.base.trim_end_matches("_view").ends_with("string")
            || self.depth == 1 && self.base == "char";
        match value {
            Value::Number(number) if number.0.contains('.') => is_real,
            Value::Number(_) => self.is_whole_number(),
            Value::Text(_) => is_text || self.base == "char",
            Value::List(_) if is_text => false,
            _ => !is_real && !self.is_whole_number() || self.depth > 0,
        }
    }

    fn suits(&self, value: &Value) -> bool {
        match value {
            Value::Null => true,
            Value::Number(_) | Value::Bool(_) => self.depth == 0,
            _ => self.depth > 0 || !self.is_whole_number(),
        }
    }
}

/// One for each parameter, or for the first few where the rest must have defaults.
pub fn fillings(
    parameters: &[Parameter],
    types: &[Type],
    values: &[Value],
) -> Option<Vec<Filling>> {
    let extra = types.len().checked_sub(values.len())?;
    let choices = 0..1u32 << if types.len() <= MOST_TO_CHOOSE_AMONG { types.len() } else { 0 };
    let choices = choices.filter(|choice| choice.count_ones() as usize == extra);
    let scored =
        choices.filter_map(|choice| filled(parameters, types, values, |at| choice >> at & 1 == 1));
    let best = scored.max_by_key(|(score, _)| *score);
    Some(best.map_or(vec![Filling::Literal; values.len()], |(_, fillings)| fillings))
}

/// The fillings where the parameters that are `left_out` get no literal, and how likely that is.
fn filled(
    parameters: &[Parameter],
    types: &[Type],
    values: &[Value],
    left_out: impl Fn(usize) -> bool,
) -> Option<(usize, Vec<Filling>)> {
    let length = regex!(r"(?i)^[nm]\d?$|len|size|count|^num|^n_|rows|cols|width|height");
    let is_array = |at: &usize| types[*at].depth > 0;
    let (mut values, mut score, mut fillings) = (values.iter(), 0, Vec::new());
    for (at, kind) in types.iter().enumerate() {
        fillings.push(if !left_out(at) {
            kind.suits(values.next()?).then_some(Filling::Literal)?
        } else if kind.depth == 1 && kind.is_open {
            score += at;
            Filling::Output
        } else {
            let taken = |of| {
                let is_its =
                    |it: &&Filling| matches!(it, Filling::Length(other, _) if *other == of);
                fillings.iter().filter(is_its).count()
            };
            let mut arrays = (0..at).rev().chain(at + 1..types.len()).filter(is_array);
            let of = arrays.find(|&of| {
                taken(of) < types[of].depth.min(2) && !(left_out(of) && types[of].base != "char")
            })?;
            (kind.depth == 0 && kind.is_whole_number()).then_some(())?;
            score += 40 * usize::from(length.is_match(parameters[at].name))
                + 20 * usize::from(of + 1 == at);
            Filling::Length(of, taken(of))
        });
    }
    Some((score, fillings))
}

#[cfg(test)]
mod tests {
    use super::Filling::{Length, Literal, Output};
    use super::*;
    use crate::question::function::literal;
    use crate::syntax::Syntax;

    fn filling(signature: &str, call: &str) -> Vec<Filling> {
        let text = format!("void f({signature}) {{}}");
        let source = Syntax::new("cpp", None).read(&text);
        let parameters = &source.definitions[0].parameters;
        let types: Vec<_> =
            parameters.iter().map(|it| Type::of(it.written_type.as_ref().unwrap())).collect();
        fillings(parameters, &types, &literal::call(call).unwrap().1).unwrap()
    }

    #[test]
    fn lengths_and_outputs_are_supplied() {
        assert_eq!(filling("int a[], int n", "f([1], 1)"), [Literal, Literal]);
        assert_eq!(filling("int a[], int n, int x", "f([1], 7)"), [Literal, Length(0, 0), Literal]);
        assert_eq!(
            filling("int *a, int x, size_t size", "f([1], 7)"),
            [Literal, Literal, Length(0, 0)]
        );
        assert_eq!(
            filling("int r, int c, int g[][9]", "f([[1]])"),
            [Length(2, 0), Length(2, 1), Literal]
        );
        assert_eq!(filling("int *a, int k, int *out", "f([1])"), [Literal, Length(0, 0), Output]);
        assert_eq!(filling("const char *s, char *to", "f('ab')"), [Literal, Output]);
        assert_eq!(filling("int a, int base = 10", "f(1)"), [Literal]);
    }

    #[test]
    fn a_type_is_taken_apart() {
        let parts = |written| {
            let Type { base, depth, row, passed, is_open } = Type::of(written);
            format!("{base}; {depth}; {row:?}; {passed}; {is_open}")
        };
        assert_eq!(parts("const char *[]"), "char; 2; None; const char *(*); false");
        assert_eq!(parts("int [][2 * N]"), "int; 2; Some(\"2 * N\"); int (*)[2 * N]; true");
        assert_eq!(parts("vector<char *> &"), "vector<char *>; 0; None; vector<char *> ; true");
    }
}
