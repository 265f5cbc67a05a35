//! The edits that undo the slips which beginners make most.

use super::code::Code;
use super::line_edit::Edit;
use super::strings::formats;
use crate::language::Kind;

/// Lists the edits of one kind at one word.
type Slip = fn(&Code, usize) -> Vec<Edit>;

/// A word, and those that are easily meant in its place.
type Confusions = &'static [(&'static str, &'static [&'static str])];

const COMPARISONS: Confusions = &[
    ("<", &["<=", ">"]),
    ("<=", &["<", ">=", "=="]),
    (">", &[">=", "<"]),
    (">=", &[">", "<=", "=="]),
    ("==", &["!=", "<=", ">="]),
    ("!=", &["==", "<", ">"]),
    ("===", &["!=="]),
    ("!==", &["==="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
];

const OPERATIONS: Confusions = &[
    ("+", &["-", "*"]),
    ("-", &["+"]),
    ("*", &["+", "/"]),
    ("/", &["*", "%"]),
    ("//", &["/", "%"]),
    ("%", &["/"]),
    ("^", &["**"]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("+=", &["=", "-="]),
    ("-=", &["+="]),
    ("*=", &["+="]),
    ("break", &["continue"]),
    ("continue", &["break"]),
    ("true", &["false"]),
    ("false", &["true"]),
    ("True", &["False"]),
    ("False", &["True"]),
    ("min", &["max"]),
    ("max", &["min"]),
];

/// How many other variables or numbers are tried in the place of one.
const NEIGHBOURS: usize = 5;

/// Every edit, the likeliest kinds first.
pub fn slips(code: &Code) -> Vec<Edit> {
    let kinds: &[Slip] = &[
        first_value,
        comparison,
        formats,
        constant,
        statement,
        operation,
        number_type,
        indentation,
        off_by_one,
        neighbour,
    ];
    listed(code, kinds)
}

/// The edits that make a right program subtly wrong.
pub fn mutations(code: &Code) -> Vec<Edit> {
    listed(code, &[comparison, constant, operation])
}

fn listed(code: &Code, kinds: &[Slip]) -> Vec<Edit> {
    kinds.iter().flat_map(|kind| (0..code.words.len()).flat_map(|at| kind(code, at))).collect()
}

fn replacements(code: &Code, at: usize, others: &[&str]) -> Vec<Edit> {
    others.iter().filter_map(|other| code.replace(at, other)).collect()
}

fn confused(code: &Code, at: usize, table: Confusions) -> Vec<Edit> {
    let others = table.iter().find(|(word, _)| *word == code.word(at));
    others.map_or(vec![], |(_, others)| replacements(code, at, others))
}

fn comparison(code: &Code, at: usize) -> Vec<Edit> {
    match (code.word(at), code.heading(at)) {
        ("=", Some("if" | "elif" | "while")) => replacements(code, at, &["=="]),
        ("==", None) if code.words[at].inside.is_none_or(|open| code.word(open) == "{") => {
            [replacements(code, at, &["="]), confused(code, at, COMPARISONS)].concat()
        }
        _ => confused(code, at, COMPARISONS),
    }
}

fn operation(code: &Code, at: usize) -> Vec<Edit> {
    let mut edits = confused(code, at, OPERATIONS);
    match code.word(at) {
        "/" if code.is_python() => edits.extend(code.replace(at, "//")),
        "/" => edits.extend(code.prepend(at, "* 1.0 ", "a division that drops its fraction")),
        "=" if at > 0 && !code.is_declared(at - 1) && code.heading(at).is_none() => {
            edits.extend(code.replace(at, "+="));
        }
        "!" | "not" | "-" => {
            edits.extend(code.remove(at, at, &format!("a `{}` too many", code.word(at))));
        }
        _ => {}
    }
    edits
}

fn constant(code: &Code, at: usize) -> Vec<Edit> {
    let Ok(number) = code.word(at).parse::<i32>().map(i64::from) else { return vec![] };
    if code.before(at) == "return" && code.word(at + 2) == "}" && code.words.len() == at + 3 {
        return vec![];
    }
    let mut others = vec![number + 1, number - 1];
    let is_size = code.before(at) == "[" && at > 1 && code.is_declared(at - 2);
    others.extend((is_size || code.words[at].is_directive).then_some(number * 100));
    others.iter().filter_map(|other| code.replace(at, &other.to_string())).collect()
}

fn first_value(code: &Code, at: usize) -> Vec<Edit> {
    let is_local = code.words[at].inside.is_some_and(|open| code.word(open) == "{");
    if !is_local || !code.is_declared(at) {
        return vec![];
    }
    let mut last = at;
    while let ("[", Some(end)) =
        (code.word(last + 1), code.words.get(last + 1).and_then(|word| word.partner))
    {
        last = end;
    }
    let values: &[&str] = match code.word(last + 1) {
        "," | ";" if last == at => &[" = 0", " = 1"],
        "," | ";" => &[" = {0}"],
        _ => &[],
    };
    let cause = "a variable with no first value";
    values.iter().filter_map(|value| code.append(last, value, cause)).collect()
}

fn number_type(code: &Code, at: usize) -> Vec<Edit> {
    match code.word(at) {
        _ if code.word(at + 1) == "main" => vec![],
        "int" | "float" if code.is_python() => replacements(code, at, &["int", "float"]),
        "int" => replacements(code, at, &["long", "float", "double"]),
        "float" | "double" => replacements(code, at, &["int", "float", "double"]),
        _ => vec![],
    }
}

fn statement(code: &Code, at: usize) -> Vec<Edit> {
    let word = code.word(at);
    let follows_heading = code.before(at) == ")" && code.heading(at - 1).is_some();
    let mut edits = match word {
        "if" if code.is_python() => replacements(code, at, &["elif", "while"]),
        "if" if code.before(at) != "else" => replacements(code, at, &["else if", "while"]),
        "elif" | "while" => replacements(code, at, &["if"]),
        "else" if code.word(at + 1) == "if" => {
            Vec::from_iter(code.remove(at, at, "an `else` too many"))
        }
        ";" if follows_heading => {
            Vec::from_iter(code.remove(at, at, "a `;` straight after a heading"))
        }
        "case" | "default" => Vec::from_iter(code.prepend(at, "break; ", "a missing `break`")),
        _ => vec![],
    };
    let is_read_into = code.before(at) == ","
        && code.words[at].inside.is_some_and(|open| code.before(open).ends_with("scanf"));
    if is_read_into && code.is_variable(at) {
        edits.extend(code.prepend(at, "&", "a missing `&` in `scanf`"));
    }
    if word == "&" && code.before(at) == "," && !is_read_into {
        edits.extend(code.remove(at, at, "a `&` too many"));
    }
    if let Some(end) = simple_statement_end(code, at) {
        edits.extend(code.remove(at, end, "a statement too many"));
        let is_guarded = code.words[at]
            .inside
            .is_some_and(|open| code.before(open) == ")" && code.heading(open - 1) == Some("if"));
        if is_guarded && code.word(end + 1) == "}" {
            edits.extend(code.append(end, " break;", "a missing `break`"));
        }
    }
    edits
}

/// The last word of the assignment, call or jump that starts here and ends on this line.
fn simple_statement_end(code: &Code, at: usize) -> Option<usize> {
    let first = &code.words[at];
    let may_start =
        first.kind == Kind::Name || matches!(first.text, "break" | "continue" | "return");
    let mut line = (at..code.words.len()).take_while(|&other| code.words[other].line == first.line);
    if code.is_python() {
        return line.last().filter(|_| may_start && code.starts_line(at) && first.inside.is_none());
    }
    let is_start = matches!(code.before(at), ";" | "{" | "}") && code.heading(at).is_none();
    line.find(|&other| code.word(other) == ";").filter(|_| may_start && is_start)
}

fn indentation(code: &Code, at: usize) -> Vec<Edit> {
    if !code.is_python() || at == 0 || !code.starts_line(at) || code.before(at) == ":" {
        return vec![];
    }
    let (own, start) = (code.indentation(at), code.words[at].range.start);
    // A line may join the block above it, or any block that holds that one.
    let mut levels: Vec<&str> = Vec::new();
    for above in (0..at).rev().filter(|&above| code.starts_line(above)) {
        let level = code.indentation(above);
        levels.extend(levels.last().is_none_or(|last| level.len() < last.len()).then_some(level));
    }
    let bytes = start.saturating_sub(own.len())..start;
    let moved = |level: &&str| code.edit(at, bytes.clone(), level, "a line in the wrong block");
    levels.iter().filter_map(moved).collect()
}

fn off_by_one(code: &Code, at: usize) -> Vec<Edit> {
    let cause = "a value that is off by one";
    if matches!(code.word(at), "+" | "-") && code.word(at + 1) == "1" {
        return Vec::from_iter(code.remove(at, at + 1, cause));
    }
    let ends_call = code.word(at) == ")"
        && code.words[at]
            .partner
            .is_some_and(|open| matches!(code.before(open), "len" | "strlen" | "size" | "length"));
    let ends_line = code.is_python() && (at + 1 == code.words.len() || code.starts_line(at + 1));
    let ends_value = ends_line || matches!(code.word(at + 1), ";" | ")" | "]" | "," | ":" | "&&");
    let is_value = code.is_variable(at) && !code.is_declared(at) && code.before(at) != "&";
    if !(ends_value && (is_value || ends_call)) {
        return vec![];
    }
    [" + 1", " - 1"].iter().filter_map(|step| code.append(at, step, cause)).collect()
}

/// Another variable or number, from among those written nearest.
fn neighbour(code: &Code, at: usize) -> Vec<Edit> {
    let is_value = |at: usize| code.is_variable(at) || code.words[at].kind == Kind::Number;
    if !is_value(at) || code.is_declared(at) {
        return vec![];
    }
    let is_indexed = |at: usize| !code.is_python() && code.word(at + 1) == "[";
    let nearest = (1..100).flat_map(|distance| [at.wrapping_sub(distance), at + distance]);
    let mut others = vec![code.word(at)];
    for other in nearest.filter(|&other| other < code.words.len() && is_value(other)) {
        let suits = code.is_variable(other) || !code.is_variable(at);
        if suits && is_indexed(other) == is_indexed(at) && !others.contains(&code.word(other)) {
            others.push(code.word(other));
        }
    }
    others.truncate(1 + NEIGHBOURS);
    replacements(code, at, &others[1..])
}
