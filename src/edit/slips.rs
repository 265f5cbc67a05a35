//! The edits that undo the slips which beginners make most.

use super::code::Code;
use super::line_edit::Edit;
use super::statements;
use super::strings::formats;

/// Lists the edits of one kind at one word.
type Slip = fn(&Code, usize) -> Vec<Edit>;

/// A word, and those that are easily meant in its place.
type Confusions = &'static [(&'static str, &'static [&'static str])];

/// A bound on the wrong side of one value, or a condition that is joined the wrong way.
const COMPARISONS: Confusions = &[
    ("<", &["<="]),
    ("<=", &["<"]),
    (">", &[">="]),
    (">=", &[">"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
];

/// These often just switch a branch or a loop off.
const OTHER_COMPARISONS: Confusions = &[
    ("<", &[">"]),
    ("<=", &[">=", "=="]),
    (">", &["<"]),
    (">=", &["<=", "=="]),
    ("==", &["!=", "<=", ">="]),
    ("!=", &["==", "<", ">"]),
    ("===", &["!=="]),
    ("!==", &["==="]),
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
    ("abs", &["fabs"]),
    ("min", &["max"]),
    ("max", &["min"]),
];

/// How many other variables are tried in the place of one.
const NEIGHBOURS: usize = 3;

/// The edits that people often need and that seldom help by luck, the likeliest kinds first.
pub fn common_slips(code: &Code) -> Vec<Edit> {
    let kinds: &[Slip] = &[
        statements::misspelt,
        statements::leftover_output,
        first_value,
        comparison,
        every_comparison,
        statements::missing,
        indentation,
    ];
    listed(code, kinds)
}

/// The other edits. They are many and change values freely, so one may pass a few cases by luck.
pub fn other_slips(code: &Code) -> Vec<Edit> {
    let kinds: &[Slip] = &[
        formats,
        statements::else_if,
        base_case,
        constant,
        off_by_one,
        operation,
        other_comparison,
        statements::swapped,
        neighbour,
        sign,
        number_type,
        statements::needless,
        array_size,
    ];
    listed(code, kinds)
}

/// The edits that make a right program subtly wrong.
pub fn mutations(code: &Code) -> Vec<Edit> {
    listed(code, &[comparison, other_comparison, constant, operation])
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

/// A test for the smallest case that misses a smaller or the next one, such as `n == 1` for 0.
fn base_case(code: &Code, at: usize) -> Vec<Edit> {
    let is_base = code.word(at) == "=="
        && matches!(code.word(at + 1), "0" | "1" | "2")
        && matches!(code.before(at.wrapping_sub(1)), "(" | "if")
        && code.heading(at) == Some("if");
    if !is_base {
        return vec![];
    }
    let bytes = code.words[at].range.start..code.words[at + 1].range.end;
    let new = if code.word(at + 1) == "2" { "<= 2" } else { "<= 1" };
    Vec::from_iter(code.edit(at, bytes, new, "a condition that misses a smallest case"))
}

/// A product or a difference that is assigned, and may be negative where it must not be.
fn sign(code: &Code, at: usize) -> Vec<Edit> {
    if code.word(at) != "=" || !code.language.is_c_or_cpp() || code.heading(at).is_some() {
        return vec![];
    }
    let is_within = |&own: &usize| !matches!(code.word(own), ";" | "," | "{");
    let value: Vec<_> = (at + 1..code.words.len()).take_while(is_within).collect();
    let may_be_negative = value.iter().any(|&own| matches!(code.word(own), "*" | "-"));
    let Some(&last) = value.last().filter(|_| may_be_negative) else { return vec![] };
    let bytes = code.words[at + 1].range.start..code.words[last].range.end;
    let new = format!("fabs({})", &code.text[bytes.clone()]);
    Vec::from_iter(code.edit(at, bytes, &new, "a value that may be negative"))
}

fn other_comparison(code: &Code, at: usize) -> Vec<Edit> {
    confused(code, at, OTHER_COMPARISONS)
}

/// The same slip in each part of a condition, such as `||` for every `&&`.
fn every_comparison(code: &Code, at: usize) -> Vec<Edit> {
    let Some((word, others)) = COMPARISONS.iter().find(|(word, _)| *word == code.word(at)) else {
        return vec![];
    };
    let line = (at + 1..code.words.len()).take_while(|&other| !code.starts_line(other));
    let later: Vec<_> = line.filter(|&other| code.word(other) == *word).collect();
    if later.is_empty() {
        return vec![];
    }
    let (mut bytes, mut new) = (code.words[at].range.clone(), others[0].to_owned());
    for range in later.into_iter().map(|other| &code.words[other].range) {
        new += &code.text[bytes.end..range.start];
        new += others[0];
        bytes.end = range.end;
    }
    Vec::from_iter(code.edit(at, bytes, &new, format!("`{word}` for `{}` throughout", others[0])))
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
    let others = if is_in_size(code, at) { vec![] } else { vec![number + 1, number - 1] };
    others.iter().filter_map(|other| code.replace(at, &other.to_string())).collect()
}

/// Whether the word is between the brackets of an array's declaration.
fn is_in_size(code: &Code, at: usize) -> bool {
    let Some(mut open) = code.words[at].inside.filter(|&open| code.word(open) == "[") else {
        return false;
    };
    while let Some(earlier) = open.checked_sub(1).filter(|&end| code.word(end) == "]") {
        let Some(start) = code.words[earlier].partner else { return false };
        open = start;
    }
    open > 0 && code.is_declared(open - 1)
}

/// A larger array more often hides a wrong index than mends a wrong size, so it is the last resort.
fn array_size(code: &Code, at: usize) -> Vec<Edit> {
    match code.word(at).parse::<i32>().map(i64::from) {
        Ok(size) if is_in_size(code, at) || code.words[at].is_directive => {
            replacements(code, at, &[&(size * 100).to_string()])
        }
        _ if is_in_size(code, at) && code.word(at + 1) == "]" => {
            Vec::from_iter(code.append(at, " + 1", "an array that is one too short"))
        }
        _ => vec![],
    }
}

fn first_value(code: &Code, at: usize) -> Vec<Edit> {
    let is_local = code.words[at].inside.is_some_and(|open| code.word(open) == "{");
    if !is_local || !code.is_declared(at) {
        return vec![];
    }
    // A first value would only hide that reading it failed.
    let next_use = (at + 1..code.words.len()).find(|&own| code.word(own) == code.word(at));
    let is_read_in = |own| matches!(code.before(own), "&" | ">>") && code.word(own + 1) != "[";
    if next_use.is_some_and(is_read_in) {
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
    if !(ends_value && (is_value || ends_call)) || is_in_size(code, at) {
        return vec![];
    }
    [" + 1", " - 1"].iter().filter_map(|step| code.append(at, step, cause)).collect()
}

/// Another variable from among those written nearest. People confuse only those of one role: two
/// counters, two arrays, or two other values.
fn neighbour(code: &Code, at: usize) -> Vec<Edit> {
    if !code.is_variable(at) || code.is_declared(at) {
        return vec![];
    }
    let role = |at: usize| {
        let is_indexed = !code.is_python() && code.word(at + 1) == "[";
        (is_indexed, code.counters.contains(code.word(at)))
    };
    let nearest = (1..100).flat_map(|distance| [at.wrapping_sub(distance), at + distance]);
    let mut others = vec![code.word(at)];
    for other in nearest.filter(|&other| other < code.words.len() && code.is_variable(other)) {
        if role(other) == role(at) && !others.contains(&code.word(other)) {
            others.push(code.word(other));
        }
    }
    others.truncate(1 + NEIGHBOURS);
    replacements(code, at, &others[1..])
}
