//! A source's lines, cut into keywords, numbers, strings, comments and the rest.

use crate::language::Language;
use crate::model::text::lines;
use crate::syntax::TokenKind;

pub struct Piece<'a> {
    /// A class of the style sheet, or empty.
    pub class: &'static str,
    pub text: &'a str,
}

/// The pieces of each of the [`lines`]. Without a language, a line is one piece.
pub fn coloured_lines<'a>(text: &'a str, language: Option<&Language>) -> Vec<Vec<Piece<'a>>> {
    let tokens = language.map(|own| own.tokens(text.as_bytes())).unwrap_or_default();
    let runs = tokens.chunk_by(|a, b| class(a.kind) == class(b.kind));
    let mut runs = runs.map(|run| (class(run[0].kind), run[run.len() - 1].range.end)).peekable();
    let pieces = |line: &'a str| {
        let mut at = line.as_ptr().addr() - text.as_ptr().addr();
        let (end, mut pieces) = (at + line.len(), Vec::new());
        while at < end {
            while runs.next_if(|&(_, run_end)| run_end <= at).is_some() {}
            let (class, run_end) = runs.peek().copied().unwrap_or(("", end));
            pieces.push(Piece { class, text: &text[at..run_end.min(end)] });
            at = run_end;
        }
        pieces
    };
    lines(text).map(pieces).collect()
}

fn class(kind: TokenKind) -> &'static str {
    match kind {
        TokenKind::Keyword => "keyword",
        TokenKind::Number => "number",
        TokenKind::String => "string",
        TokenKind::Comment => "comment",
        TokenKind::Name | TokenKind::Operator | TokenKind::Space => "",
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;
    use crate::report::fixture::LANGUAGES;

    #[test]
    fn a_token_of_several_lines_is_coloured_on_each() {
        let lines = coloured_lines("int a = 1; /* é\r\nb */ f(\"c\");", LANGUAGES.get("c"));
        let shown = |line: &Vec<Piece>| -> String {
            line.iter().map(|own| format!("{}[{}]", own.class, own.text)).collect()
        };
        assert_eq!(
            lines.iter().map(shown).collect::<Vec<_>>(),
            [
                "keyword[int][ a = ]number[1][; ]comment[/* é]",
                "comment[b */][ f(]string[\"c\"][);]"
            ]
        );
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn colouring_loses_no_text(text in "(if|[a1é\"/* \r\n]){0,20}", id in "c|python|unknown") {
            let joined = |line: Vec<Piece>| line.iter().map(|own| own.text).collect::<String>();
            let coloured = coloured_lines(&text, LANGUAGES.get(&id)).into_iter().map(joined);
            prop_assert_eq!(Vec::from_iter(coloured), Vec::from_iter(lines(&text)));
        }
    }
}
