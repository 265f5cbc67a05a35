//! A short account of the first difference between two texts.

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::Parting;
use super::tokens::is_space;
use crate::model::{Detail, DiffLine, Failure, text};

/// Lines compared after the first difference, and characters shown on each side of it.
const LINES: usize = 3;
const REACH: usize = 36;

pub fn describe(expected: &str, actual: &str, (wanted_at, given_at): Parting) -> Failure {
    let (wanted, given) = (word_at(expected, wanted_at), word_at(actual, given_at));
    let line = actual[..given_at].matches('\n').count() + 1;
    let summary = match (wanted.as_str(), given.as_str()) {
        (_, "") if actual.trim().is_empty() => {
            format!("no output; expected `{}`", first_line(expected))
        }
        (_, "") => format!("the output ends early; expected `{wanted}` next"),
        ("", _) => format!("line {line}: expected nothing more, got `{given}`"),
        _ => format!("line {line}: expected `{wanted}`, got `{given}`"),
    };

    // Within a long word, show the character that differs.
    let pairs = expected[wanted_at..].chars().zip(actual[given_at..].chars());
    let shared: usize =
        pairs.take_while(|(a, b)| a == b && *a != '\n').map(|p| p.0.len_utf8()).sum();
    let (wanted, _) = excerpt(expected, wanted_at + shared);
    let (given, column) = excerpt(actual, given_at + shared);
    let mut lines = Vec::new();
    lines.extend(wanted.first().cloned().map(DiffLine::Expected));
    if let Some(line) = given.first() {
        lines.extend([DiffLine::Actual(line.clone()), DiffLine::Pointer(column)]);
    }
    let (wanted, given) = (wanted.get(1..).unwrap_or(&[]), given.get(1..).unwrap_or(&[]));
    for step in capture_diff_slices(Algorithm::Myers, wanted, given) {
        lines.extend(step.iter_changes(wanted, given).map(|change| match change.tag() {
            ChangeTag::Delete => DiffLine::Expected(change.value()),
            ChangeTag::Insert => DiffLine::Actual(change.value()),
            ChangeTag::Equal => DiffLine::Same(change.value()),
        }));
    }
    Failure { summary, detail: Detail::Diff(lines), ..Failure::default() }
}

/// Makes a piece of output short and visible.
pub fn quote(piece: &str) -> String {
    text::visible_line(&text::head(piece, 2, REACH)).into_owned()
}

fn first_line(text: &str) -> String {
    quote(text.trim_start().lines().next().unwrap_or_default())
}

/// The word from `at` on, or the one character of spacing that is there.
fn word_at(text: &str, at: usize) -> String {
    let rest = &text[at..];
    quote(&rest[..rest.find(is_space).map_or(rest.len(), |end| end.max(1))])
}

/// The line at `at` and a few after it, made visible, and the column of `at` in the first.
fn excerpt(text: &str, at: usize) -> (Vec<String>, usize) {
    if at == text.len() && (text.is_empty() || text.ends_with('\n')) {
        return (Vec::new(), 0);
    }
    let show = |line: &str| text::visible_line(&text::head(line, 1, 2 * REACH)).into_owned();
    let before = text[..at].rsplit('\n').next().unwrap_or_default();
    let before = show(&text::tail(before, 1, REACH));
    let mut lines = text[at..].split('\n');
    let first = before.clone() + &show(lines.next().unwrap_or_default());
    let others = lines.map(|line| line.trim_end_matches(is_space)).filter(|line| !line.is_empty());
    (std::iter::once(first).chain(others.take(LINES).map(show)).collect(), before.chars().count())
}
