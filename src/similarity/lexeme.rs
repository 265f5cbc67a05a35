//! The tokens of a program's files as one list, each with its text and its place.

use std::ops::Range;

use crate::language::Language;
use crate::model::SourceText;
use crate::syntax::TokenKind;

#[derive(Debug, Clone, Copy)]
pub struct Lexeme<'s> {
    pub kind: TokenKind,
    pub text: &'s str,
    pub file: usize,
    /// Its first byte in the file.
    pub start: usize,
}

impl Lexeme<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether it is one of these keywords, names or marks. Pascal and PHP ignore a keyword's case.
    pub fn is_any(&self, texts: &[&str]) -> bool {
        match self.kind {
            TokenKind::Keyword => texts.iter().any(|text| text.eq_ignore_ascii_case(self.text)),
            _ => texts.contains(&self.text),
        }
    }

    /// The runs of letters and digits in a comment or a string.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
    }
}

/// Everything but spacing.
pub struct Lexemes<'s> {
    pub code: Vec<Lexeme<'s>>,
    pub comments: Vec<Lexeme<'s>>,
}

impl<'s> Lexemes<'s> {
    pub fn new(language: &Language, files: &'s [SourceText]) -> Self {
        let (mut code, mut comments) = (Vec::new(), Vec::new());
        for (file, source) in files.iter().enumerate() {
            for token in language.tokens(source.text.as_bytes()) {
                let (kind, start) = (token.kind, token.range.start);
                let lexeme = Lexeme { kind, text: &source.text[token.range], file, start };
                match kind {
                    TokenKind::Comment => comments.push(lexeme),
                    _ if kind == TokenKind::Space || lexeme.text == "\\" => {}
                    _ => code.push(lexeme),
                }
            }
        }
        Self { code, comments }
    }
}
