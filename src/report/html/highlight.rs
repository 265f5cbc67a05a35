//! Marks where an output and its answer differ.

use regex::{Regex, regex};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::model::DiffLine;

/// Longer texts are not marked word by word. Their first difference is shown apart.
const MOST_LINES: usize = 16;
const MOST_BYTES: usize = 1200;

#[derive(Debug, PartialEq)]
pub struct Stretch<'a> {
    pub text: &'a str,
    pub is_marked: bool,
}

pub struct MarkedPair<'a> {
    pub expected: Vec<Stretch<'a>>,
    pub actual: Vec<Stretch<'a>>,
}

/// One line of a diff, with a label in place of its sign and a mark in place of its pointer.
pub struct MarkedLine<'a> {
    pub label: &'static str,
    pub class: &'static str,
    pub stretches: Vec<Stretch<'a>>,
}

/// `None` if either text is too long to take in at once.
pub fn marked_pair<'a>(expected: &'a str, actual: &'a str) -> Option<MarkedPair<'a>> {
    let is_short = |text: &str| text.len() <= MOST_BYTES && text.lines().count() <= MOST_LINES;
    if !is_short(expected) || !is_short(actual) {
        return None;
    }
    // Spacing is marked only where nothing else differs.
    let by_words = compare(expected, actual, regex!(r"-?[\p{L}\p{N}]+(\.[0-9]+)?|\S"));
    let differs = by_words.expected.iter().chain(&by_words.actual).any(|own| own.is_marked);
    Some(if differs { by_words } else { compare(expected, actual, regex!(r"[^\r]")) })
}

fn compare<'a>(expected: &'a str, actual: &'a str, unit: &Regex) -> MarkedPair<'a> {
    let [wanted, given] = [expected, actual].map(|text| unit.find_iter(text).collect::<Vec<_>>());
    let [old, new] =
        [&wanted, &given].map(|units| Vec::from_iter(units.iter().map(|u| u.as_str())));
    let mut steps = capture_diff_slices(Algorithm::Myers, &old, &new);
    steps.retain(|step| step.tag() != DiffTag::Equal);
    let span = |units: &[regex::Match]| Some(units.first()?.start()..units.last()?.end());
    MarkedPair {
        expected: cut(expected, steps.iter().filter_map(|step| span(&wanted[step.old_range()]))),
        actual: cut(actual, steps.iter().filter_map(|step| span(&given[step.new_range()]))),
    }
}

pub fn marked_lines(lines: &[DiffLine]) -> Vec<MarkedLine<'_>> {
    // The pointer belongs to the first actual line, and holds for an expected one that starts alike.
    let start = lines.windows(2).find_map(|pair| match pair {
        [DiffLine::Actual(line), DiffLine::Pointer(column)] => {
            Some(&line[..line.char_indices().nth(*column).map_or(line.len(), |(at, _)| at)])
        }
        _ => None,
    });
    let pointer = lines.iter().position(|line| matches!(line, DiffLine::Pointer(_))).unwrap_or(0);
    let mut marked = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let (label, class, text) = match line {
            DiffLine::Expected(text) => ("expected", "expected", text),
            DiffLine::Actual(text) => ("printed", "actual", text),
            DiffLine::Same(text) => ("both", "same", text),
            DiffLine::Pointer(_) => continue,
        };
        let from = start.filter(|start| at < pointer && text.starts_with(start)).map(str::len);
        let word = from.map(|from| {
            let rest = &text[from..];
            from..from + rest.find(' ').map_or(rest.len(), |end| end.max(1))
        });
        marked.push(MarkedLine { label, class, stretches: cut(text, word.into_iter()) });
    }
    marked
}

/// The text between backticks is marked, as a summary quotes code and output that way.
pub fn marked_quotes(sentence: &str) -> Vec<Stretch<'_>> {
    if !sentence.matches('`').count().is_multiple_of(2) {
        return vec![Stretch { text: sentence, is_marked: false }];
    }
    let stretch = |(at, text)| Stretch { text, is_marked: at % 2 == 1 };
    sentence.split('`').enumerate().map(stretch).collect()
}

fn cut(text: &str, marks: impl Iterator<Item = std::ops::Range<usize>>) -> Vec<Stretch<'_>> {
    let (mut stretches, mut done) = (Vec::new(), 0);
    for mark in marks {
        stretches.push(Stretch { text: &text[done..mark.start], is_marked: false });
        done = mark.end;
        stretches.push(Stretch { text: &text[mark], is_marked: true });
    }
    stretches.push(Stretch { text: &text[done..], is_marked: false });
    stretches.retain(|stretch| !stretch.text.is_empty());
    stretches
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    fn shown(stretches: &[Stretch]) -> String {
        let show = |own: &Stretch| match own.is_marked {
            true => format!("[{}]", own.text),
            false => own.text.to_owned(),
        };
        stretches.iter().map(show).collect()
    }

    fn pair(expected: &str, actual: &str) -> [String; 2] {
        let pair = marked_pair(expected, actual).unwrap();
        [shown(&pair.expected), shown(&pair.actual)]
    }

    #[test]
    fn marks_the_words_that_differ_or_else_the_spacing() {
        assert_eq!(pair("a: 17\nb\n", "a:  -17\r\nb"), ["a: [17]\nb\n", "a:  [-17]\r\nb"]);
        assert_eq!(pair("a b\n", "a  b\n"), ["a b\n", "a [ ]b\n"]);
        assert!(marked_pair("1\n", &"1\n".repeat(99)).is_none());
    }

    #[test]
    fn a_pointer_becomes_a_mark() {
        let (expected, actual) = (DiffLine::Expected("é 0110 x".into()), "é 0101 x".into());
        let lines = [expected, DiffLine::Actual(actual), DiffLine::Pointer(4)];
        let shown: Vec<_> = marked_lines(&lines).iter().map(|own| shown(&own.stretches)).collect();
        assert_eq!(shown, ["é 01[10] x", "é 01[01] x"]);
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn marking_loses_no_text(a in "[a1é. \r\n-]{0,14}", b in "[a1é. \r\n-]{0,14}") {
            prop_assert_eq!(pair(&a, &b).map(|text| text.replace(['[', ']'], "")), [a, b]);
        }
    }
}
