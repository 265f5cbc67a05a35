//! What a statement is for, as far as its first tokens tell in any of the languages.

use super::lexeme::Lexeme;
use crate::language::Kind;

const IMPORTS: &[&str] = &["import", "from", "package", "using", "use", "uses", "program"];
const DEFINERS: &[&str] =
    &["class", "struct", "interface", "enum", "def", "fn", "func", "function"];
const CONTROL: &[&str] = &[
    "if", "elif", "elsif", "else", "for", "foreach", "while", "until", "unless", "do", "switch",
    "match", "case", "default", "try", "catch", "except", "with", "return", "yield", "throw",
    "raise", "assert", "new", "delete", "goto", "echo", "print", "go", "defer", "await", "impl",
];
const ASSIGNMENTS: &[&str] = &["=", ":=", "+=", "-=", "*=", "/=", "%=", "^=", "|=", "++", "--"];
const TYPE_ENDINGS: &[&str] = &[">", ">>", ">>>", "]", "*", "&"];
const TYPE_MARKS: &[&str] = &["<", ">", ">>", ">>>", "[", "]", "*", "&", "::", "."];

/// Only a table or a nest of callbacks is longer, and reading each level of one is quadratic.
const LONGEST_HEAD: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose<'s> {
    Import,
    /// It is a string that serves as a comment, or its condition is a constant that is false.
    Nothing,
    /// It defines a function or a type of this name.
    Defines(&'s str),
    /// It does nothing but declare or set a variable, a macro or an alias of this name.
    Sets(&'s str),
    Other,
}

impl<'s> Purpose<'s> {
    /// `head` is a statement up to its block, and is not empty.
    pub fn of(head: &[Lexeme<'s>], has_block: bool) -> Self {
        let first = head[0];
        let is_keyword = first.kind == Kind::Keyword;
        let is_directive = |word| is_keyword && first.text.trim_matches(['#', ' ', '\t']) == word;
        let found = match head {
            _ if head.len() > LONGEST_HEAD => None,
            _ if is_directive("include") || is_directive("pragma") => Some(Self::Import),
            _ if is_keyword && first.is_any(IMPORTS) && !has_block => Some(Self::Import),
            [_] if first.kind == Kind::String && !has_block => Some(Self::Nothing),
            [_, name, ..] if is_directive("define") => Some(Self::Sets(name.text)),
            [.., name] if first.text == "typedef" && !has_block => Some(Self::Sets(name.text)),
            [_, condition @ ..] if first.is_any(&["if", "while"]) && is_false(condition) => {
                Some(Self::Nothing)
            }
            // An annotation such as `@Override` means that a library calls it.
            _ if first.is_any(CONTROL) || first.text.starts_with(['@', '#']) => None,
            _ => {
                defined_name(head, has_block).map(Self::Defines).or(set_name(head).map(Self::Sets))
            }
        };
        found.unwrap_or(Self::Other)
    }
}

fn is_false(condition: &[Lexeme]) -> bool {
    let is_constant = |lexeme: &Lexeme| lexeme.is_any(&["0", "false", "False"]);
    match condition {
        [constant] => is_constant(constant),
        [constant, colon, ..] if colon.text == ":" => is_constant(constant),
        [open, constant, close, ..] if open.text == "(" && close.text == ")" => {
            is_constant(constant)
        }
        _ => false,
    }
}

fn defined_name<'s>(head: &[Lexeme<'s>], has_block: bool) -> Option<&'s str> {
    let stop = head.iter().position(|lexeme| lexeme.is_any(&["(", "="]));
    let (before, after) = head.split_at(stop.unwrap_or(head.len()));
    let is_called = after.first().is_some_and(|mark| mark.text == "(");
    if is_called && has_block {
        return declared_name(before);
    }
    // The last, since `template <class T> struct Tree` defines `Tree`.
    let definer = before.iter().rposition(|lexeme| lexeme.is_any(DEFINERS))?;
    let name = before.get(definer + 1).filter(|name| name.kind == Kind::Name)?;
    (has_block || is_called).then_some(name.text)
}

fn set_name<'s>(head: &[Lexeme<'s>]) -> Option<&'s str> {
    let assignment = head.iter().position(|lexeme| lexeme.is_any(ASSIGNMENTS));
    let (mut target, value) = head.split_at(assignment.unwrap_or(head.len()));
    while let [array @ .., open, _, close] = target
        && (open.text, close.text) == ("[", "]")
    {
        target = array;
    }
    let has = |mark| target.iter().any(|lexeme| lexeme.text == mark);
    let fits_a_type = |lexeme: &Lexeme| lexeme.kind != Kind::Operator || lexeme.is_any(TYPE_MARKS);
    // `cin >> n` ends as `vector<vector<int>> n` does.
    if !target.iter().all(fits_a_type) || has(">>") && !has("<") || !is_plain(value) {
        return None;
    }
    match target {
        [name] if name.kind == Kind::Name && assignment.is_some() => Some(name.text),
        _ => declared_name(target),
    }
}

/// A call may do more than give a value, and a comma outside brackets may declare more names.
fn is_plain(value: &[Lexeme]) -> bool {
    let mut brackets = 0;
    value.windows(2).all(|pair| {
        brackets += i32::from(pair[1].is_any(&["(", "[", "{"]));
        brackets -= i32::from(pair[1].is_any(&[")", "]", "}"]));
        let is_call = pair[0].kind == Kind::Name && pair[1].text == "(";
        !is_call && (brackets > 0 || pair[1].text != ",")
    })
}

/// The name at the end, if a type or a keyword stands before it.
fn declared_name<'s>(lexemes: &[Lexeme<'s>]) -> Option<&'s str> {
    let [.., before, name] = lexemes else { return None };
    let is_type = matches!(before.kind, Kind::Keyword | Kind::Name) || before.is_any(TYPE_ENDINGS);
    (is_type && name.kind == Kind::Name).then_some(name.text)
}
