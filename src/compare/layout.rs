//! The comparison of drawings and tables, whose spacing is part of the answer.

use super::icpc::Flags;
use super::tokens::{Parting, Token, is_space, part, runs};

#[derive(Debug, Clone, PartialEq)]
pub struct Layout {
    /// Spacing also counts at the end of a line and of the output.
    pub exact: bool,
    /// For its tolerance.
    pub flags: Flags,
}

impl Layout {
    pub(super) fn parting(&self, expected: &str, actual: &str) -> Option<Parting> {
        // Editors drop a file's last line break, so an answer without one says nothing about it.
        let actual = match actual.strip_suffix('\n') {
            Some(unended) if !expected.ends_with('\n') => unended,
            _ => actual,
        };
        let is_only_case = |a: &str, b: &str| a != b && a.eq_ignore_ascii_case(b);
        let same = |a: &str, b: &str| self.flags.same(a, b) && !is_only_case(a, b);
        part((expected, actual), |text| pieces(text, self.exact), same)
    }

    /// Whether the output has every line of the answer, spaced as it should be, with nothing but
    /// wording around them.
    pub(super) fn is_intact(
        &self,
        expected: &str,
        actual: &str,
        is_prompt: impl Fn(&str) -> bool,
    ) -> bool {
        let mut wanted = expected.trim_end().lines().peekable();
        let is_wording = |text: &str| text.is_empty() || has_words(text) && is_prompt(text);
        let mut has_begun = false;
        for line in actual.lines() {
            let is_inside = has_begun && wanted.peek().is_some();
            if wanted.next_if(|wanted| self.before(wanted, line).is_some_and(is_wording)).is_some()
            {
                has_begun = true;
            } else if !has_words(line) && (is_inside || !line.trim().is_empty()) {
                return false;
            }
        }
        wanted.next().is_none()
    }

    /// What comes before `wanted` in `line`, if the line ends with it.
    fn before<'l>(&self, wanted: &str, line: &'l str) -> Option<&'l str> {
        let (wanted, mut line) = (wanted.trim_end(), line.trim_end());
        for piece in pieces(wanted, true).collect::<Vec<_>>().iter().rev() {
            let last = line.rsplit(is_space).next().unwrap_or_default();
            line = match line.strip_suffix(piece.text) {
                _ if self.flags.same(piece.text, last) => &line[..line.len() - last.len()],
                Some(rest) => rest,
                None => return None,
            };
        }
        Some(line)
    }
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Words, line breaks, and the runs of spacing between them.
fn pieces(text: &str, keep_ends: bool) -> impl Iterator<Item = Token<'_>> {
    let text = if keep_ends { text } else { text.trim_end_matches(is_space) };
    let ends_line = move |token: &Token| {
        token.text != "\n"
            && token.text.starts_with(is_space)
            && text[token.at + token.text.len()..].starts_with('\n')
    };
    runs(text, |a, b| is_space(a) == is_space(b) && a != '\n' && b != '\n')
        .filter(move |token| keep_ends || !ends_line(token))
}

/// Whether an answer looks like a drawing or a table: its lines are indented, padded, or all marks.
pub fn is_laid_out(answer: &str) -> bool {
    let lines = || answer.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let is_shaped = |line: &str| {
        line.starts_with(' ')
            || line.contains("  ")
            || line.contains('\t')
            || !line.contains(char::is_alphanumeric)
    };
    lines().count() > 1 && lines().any(is_shaped)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    const PYRAMID: &str = "  *\n ***\n*****\n";

    fn is_prompt(text: &str) -> bool {
        text == "Rows: "
    }

    fn layout(exact: bool) -> Layout {
        Layout { exact, flags: Flags::default().with_tolerance(0.01) }
    }

    #[test]
    fn only_exact_minds_the_ends() {
        for output in ["  * \n ***\r\n*****\n", "  *\n ***\n*****", "  *\n ***\n*****\n\n"] {
            assert_eq!(layout(false).parting(PYRAMID, output), None);
            assert!(layout(true).parting(PYRAMID, output).is_some());
        }
        assert_eq!(layout(true).parting("a  1.00", "a  1.001\n"), None);
        assert!(layout(false).parting("a  1.00\n", "A  1.00\n").is_some());
    }

    #[test]
    fn wording_leaves_a_drawing_intact_and_spacing_does_not() {
        for worded in ["Rows:   *\n ***\n*****\n", "Rows?\n\n  *\n ***\n*****\n\nBye\n"] {
            assert!(layout(false).is_intact(PYRAMID, worded, is_prompt), "{worded}");
        }
        for crooked in [
            "*\n***\n*****\n",
            "   *\n  ***\n *****\n",
            "Rows: *\n***\n*****\n",
            "  *\n\n ***\n\n*****\n",
            "  *\n ***\n*****\n*******\n",
            "  *\n ***\n",
        ] {
            assert!(!layout(false).is_intact(PYRAMID, crooked, is_prompt), "{crooked}");
        }
    }

    #[test]
    fn knows_drawings_and_tables_from_plain_answers() {
        assert!([PYRAMID, "#\n##\n", "1   2\n10  20\n"].into_iter().all(is_laid_out));
        assert!(!["1 2 \n3 4 \n", "Case 1: yes\n\nCase 2: no\n"].into_iter().any(is_laid_out));
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn a_space_before_any_mark_is_crooked(drawing in "([ *█]{0,5}#\n){1,4}", at in 0..4usize) {
            prop_assert!(layout(false).is_intact(&drawing, &drawing, is_prompt));
            let marks: Vec<_> = drawing.match_indices('#').collect();
            let mut moved = drawing.clone();
            moved.insert(marks[at % marks.len()].0, ' ');
            prop_assert!(layout(false).parting(&drawing, &moved).is_some());
            prop_assert!(!layout(false).is_intact(&drawing, &moved, is_prompt));
        }
    }
}
