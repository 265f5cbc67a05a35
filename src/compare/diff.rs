//! A short account of the first difference between two texts.

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::Parting;
use super::tokens::is_space;
use crate::model::{Detail, DiffLine, Failure, text};

/// Lines compared after the first difference, and characters shown on each side of it.
const LINES: usize = 3;
const REACH: usize = 36;

/// What [`word_at`] gives at a line break.
const LINE_END: &str = "\\n";

pub fn describe(expected: &str, actual: &str, (wanted_at, given_at): Parting) -> Failure {
    let spacing = spacing_difference((expected, wanted_at), (actual, given_at));
    let wanted_at = on_same_line((expected, wanted_at), (actual, given_at));
    let given_at = on_same_line((actual, given_at), (expected, wanted_at));
    let back = shared_start_of_word(&expected[..wanted_at], &actual[..given_at]);
    let goes_on = |text: &str, at: usize| text[at..].starts_with(char::is_alphanumeric);
    let back = if goes_on(expected, wanted_at) && goes_on(actual, given_at) { back } else { 0 };
    let (wanted, given) = (word_at(expected, wanted_at - back), word_at(actual, given_at - back));
    let line = actual[..given_at].matches('\n').count() + 1;
    let summary = match (wanted.as_str(), given.as_str()) {
        (_, "") if actual.trim().is_empty() => {
            format!("no output; expected `{}`", first_line(expected))
        }
        (_, "") => format!("the output ends early; expected `{wanted}` next"),
        ("", _) => format!("line {line}: expected nothing more, got `{given}`"),
        (LINE_END, _) => format!("line {line}: expected the end of the line, got `{given}`"),
        (_, LINE_END) => format!("line {line} ends early; expected `{wanted}` next"),
        _ => format!("line {line}: expected `{wanted}`, got `{given}`"),
    };

    // Within a long word, show the character that differs.
    let pairs = expected[wanted_at..].chars().zip(actual[given_at..].chars());
    let is_passed = |c: char| c != '\n' && (spacing.is_none() || is_space(c));
    let shared: usize =
        pairs.take_while(|&(a, b)| a == b && is_passed(a)).map(|p| p.0.len_utf8()).sum();
    let (mut wanted, _) = excerpt(expected, wanted_at + shared);
    let (mut given, column) = excerpt(actual, given_at + shared);
    // The last line of a text that has ended is no partner for a new line of the other.
    if given_at == actual.len() && starts_line(expected, wanted_at) {
        given.clear();
    } else if wanted_at == expected.len() && starts_line(actual, given_at) {
        wanted.clear();
    }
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
    Failure {
        summary: spacing.unwrap_or(summary),
        detail: Detail::Diff(lines),
        ..Failure::default()
    }
}

/// In words, where both texts go on with the same word after other spacing.
fn spacing_difference(expected: (&str, usize), actual: (&str, usize)) -> Option<String> {
    let [(wanted, next), (given, other)] = [expected, actual].map(|(text, at)| {
        let start = text[..at].trim_end_matches(is_space).len();
        let end = text.len() - text[at..].trim_start_matches(is_space).len();
        (&text[start..end], word_at(text, end))
    });
    if next.is_empty() || next != other || wanted == given {
        return None;
    }
    let line = actual.0[..actual.1].matches('\n').count() + 1;
    let is_first = expected.0[..expected.1].trim().is_empty();
    let breaks = [wanted, given].map(|gap| if is_first { 0 } else { gap.matches('\n').count() });
    let [wanted, given] = [wanted, given].map(|gap| gap.rsplit('\n').next().unwrap_or_default());
    let what = match breaks {
        [(1..), 0] => "expected a new line",
        [0, (1..)] => "expected no new line",
        [fewer, more] if fewer < more => "a blank line too many",
        [more, fewer] if fewer < more => "a blank line is missing",
        _ if wanted.contains('\t') || given.contains('\t') => {
            return Some(format!(
                "line {line}: expected `{}` before `{next}`, got `{}`",
                quote(wanted),
                quote(given)
            ));
        }
        _ if wanted == given => "the line above ends in other spacing,",
        _ => {
            let spaces = text::count(wanted.len(), "space");
            return Some(format!(
                "line {line}: expected {spaces} before `{next}`, got {}",
                given.len()
            ));
        }
    };
    Some(format!("line {line}: {what} before `{next}`"))
}

