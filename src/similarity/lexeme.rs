//! The tokens of a program's files as one list, each with its text and its place.

use std::ops::Range;

use crate::language::{Kind, Language};
use crate::model::SourceText;

#[derive(Debug, Clone, Copy)]
pub struct Lexeme<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub file: usize,
    /// Its first byte in the file.
    pub start: usize,
    /// How far its line is indented, if no code stands before it on that line.
    pub indent: Option<usize>,
}

impl Lexeme<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether it is one of these keywords, names or marks. Pascal and PHP ignore a keyword's case.
    pub fn is_any(&self, texts: &[&str]) -> bool {
        match self.kind {
            Kind::Keyword => texts.iter().any(|text| text.eq_ignore_ascii_case(self.text)),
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
            let (mut indent, mut is_continued) = (Some(0), false);
            for token in language.tokens(source.text.as_bytes()) {
                let (kind, start) = (token.kind, token.range.start);
                let text = &source.text[token.range];
                match kind {
                    Kind::Space if is_continued => {}
                    Kind::Space => indent = indent_after(text).or(indent),
                    Kind::Comment => comments.push(Lexeme { kind, text, file, start, indent }),
                    _ if text == "\\" => {}
                    _ => code.push(Lexeme { kind, text, file, start, indent: indent.take() }),
                }
                is_continued = text == "\\";
            }
        }
        Self { code, comments }
    }
}

/// The width of what follows the last line break, if there is one.
fn indent_after(spacing: &str) -> Option<usize> {
    let (_, last_line) = spacing.rsplit_once(['\n', '\r'])?;
    Some(last_line.chars().map(|c| if c == '\t' { 8 } else { 1 }).sum())
}
