//! The slips of a whole statement: one that is misspelt, missing, needless or out of order.

use std::collections::BTreeSet;

use super::code::Code;
use super::line_edit::Edit;
use crate::syntax::TokenKind;

/// The words that start a statement which only prints.
const PRINTERS: &[&str] = &["printf", "puts", "putchar", "cout", "print", "System", "console"];

/// A statement that compiles, but does not say what was meant.
pub fn misspelt(code: &Code, at: usize) -> Vec<Edit> {
    let call = code.words[at].inside.map_or("", |open| code.before(open));
    let is_read_into = code.before(at) == "," && call.ends_with("scanf");
    let follows_heading = code.before(at) == ")" && code.heading(at - 1).is_some();
    Vec::from_iter(match code.word(at) {
        ";" if follows_heading => code.remove(at, at, "a `;` straight after a heading"),
        "&" if code.before(at) == "," && !is_read_into => code.remove(at, at, "a `&` too many"),
        _ if is_read_into && code.is_variable(at) => {
            code.prepend(at, "&", "a missing `&` in `scanf`")
        }
        _ => None,
    })
}

/// A condition that is, or is not, an alternative to the one before it.
pub fn else_if(code: &Code, at: usize) -> Vec<Edit> {
    Vec::from_iter(match code.word(at) {
        "if" if code.is_python() => code.replace(at, "elif"),
        "if" if code.before(at) != "else" => code.replace(at, "else if"),
        "elif" => code.replace(at, "if"),
        "else" if code.word(at + 1) == "if" => code.remove(at, at, "an `else` too many"),
        _ => None,
    })
}

/// What was printed to debug the program, and never taken out.
pub fn leftover_output(code: &Code, at: usize) -> Vec<Edit> {
    let end = simple_end(code, at).filter(|_| PRINTERS.contains(&code.word(at)));
    Vec::from_iter(end.and_then(|end| code.remove(at, end, "output that was not asked for")))
}

pub fn missing(code: &Code, at: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    if matches!(code.word(at), "case" | "default") {
        edits.extend(code.prepend(at, "break; ", "a missing `break`"));
    }
    let is_defined = |other: usize| {
        let is_outermost = code.words[other].inside.is_none() && !code.is_python();
        code.word(other) == code.word(at) && (is_outermost || code.before(other) == "def")
    };
    let is_call = code.word(at + 1) == "(" && (0..at).any(is_defined);
    let may_start = matches!(code.before(at), ")" | "else") || simple_end(code, at).is_some();
    if is_call && may_start && code.words[at].kind == TokenKind::Name {
        edits.extend(code.prepend(at, "return ", "a missing `return`"));
    }
    if simple_end(code, at).is_some() && follows_if(code, at) {
        edits.extend(code.prepend(at, "else ", "a missing `else`"));
    }
    edits.extend(resets(code, at));
    edits
}

/// At the `{` of a loop: gives each variable that an inner loop changes its earlier constant.
fn resets(code: &Code, at: usize) -> Vec<Edit> {
    let is_loop = matches!(block_heading(code, at), Some("for" | "while"));
    let Some(end) = code.words[at].partner.filter(|_| is_loop) else { return vec![] };
    let inner = (at..end).find(|&own| matches!(code.word(own), "for" | "while")).unwrap_or(end);
    let is_changed = |&own: &usize| {
        code.is_variable(own) && matches!(code.word(own + 1), "=" | "+=" | "*=" | "++")
    };
    let changed = (inner..end).filter(is_changed).map(|own| code.word(own));
    let changed: BTreeSet<_> = changed.filter(|name| !code.counters.contains(name)).collect();
    let reset = |name: &str| {
        let set = (0..at).rfind(|&own| code.word(own) == name && code.word(own + 1) == "=")?;
        let value = code.word(set + 2);
        let cause = "a variable that is not reset for each turn of a loop";
        let is_constant = code.words.get(set + 2)?.kind != TokenKind::Name
            && matches!(code.word(set + 3), ";" | ",");
        is_constant.then(|| code.append(at, &format!(" {name} = {value};"), cause))?
    };
    changed.into_iter().filter_map(reset).collect()
}

/// Work that should not be done: a statement, the rest of a loop, or a loop's further turns.
pub fn needless(code: &Code, at: usize) -> Vec<Edit> {
    let mut edits = Vec::from_iter(match code.word(at) {
        "while" => code.replace(at, "if"),
        "if" => code.replace(at, "while"),
        _ => None,
    });
    if let Some(end) = simple_end(code, at) {
        let is_guarded =
            code.words[at].inside.and_then(|open| block_heading(code, open)) == Some("if");
        if is_guarded && code.word(end + 1) == "}" {
            edits.extend(code.append(end, " break;", "a missing `break`"));
        }
        edits.extend(code.remove(at, end, "a statement too many"));
    }
    edits
}

/// The last word of the assignment, call or jump that starts here and ends on this line.
fn simple_end(code: &Code, at: usize) -> Option<usize> {
    let first = &code.words[at];
    let may_start =
        first.kind == TokenKind::Name || matches!(first.text, "break" | "continue" | "return");
    let mut line = (at..code.words.len()).take_while(|&other| code.words[other].line == first.line);
    if code.is_python() {
        return line.last().filter(|_| may_start && code.starts_line(at) && first.inside.is_none());
    }
    let is_start = matches!(code.before(at), ";" | "{" | "}") && code.heading(at).is_none();
    line.find(|&other| code.word(other) == ";").filter(|_| may_start && is_start)
}

/// For a `{`, the keyword of the heading that it follows.
fn block_heading<'t>(code: &Code<'t>, open: usize) -> Option<&'t str> {
    (code.word(open) == "{" && code.before(open) == ")").then(|| code.heading(open - 1))?
}

/// Whether the statement or block that ends just before this word belongs to an `if`.
fn follows_if(code: &Code, at: usize) -> bool {
    let Some(last) = at.checked_sub(1) else { return false };
    if code.word(last) == "}" {
        return code.words[last].partner.and_then(|open| block_heading(code, open)) == Some("if");
    }
    let mut statement =
        (0..last).rev().take_while(|&own| !matches!(code.word(own), ";" | "{" | "}"));
    code.word(last) == ";" && statement.any(|own| code.word(own) == "if")
}

/// Two neighbours in a list of variables, such as `&m, &n`, the other way round.
pub fn swapped(code: &Code, at: usize) -> Vec<Edit> {
    let second = at + if code.word(at + 2) == "&" { 3 } else { 2 };
    let is_pair = code.word(at + 1) == ","
        && matches!(code.word(second + 1), "," | ")")
        && matches!(code.before(at), "," | "(" | "&")
        && [at, second].iter().all(|&own| code.is_variable(own) && !code.is_declared(own));
    if !is_pair {
        return vec![];
    }
    let (first, last) = (&code.words[at], &code.words[second]);
    let new = [last.text, &code.text[first.range.end..last.range.start], first.text].concat();
    let bytes = first.range.start..last.range.end;
    Vec::from_iter(code.edit(at, bytes, &new, "two values in the wrong order"))
}
