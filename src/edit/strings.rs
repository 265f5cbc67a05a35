//! Edits inside strings: a format, a separator, or the words that a program prints.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::code::Code;
use super::line_edit::Edit;
use crate::syntax::TokenKind;

/// The parts of a string that are not printed as they stand.
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%[-0-9]*(?:\.[0-9]*)?l*[a-zA-Z]|\\.|\{[^{}]*\}").expect("valid"));

/// A number in a line of output, or what stands for one in a string.
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"%[- 0-9]*(?:\.[0-9]*)?l*[dfiu]|\{[^{}]*\}|-?[0-9]+(?:\.[0-9]+)?").expect("valid")
});

const OTHER_WORDS: &str = "other words than were asked for";

/// How many new wordings are tried for one string.
const MOST_WORDINGS: usize = 8;

/// The bytes between the quotes of word `at`, if it is a string.
fn inside_quotes(code: &Code, at: usize) -> Option<Range<usize>> {
    let word =
        code.words.get(at).filter(|word| word.kind == TokenKind::String && !word.is_directive)?;
    let (open, close) = (word.text.find(['"', '\''])?, word.text.rfind(['"', '\''])?);
    (open < close).then(|| word.range.start + open + 1..word.range.start + close)
}

pub(super) fn has_fraction(string: &str) -> bool {
    let is_fraction = |format: &str| format.starts_with('%') && format.ends_with(['f', 'g', 'e']);
    PLACEHOLDER.find_iter(string).any(|found| is_fraction(found.as_str()))
}

pub(super) fn formats(code: &Code, at: usize) -> Vec<Edit> {
    let Some(inside) = inside_quotes(code, at) else { return vec![] };
    let mut edits = Vec::new();
    for found in PLACEHOLDER.find_iter(&code.text[inside.clone()]) {
        let others: &[&str] = match found.as_str() {
            "\\n" => &["", " "],
            "%c" => &[" %c", "%d", "%s"],
            "%s" => &["%c", "%[^\\n]"],
            own if own.starts_with('%') && own.ends_with('f') => {
                &["%d", "%f", "%lf", "%.0f", "%.1f", "%.2f", "%.3f", "%.4f"]
            }
            own if own.starts_with('%') => &["%d", "%lld", "%f", "%c", "%02d"],
            _ => &[],
        };
        let bytes = inside.start + found.start()..inside.start + found.end();
        edits.extend(others.iter().map(|other| {
            let cause = match other.trim() {
                "" => "a line break too many".into(),
                _ => format!("`{}` for `{other}`", found.as_str()),
            };
            code.edit(at, bytes.clone(), other, cause)
        }));
    }
    let prints = |name: &str| {
        ["print", "puts", "write", "log"].iter().any(|part| name.to_lowercase().contains(part))
    };
    if code.before(at) == "(" && prints(code.before(at - 1)) {
        for (separator, cause) in [("\\n", "a missing line break"), (" ", "a missing space")] {
            let ends = [inside.end, inside.start];
            edits.extend(ends.map(|end| code.edit(at, end..end, separator, cause)));
        }
    }
    edits.into_iter().flatten().collect()
}

/// Edits that make the string which printed the first wrong character say what was expected.
pub fn rewordings(code: &Code, expected: &str, actual: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let lines = |text| str::lines(text).map(str::trim).filter(|line| !line.is_empty());
    let printed = lines(actual).chain(std::iter::repeat(""));
    if let Some((wanted, _)) = lines(expected).zip(printed).find(|(wanted, own)| wanted != own) {
        edits.extend((0..code.words.len()).filter_map(|at| printing(code, at, wanted)));
    }

    let spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (expected, actual) = (spaced(expected), spaced(actual));
    let alike = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b);
    let agreed: usize = alike.map(|(c, _)| c.len_utf8()).sum();
    for at in 0..code.words.len() {
        for bytes in inside_quotes(code, at).into_iter().flat_map(|all| fixed_parts(code, all)) {
            let part = spaced(&code.text[bytes.clone()]);
            // Putting the expected number in its place would only copy one case's answer.
            if part.parse::<f64>().is_ok() {
                continue;
            }
            let mut starts = agreed.saturating_sub(part.len())..=agreed + 1;
            let is_printed_at =
                |start: &usize| actual.get(*start..).is_some_and(|rest| rest.starts_with(&part));
            let Some(start) = starts.find(is_printed_at) else { continue };
            let wanted = expected.get(start.min(agreed)..).unwrap_or_default();
            let reworded = |new| code.edit(at, bytes.clone(), new, OTHER_WORDS);
            edits.extend(beginnings(wanted, part.len()).into_iter().filter_map(reworded));
        }
    }
    edits
}

pub fn is_rewording(edit: &Edit) -> bool {
    edit.cause == OTHER_WORDS
}

/// The string as the `wanted` line, with its own values in the places of that line's numbers.
fn printing(code: &Code, at: usize, wanted: &str) -> Option<Edit> {
    let inside = inside_quotes(code, at)?;
    let own = code.text[inside.clone()].trim_end_matches("\\n");
    let mut values = VALUE.find_iter(own).map(|value| value.as_str()).peekable();
    let is_plain = wanted.contains(char::is_alphabetic) && !wanted.contains(['"', '\'', '\\', '%']);
    if values.peek().is_none() || !is_plain || code.before(at.checked_sub(1)?).ends_with("scanf") {
        return None;
    }
    let (mut new, mut copied) = (String::new(), 0);
    for number in VALUE.find_iter(wanted) {
        let decimals = number.as_str().split_once('.').map_or(0, |(_, digits)| digits.len());
        new += &wanted[copied..number.start()];
        new += &match values.next()? {
            value if has_fraction(value) => format!("%.{decimals}f"),
            value => value.into(),
        };
        copied = number.end();
    }
    new += &wanted[copied..];
    code.edit(at, inside.start..inside.start + own.len(), &new, OTHER_WORDS)
}

/// The stretches of a string between its placeholders, without the spaces around them.
fn fixed_parts(code: &Code, inside: Range<usize>) -> Vec<Range<usize>> {
    let text = &code.text[inside.clone()];
    let placeholders = PLACEHOLDER.find_iter(text).map(|found| found.range());
    let (mut parts, mut start) = (Vec::new(), 0);
    for next in placeholders.chain(std::iter::once(text.len()..text.len())) {
        let part = &text[start..next.start];
        let end = inside.start + start + part.trim_end().len();
        parts.extend((!part.trim().is_empty()).then(|| end - part.trim().len()..end));
        start = next.end;
    }
    parts
}

/// The beginnings of `text` that split no word and need no escape, nearest in length first.
fn beginnings(text: &str, length: usize) -> Vec<&str> {
    let is_in_word = |end: usize| {
        text[..end].ends_with(char::is_alphanumeric)
            && text[end..].starts_with(char::is_alphanumeric)
    };
    let longest = text.find(['"', '\\']).unwrap_or(text.len()).min(length + 60);
    let mut ends: Vec<_> =
        (0..=longest).filter(|&end| text.is_char_boundary(end) && !is_in_word(end)).collect();
    ends.sort_by_key(|end| end.abs_diff(length));
    ends.truncate(MOST_WORDINGS);
    ends.into_iter().chain([0]).map(|end| &text[..end]).collect()
}
