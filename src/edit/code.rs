//! A source as a list of words, without its spacing and comments.

use std::collections::HashSet;
use std::ops::Range;

use crate::language::Language;
use crate::syntax::TokenKind;

pub struct Code<'t> {
    pub text: &'t str,
    pub(super) language: &'t Language,
    pub(super) words: Vec<Word<'t>>,
    /// The variables of its `for` loops.
    pub(super) counters: HashSet<&'t str>,
}

pub(super) struct Word<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub range: Range<usize>,
    pub line: usize,
    /// The place of the innermost bracket that is open before it.
    pub inside: Option<usize>,
    /// For a bracket, the place of the one that it pairs with.
    pub partner: Option<usize>,
    /// Whether it is on a line for the C preprocessor.
    pub is_directive: bool,
}

pub(super) const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];

impl<'t> Code<'t> {
    pub fn new(text: &'t str, language: &'t Language) -> Self {
        let (mut words, mut open) = (Vec::<Word>::new(), Vec::new());
        for token in language.tokens(text.as_bytes()) {
            if matches!(token.kind, TokenKind::Space | TokenKind::Comment) {
                continue;
            }
            let (at, text) = (words.len(), &text[token.range.clone()]);
            let inside = open.last().copied();
            let partner =
                inside.filter(|&open: &usize| BRACKETS.contains(&(words[open].text, text)));
            if let Some(opener) = partner {
                words[opener].partner = Some(at);
                open.pop();
            }
            open.extend(BRACKETS.iter().any(|pair| pair.0 == text).then_some(at));
            let is_directive = text.starts_with('#')
                || words.last().is_some_and(|last| last.is_directive && last.line == token.line);
            let (kind, range, line) = (token.kind, token.range, token.line);
            words.push(Word { kind, text, range, line, inside, partner, is_directive });
        }
        let headings = (0..words.len()).filter(|&at| words[at].text == "for");
        let counter =
            |at: usize| words[at..].iter().take(5).find(|word| word.kind == TokenKind::Name);
        let counters = headings.filter_map(counter).map(|word| word.text).collect();
        Self { text, language, words, counters }
    }

    pub(super) fn is_python(&self) -> bool {
        self.language.id.starts_with("python")
    }

    /// The text of a word; empty past the end.
    pub(super) fn word(&self, at: usize) -> &'t str {
        self.words.get(at).map_or("", |word| word.text)
    }

    pub(super) fn before(&self, at: usize) -> &'t str {
        self.word(at.wrapping_sub(1))
    }

    pub(super) fn starts_line(&self, at: usize) -> bool {
        at == 0 || self.words[at - 1].line != self.words[at].line
    }

    /// The spacing at the start of the line that holds this word.
    pub(super) fn indentation(&self, at: usize) -> &'t str {
        let line = &self.text[self.line_around(self.words[at].range.start)];
        &line[..line.len() - line.trim_start().len()]
    }

    /// The bytes of the line that holds this byte, without its line break.
    pub(super) fn line_around(&self, byte: usize) -> Range<usize> {
        let start = self.text[..byte].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        start..self.text[byte..].find(['\n', '\r']).map_or(self.text.len(), |end| byte + end)
    }

    /// The brackets that are open at this word, the innermost first.
    pub(super) fn around(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.words[at].inside, |&open| self.words[open].inside)
    }

    /// The keyword, such as `if` or `for`, in whose heading this word stands.
    pub(super) fn heading(&self, at: usize) -> Option<&'t str> {
        let is_heading = |word: &&str| matches!(*word, "if" | "elif" | "while" | "for");
        if self.is_python() {
            let first = (0..=at).rfind(|&first| self.starts_line(first))?;
            return Some(self.word(first)).filter(is_heading);
        }
        self.around(at)
            .take_while(|&open| self.word(open) != "{")
            .map(|open| self.before(open))
            .find(is_heading)
    }

    /// Whether the word names a value, and not a function, a member or a module.
    pub(super) fn is_variable(&self, at: usize) -> bool {
        let word = &self.words[at];
        word.kind == TokenKind::Name
            && !word.is_directive
            && !matches!(self.word(at + 1), "(" | "::")
            && !matches!(self.before(at), "." | "->" | "::" | "import" | "class" | "struct")
            && self
                .words
                .get(at + 1)
                .is_none_or(|next| next.kind != TokenKind::Name || next.line > word.line)
    }

    /// Whether the word is the name in a declaration such as `int a, b;`.
    pub(super) fn is_declared(&self, at: usize) -> bool {
        let is_type = |word| matches!(word, "int" | "long" | "float" | "double" | "char" | "bool");
        let scope = self.words[at].inside;
        let statement = (0..at)
            .rev()
            .take_while(|&other| Some(other) != scope && !matches!(self.word(other), ";" | "}"));
        let mut beside = statement.filter(|&other| self.words[other].inside == scope);
        self.words[at].kind == TokenKind::Name
            && !self.is_python()
            && (is_type(self.before(at))
                || self.before(at) == "," && beside.any(|other| is_type(self.word(other))))
    }
}
