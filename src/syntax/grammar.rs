//! The tree-sitter grammars, and parsing within limits.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::ControlFlow;

use tree_sitter::{Language, ParseOptions, Parser, Tree};

const MOST_BYTES: usize = 1 << 20;

/// Python's scanner keeps its open blocks in a buffer of fixed size.
const MOST_INDENTS: usize = 200;

/// The parser gets the text in pieces of this size, so that reading it over and over shows.
const PIECE: usize = 256;

pub fn of(language: &str) -> Option<Language> {
    let grammar = match language {
        "c" => tree_sitter_c::LANGUAGE,
        "cpp" => tree_sitter_cpp::LANGUAGE,
        "csharp" => tree_sitter_c_sharp::LANGUAGE,
        "go" => tree_sitter_go::LANGUAGE,
        "java" => tree_sitter_java::LANGUAGE,
        "javascript" => tree_sitter_javascript::LANGUAGE,
        "php" => tree_sitter_php::LANGUAGE_PHP,
        "python" | "python2" => tree_sitter_python::LANGUAGE,
        "rust" => tree_sitter_rust::LANGUAGE,
        _ => return None,
    };
    Some(grammar.into())
}

/// `None` for a text that is too large or too tangled. Work is counted and never timed, so the same
/// text always gives the same result.
pub fn parse(grammar: &Language, text: &str) -> Option<Tree> {
    let mut bytes = (text.len() <= MOST_BYTES).then(|| text.as_bytes().to_vec())?;
    for at in 0..bytes.len() {
        if bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
            bytes[at] = b'\n';
        }
    }
    let indents = bytes.split(|&byte| byte == b'\n').map(|line| {
        let spacing = line.iter().take_while(|byte| b" \t\x0c\\".contains(byte));
        spacing.map(|&byte| if byte == b'\t' { 8 } else { 1 }).sum::<usize>()
    });
    if indents.collect::<HashSet<_>>().len() > MOST_INDENTS {
        return None;
    }

    let budget = Cell::new(1000 + bytes.len() / 2);
    let spend = || budget.replace(budget.get().saturating_sub(1)) > 0;
    let mut piece = |at: usize, _| match bytes.get(at..).filter(|_| spend()) {
        Some(rest) => &rest[..rest.len().min(PIECE)],
        None => &[],
    };
    let mut go_on =
        |_: &_| if spend() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let mut parser = Parser::new();
    parser.set_language(grammar).expect("the grammars suit the library");
    let options = ParseOptions::new().progress_callback(&mut go_on);
    parser.parse_with_options(&mut piece, None, Some(options)).filter(|_| spend())
}
