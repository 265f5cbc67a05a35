//! Finds statements and blocks without parsing, so that code that does not compile has them too.

use std::ops::Range;

use super::lexeme::Lexeme;
use crate::language::{Kind, Language};

/// What ends a statement and a block in a language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    SemicolonsAndBraces,
    LinesAndBraces,
    LinesAndIndents,
}

impl Syntax {
    pub fn of(language: &Language) -> Self {
        match language.id.as_str() {
            "python" | "python2" | "ruby" => Self::LinesAndIndents,
            "go" | "javascript" | "executable" => Self::LinesAndBraces,
            _ => Self::SemicolonsAndBraces,
        }
    }
}

/// Both ranges are places in the program's code, and start together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement {
    /// Up to its block or its semicolon. It is never empty.
    pub head: Range<usize>,
    pub whole: Range<usize>,
    pub has_block: bool,
}

/// Every statement, at any depth.
pub fn statements(code: &[Lexeme], syntax: Syntax) -> Vec<Statement> {
    let mut splitter = Splitter::default();
    for file in code.chunk_by(|a, b| a.file == b.file) {
        let end = splitter.start + file.len();
        match syntax {
            Syntax::LinesAndIndents => splitter.split_at_indents(&code[..end]),
            _ => splitter.split_at_braces(&code[..end], syntax == Syntax::LinesAndBraces),
        }
        splitter.end_statement(end, end);
        splitter.brackets = 0;
    }
    splitter.found.retain(|statement| !statement.head.is_empty());
    splitter.found
}

#[derive(Default)]
struct Splitter {
    found: Vec<Statement>,
    /// Where the current statement began.
    start: usize,
    /// How many brackets it has left open.
    brackets: usize,
}

/// A statement whose `{` is not yet closed.
struct OpenBlock {
    head: Range<usize>,
    brackets: usize,
}

impl Splitter {
    fn end_statement(&mut self, head_end: usize, end: usize) {
        if self.start < head_end {
            let (head, whole) = (self.start..head_end, self.start..end);
            self.found.push(Statement { head, whole, has_block: false });
        }
        self.start = end;
    }

    fn split_at_braces(&mut self, code: &[Lexeme], lines_end_statements: bool) {
        let (mut open, mut in_directive) = (Vec::new(), false);
        for (at, lexeme) in code.iter().enumerate().skip(self.start) {
            if lexeme.indent.is_some() {
                let is_directive = lexeme.kind == Kind::Keyword && lexeme.text.starts_with('#');
                let is_new = lines_end_statements && self.brackets == 0 && lexeme.text != "{";
                if in_directive || is_directive || is_new {
                    self.end_statement(at, at);
                }
                in_directive = is_directive;
            }
            match lexeme.text {
                _ if in_directive => {}
                "(" | "[" => self.brackets += 1,
                ")" | "]" => self.brackets = self.brackets.saturating_sub(1),
                ";" if self.brackets == 0 => self.end_statement(at, at + 1),
                "{" => {
                    open.push(OpenBlock { head: self.start..at, brackets: self.brackets });
                    (self.start, self.brackets) = (at + 1, 0);
                }
                "}" => {
                    self.end_statement(at, at + 1);
                    let Some(OpenBlock { head, brackets }) = open.pop() else { continue };
                    self.brackets = brackets;
                    if brackets > 0 {
                        // The block was an argument, so its statement goes on.
                        self.start = head.start;
                        continue;
                    }
                    let semicolon = code.get(at + 1).is_some_and(|next| next.text == ";");
                    let whole = head.start..at + 1 + usize::from(semicolon);
                    self.found.push(Statement { head, whole, has_block: true });
                }
                _ => {}
            }
        }
    }

    fn split_at_indents(&mut self, code: &[Lexeme]) {
        let first = self.found.len();
        for (at, lexeme) in code.iter().enumerate().skip(self.start) {
            if lexeme.indent.is_some() && self.brackets == 0 {
                self.end_statement(at, at);
            }
            match lexeme.text {
                "(" | "[" | "{" => self.brackets += 1,
                ")" | "]" | "}" => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
        }
        self.end_statement(code.len(), code.len());

        // Going backwards, each line takes in the lines after it that are indented further.
        let mut later: Vec<Range<usize>> = Vec::new();
        for line in self.found[first..].iter_mut().rev() {
            let indent = code[line.head.start].indent;
            while let Some(inner) = later.pop_if(|next| code[next.start].indent > indent) {
                (line.whole.end, line.has_block) = (inner.end, true);
            }
            later.push(line.whole.clone());
        }
    }
}