/// Where one text has begun a new line and the other goes on with the old, the old line differs.
fn on_same_line((text, at): (&str, usize), (other, other_at): (&str, usize)) -> usize {
    let words_before = |text, at| line_before(text, at).split(is_space).filter(|w| !w.is_empty());
    let end = text[..at].trim_end_matches(is_space).len();
    let goes_on = !starts_line(other, other_at) && other_at < other.len();
    match text[end..at].find('\n') {
        Some(gap) if goes_on && words_before(text, end).eq(words_before(other, other_at)) => {
            end + gap
        }
        _ => at,
    }
}

/// How many letters both texts end with alike, as the `C` before the digits of `C2` and `C3`.
fn shared_start_of_word(a: &str, b: &str) -> usize {
    let pairs = a.bytes().rev().zip(b.bytes().rev()).take(REACH / 2);
    pairs.take_while(|(a, b)| a == b && a.is_ascii_alphabetic()).count()
}

fn line_before(text: &str, at: usize) -> &str {
    text[..at].rsplit('\n').next().unwrap_or_default()
}

/// Whether a new line, which is not the first, has nothing but spacing before `at`.
fn starts_line(text: &str, at: usize) -> bool {
    text[..at].contains('\n') && line_before(text, at).chars().all(is_space)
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
    let before = show(&text::tail(line_before(text, at), 1, REACH));
    let mut lines = text[at..].split('\n');
    let first = before.clone() + &show(lines.next().unwrap_or_default());
    let others = lines.map(|line| line.trim_end_matches(is_space)).filter(|line| !line.is_empty());
    (std::iter::once(first).chain(others.take(LINES).map(show)).collect(), before.chars().count())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The texts part at the `|` in each.
    fn shown(expected: &str, actual: &str) -> String {
        let parting = (expected.find('|').unwrap(), actual.find('|').unwrap());
        let failure = describe(&expected.replace('|', ""), &actual.replace('|', ""), parting);
        format!("{}\n{}", failure.summary, failure.detail)
    }

    #[test]
    fn a_line_is_set_against_its_own_partner() {
        assert_eq!(
            shown("#1: 7\n|#2: 8\n", "#1: 7 |9\n#2: 8\n"),
            "line 1: expected the end of the line, got `9`\n- #1: 7\n+ #1: 7 9\n        ^\n  #2: 8\n"
        );
        assert_eq!(
            shown("#1: |7\n#2: 8\n", "#1:\n|#2: 8\n"),
            "line 1 ends early; expected `7` next\n- #1: 7\n+ #1:\n     ^\n  #2: 8\n"
        );
        assert_eq!(
            shown("#1: 7\n|#2: 8\n", "#1: 7|"),
            "the output ends early; expected `#2:` next\n- #2: 8\n"
        );
    }

    #[test]
    fn wrong_spacing_is_pointed_at_where_it_is() {
        assert!(shown(" |## ##\n", "  |## ##\n").ends_with("+   ## ##\n    ^\n"));
    }

    #[test]
    fn a_word_is_quoted_whole() {
        assert!(shown("1: C|2\n", "1: C|3\n").starts_with("line 1: expected `C2`, got `C3`"));
    }

    #[test]
    fn a_prompt_does_not_move_the_difference() {
        assert!(shown("1\n|2\n", "n? 1\nn? |3\n").contains("- 2\n+ n? 3\n"));
    }
}
