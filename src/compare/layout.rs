//! The comparison of drawings and tables, whose spacing is part of the answer.

use super::icpc::Flags;
use super::tokens::{Parting, Token, is_space, part, runs};

const PROMPT_ENDS: [char; 3] = [':', '?', '>'];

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

    /// Where the output fails to have every line of the answer, spaced as it should be, with nothing
    /// but wording around them.
    pub(super) fn first_flaw(
        &self,
        expected: &str,
        actual: &str,
        is_prompt: impl Fn(&str) -> bool,
    ) -> Option<Parting> {
        // An answer's prompts have left blank lines ahead of it.
        let mut wanted =
            lines(expected.trim_end()).skip_while(|line| line.text.is_empty()).peekable();
        let is_wording = |text: &str| text.is_empty() || has_words(text) && is_prompt(text);
        let (mut has_begun, mut suspect) = (false, None);
        for line in lines(actual) {
            let is_inside = has_begun && wanted.peek().is_some();
            if wanted
                .next_if(|wanted| self.before(wanted.text, line.text).is_some_and(is_wording))
                .is_some()
            {
                (has_begun, suspect) = (true, None);
            } else if has_words(line.text) {
                suspect.get_or_insert(line);
            } else if is_inside || !line.text.trim().is_empty() {
                let line =
                    suspect.filter(|it| !it.text.trim_end().ends_with(PROMPT_ENDS)).unwrap_or(line);
                return Some(self.parting_from(expected, wanted.peek(), actual, line));
            }
        }
        let missing = wanted.next()?;
        Some(suspect.map_or((missing.at, actual.len()), |line| {
            self.parting_from(expected, Some(&missing), actual, line)
        }))
    }

    /// Where two texts part, from these lines on. A prompt at the start of the output's is passed by.
    fn parting_from(
        &self,
        expected: &str,
        wanted: Option<&Token>,
        actual: &str,
        line: Token,
    ) -> Parting {
        let is_drawn = wanted.is_some_and(|wanted| !has_words(wanted.text));
        let prompt = line.text.rfind(PROMPT_ENDS).filter(|_| is_drawn && has_words(line.text));
        let prompt =
            prompt.map_or(0, |at| at + 1 + usize::from(line.text[at + 1..].starts_with(' ')));
        let (from, to) = (wanted.map_or(expected.len(), |wanted| wanted.at), line.at + prompt);
        let (wanted_at, given_at) =
            self.parting(&expected[from..], &actual[to..]).unwrap_or_default();
        (from + wanted_at, to + given_at)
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

fn lines(text: &str) -> impl Iterator<Item = Token<'_>> {
    runs(text, |last, _| last != '\n')
        .map(|line| Token { text: line.text.trim_end_matches(['\r', '\n']), ..line })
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
            assert!(layout(false).first_flaw(PYRAMID, worded, is_prompt).is_none(), "{worded}");
        }
        for crooked in [
            "*\n***\n*****\n",
            "   *\n  ***\n *****\n",
            "Rows: *\n***\n*****\n",
            "  *\n\n ***\n\n*****\n",
            "  *\n ***\n*****\n*******\n",
            "  *\n ***\n",
        ] {
            assert!(layout(false).first_flaw(PYRAMID, crooked, is_prompt).is_some(), "{crooked}");
        }
    }

    #[test]
    fn a_flaw_is_told_in_words_and_where_it_is() {
        let told = |output| {
            let parting = layout(false).first_flaw(PYRAMID, output, is_prompt).unwrap();
            crate::compare::diff::describe(PYRAMID, output, parting).summary
        };
        assert_eq!(told("   *\n  ***\n *****\n"), "line 1: expected 2 spaces before `*`, got 3");
        assert_eq!(told("Rows: *\n***\n*****\n"), "line 1: expected 2 spaces before `*`, got 1");
        assert_eq!(told("  *\n\n ***\n"), "line 2: a blank line too many before `***`");
        assert_eq!(told("Rows:   *\n ***\n****\n"), "line 3: expected `*****`, got `****`");
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn a_space_before_any_mark_is_crooked(drawing in "([ *█]{0,5}#\n){1,4}", at in 0..4usize) {
            prop_assert!(layout(false).first_flaw(&drawing, &drawing, is_prompt).is_none());
            let marks: Vec<_> = drawing.match_indices('#').collect();
            let mut moved = drawing.clone();
            moved.insert(marks[at % marks.len()].0, ' ');
            prop_assert!(layout(false).parting(&drawing, &moved).is_some());
            prop_assert!(layout(false).first_flaw(&drawing, &moved, is_prompt).is_some());
        }
    }
}
