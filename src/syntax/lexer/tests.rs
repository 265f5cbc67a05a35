use std::sync::LazyLock;

use proptest::prelude::*;

use super::{Lexer, TokenKind};
use crate::syntax::tests::seeded;

/// Every built-in language's, and that of one which an exam adds.
static LEXERS: LazyLock<Vec<Lexer>> = LazyLock::new(|| {
    let ids = "c cpp csharp executable go java javascript pascal php python ruby rust other";
    ids.split(' ').map(|id| Lexer::new(id, None)).collect()
});

fn of_kind<'s>(lexer: &Lexer, source: &'s str, kind: TokenKind) -> Vec<&'s str> {
    let tokens = lexer.tokens(source.as_bytes()).into_iter();
    tokens.filter(|token| token.kind == kind).map(|token| &source[token.range]).collect()
}

#[test]
fn tells_each_kind() {
    let (lexer, source) = (Lexer::new("c", None), "if (é1 <= 1.5e-3) x >>= 0xE+'a'; // Why");
    assert_eq!(of_kind(&lexer, source, TokenKind::Keyword), ["if"]);
    assert_eq!(of_kind(&lexer, source, TokenKind::Name), ["é1", "x"]);
    assert_eq!(of_kind(&lexer, source, TokenKind::Number), ["1.5e-3", "0xE"]);
    assert_eq!(of_kind(&lexer, source, TokenKind::Operator), ["(", "<=", ")", ">>=", "+", ";"]);
    assert_eq!(of_kind(&Lexer::new("pascal", None), "Array[1..9]", TokenKind::Number), ["1", "9"]);
    assert_eq!(
        of_kind(&Lexer::new("pascal", None), "BEGIN a End", TokenKind::Keyword),
        ["BEGIN", "End"]
    );
}

/// Strings are marked «so», and comments ‹so›.
#[test]
fn finds_the_strings_and_comments_of_each_language() {
    for (language, marked) in [
        (
            "c",
            "#include «<a//b.h>»\nf(«\"/* \\\" \"», «'\"'»); ‹/* \" */› a < b; ‹// it's \\\n on›\nx",
        ),
        ("c", "«\"left open»\nx ‹/* left open›"),
        ("cpp", "n = 1'000; «R\"x(a)\" // )x\"» ‹// c›"),
        ("java", "«\"\"\"\n \" // \\\"\"\" \"\"\"» + «\"\"» ‹// c›"),
        ("csharp", "«@\"C:\\\"» + «$\"{a} //\"» + «@\"a\"\"b\"» ‹// c›"),
        (
            "python",
            "print(«f\"Case #1: {a}\"», a // 2, «'''it's\n#'''») ‹# it's›\nif«'a'»: «r'\\''»",
        ),
        ("php", "«it's »<?php $a = «'#\n'»; ‹# why? ›?>« it's »<?= «<<<A\n AB ' \n A»; ‹// c?›\n"),
        ("javascript", "a / b / c; s.split(«/['/]/g», «`\n//`») ‹// c›"),
        ("rust", "fn f<'a>(c: &'a u8) { «'\"'»; «'é'»; «r#\"a\"b\"#» } ‹/* /* a */ b */› c"),
        ("go", "«`\\`» + «\"//\"» ‹// c›"),
        (
            "ruby",
            "puts «\"#{a}\"», «%w(' #)» ‹# c›\n‹=begin\n'\n=end›\na = «<<~END\n'\nEND»\nb << c",
        ),
        ("pascal", "«'it''s {\\'» ‹{ ' }› ‹(* ' *)› a"),
        ("executable", "echo $# ${#a} \\' «'\\'» ‹# c›"),
        ("other", "f x' «\"//\"» ‹// c›"),
    ] {
        let source = marked.replace(['«', '»', '‹', '›'], "");
        let mark = |token: super::Token| match (token.kind, &source[token.range]) {
            (TokenKind::String, text) => format!("«{text}»"),
            (TokenKind::Comment, text) => format!("‹{text}›"),
            (_, text) => text.to_owned(),
        };
        let tokens = Lexer::new(language, None).tokens(source.as_bytes());
        assert_eq!(tokens.into_iter().map(mark).collect::<String>(), marked, "{language}");
    }
}

#[test]
fn an_exams_pattern_for_comments_replaces_the_built_in_one() {
    let lexer = Lexer::new("haskell", Some("--.*|x*"));
    assert_eq!(of_kind(&lexer, "a // b \"--\" -- é\nc", TokenKind::Comment), ["-- é"]);
}

#[test]
fn counts_lines_however_they_end() {
    let tokens = Lexer::new("c", None).tokens(b"a\nb\r\nc\rd /*\n*/ e");
    let names = tokens.iter().filter(|token| token.kind == TokenKind::Name);
    assert_eq!(names.map(|token| token.line).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
}

const PIECES: &[&str] = &[
    "\"", "'", "`", "\\", "/", "*", "#", "\n", "\r", " ", "(", ")", "{", "}", "[", "<", "<<<", "?",
    ">", "=", "R", "r", "END", "1", ".", "é", "你", "\u{feff}", "@", "$", "%w", "#include",
    "\"\"\"",
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn tokens_are_whole_characters_that_make_up_the_text(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24),
    ) {
        let source = pieces.concat();
        for lexer in &*LEXERS {
            let tokens = lexer.tokens(source.as_bytes());
            prop_assert!(tokens.iter().all(|token| !token.range.is_empty()));
            let joined: String = tokens.into_iter().map(|token| &source[token.range]).collect();
            prop_assert_eq!(&joined, &source);
        }
    }

    #[test]
    fn a_rule_that_matches_is_among_those_tried(
        first: u8,
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..6),
    ) {
        let source = [&[first], pieces.concat().as_bytes()].concat();
        for matcher in LEXERS.iter().flat_map(|lexer| &lexer.matchers) {
            for (at, &byte) in source.iter().enumerate() {
                prop_assert!(matcher.can_start_with(byte) || matcher.token_at(&source, at).is_none());
            }
        }
    }

    #[test]
    fn any_bytes_can_be_split(source in prop::collection::vec(any::<u8>(), 0..40)) {
        for lexer in &*LEXERS {
            let bytes = lexer.tokens(&source).into_iter().flat_map(|token| &source[token.range]);
            prop_assert!(bytes.eq(&source));
        }
    }
}
