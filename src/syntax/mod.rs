//! The only code that reads source.
//!
//! A language's [`Syntax`] reads at two depths. Its `lexer` splits any bytes in any language into
//! [`Token`]s, however broken they are. Its tree-sitter `grammar` gives a [`Source`]: definitions,
//! names, imports, loops and statements. [`Reach`] follows the names from where a program starts,
//! and `construct` finds what a problem forbids or requires.

mod construct;
mod grammar;
mod imports;
mod lexer;
mod reach;
mod reader;
mod search;
mod signature;
mod source;
#[cfg(test)]
mod tests;

pub use construct::Construct;
use lexer::Lexer;
pub use lexer::{Token, TokenKind};
pub use reach::Reach;
pub use search::Within;
pub use source::{Defined, Definition, Name, Parameter, Purpose, Source, Span, Statement};

#[derive(Debug)]
pub struct Syntax {
    lexer: Lexer,
    grammar: Option<tree_sitter::Language>,
}

impl Syntax {
    /// That of the language of this id. `comments` is a pattern to use in place of its usual one.
    pub fn new(language: &str, comments: Option<&str>) -> Self {
        Self { lexer: Lexer::new(language, comments), grammar: grammar::of(language) }
    }

    /// Every token of the source, spacing and comments included.
    pub fn tokens(&self, source: &[u8]) -> Vec<Token> {
        self.lexer.tokens(source)
    }

    /// The text with a space for each token of these kinds.
    pub fn without(&self, kinds: &[TokenKind], text: &str) -> String {
        let kept =
            |token: Token| if kinds.contains(&token.kind) { " " } else { &text[token.range] };
        self.tokens(text.as_bytes()).into_iter().map(kept).collect()
    }

    pub fn read<'s>(&self, text: &'s str) -> Source<'s> {
        match self.grammar.as_ref().and_then(|grammar| grammar::parse(grammar, text)) {
            Some(tree) => reader::read(&tree, text),
            None => Source::unread(text),
        }
    }
}
