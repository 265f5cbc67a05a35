//! One kind of token: how it starts, and where it ends.

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::literal::Extractor;

/// How many bytes before a token a rule may look at.
const CONTEXT: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Keyword,
    Name,
    Number,
    /// Also a character, a regular expression, a header's name, and the page around PHP.
    String,
    Comment,
    /// Also a bracket, or any other mark.
    Operator,
    Space,
}

/// To keep lexing linear, a pattern that has read far must match: closing quotes are optional.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    pub kind: TokenKind,
    start: &'static str,
    end: End,
    after: Option<&'static str>,
}

#[derive(Debug, Clone, Copy)]
pub enum End {
    /// The starting pattern is the whole token.
    WithStart,
    /// At this text, in which `$1` stands for what the start captured.
    At(&'static str),
    /// At the first line that starts with the word that the start captured.
    AtLabel,
    /// At the `close` that balances the start.
    Balanced { open: &'static str, close: &'static str },
}

impl Rule {
    pub const fn new(kind: TokenKind, start: &'static str) -> Self {
        Self { kind, start, end: End::WithStart, after: None }
    }

    pub const fn ending(self, end: End) -> Self {
        Self { end, ..self }
    }

    /// The rule holds only where the text before the token ends with this pattern.
    pub const fn after(self, pattern: &'static str) -> Self {
        Self { after: Some(pattern), ..self }
    }
}

/// A rule with its patterns compiled.
#[derive(Debug)]
pub struct Matcher {
    kind: TokenKind,
    start: Regex,
    /// The bytes that a token can begin with, where they are known.
    first_bytes: Option<Vec<u8>>,
    end: End,
    after: Option<Regex>,
}

impl Matcher {
    pub fn new(rule: &Rule) -> Self {
        let compile = |pattern: String| {
            RegexBuilder::new(&pattern).unicode(false).build().expect("built-in rules are valid")
        };
        Self {
            kind: rule.kind,
            start: compile(format!(r"\A(?:{})", rule.start)),
            first_bytes: first_bytes(rule.start),
            end: rule.end,
            after: rule.after.map(|pattern| compile(format!(r"(?:{pattern})\z"))),
        }
    }

    pub fn for_comments(pattern: &str) -> Result<Self, regex::Error> {
        let start = Regex::new(&format!(r"\A(?:{pattern})"))?;
        Ok(Self {
            kind: TokenKind::Comment,
            start,
            first_bytes: None,
            end: End::WithStart,
            after: None,
        })
    }

    pub fn can_start_with(&self, byte: u8) -> bool {
        self.first_bytes.as_ref().is_none_or(|bytes| bytes.contains(&byte))
    }

    /// The kind and the end of the token that starts at `at`. One left open runs to the last byte.
    pub fn token_at(&self, source: &[u8], at: usize) -> Option<(TokenKind, usize)> {
        let (before, rest) = (&source[at.saturating_sub(CONTEXT)..at], &source[at..]);
        if self.after.as_ref().is_some_and(|after| !after.is_match(before)) {
            return None;
        }
        let opened = self.start.find(rest).filter(|start| !start.is_empty())?.end();
        let body = &rest[opened..];
        let filled = |template: &str| {
            let mut text = Vec::new();
            self.start.captures(rest).inspect(|start| start.expand(template.as_bytes(), &mut text));
            text
        };
        let length = match self.end {
            End::WithStart => Some(0),
            End::At(closing) => past(body, &filled(closing)),
            End::AtLabel => past_label(body, &filled("$1")),
            End::Balanced { open, close } => past_balance(body, open.as_bytes(), close.as_bytes()),
        };
        Some((self.kind, at + opened + length.unwrap_or(body.len())))
    }
}

fn first_bytes(pattern: &str) -> Option<Vec<u8>> {
    let parsed = ParserBuilder::new().unicode(false).utf8(false).build().parse(pattern).ok()?;
    let mut extractor = Extractor::new();
    let starts =
        extractor.limit_literal_len(1).limit_class(256).limit_total(1 << 16).extract(&parsed);
    starts.literals()?.iter().map(|start| start.as_bytes().first().copied()).collect()
}

fn past(body: &[u8], closing: &[u8]) -> Option<usize> {
    (0..body.len()).find(|&at| body[at..].starts_with(closing)).map(|at| at + closing.len())
}

fn past_label(body: &[u8], label: &[u8]) -> Option<usize> {
    let mut end = 0;
    body.split_inclusive(|&byte| byte == b'\n').find_map(|line| {
        end += line.len();
        let rest = line.trim_ascii_start().strip_prefix(label)?;
        let is_whole =
            rest.first().is_none_or(|&next| !next.is_ascii_alphanumeric() && next != b'_');
        is_whole.then_some(end - rest.len())
    })
}

fn past_balance(body: &[u8], open: &[u8], close: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 1);
    while depth > 0 {
        match body.get(at..)? {
            rest if rest.starts_with(close) => (at, depth) = (at + close.len(), depth - 1),
            rest if rest.starts_with(open) => (at, depth) = (at + open.len(), depth + 1),
            _ => at += 1,
        }
    }
    Some(at)
}
