//! Where a program uses what a problem forbids or requires: a name, a keyword, a loop, recursion.

use std::collections::HashSet;
use std::ops::Range;

use super::source::{Import, Name, Source};
use super::{Reach, Syntax, TokenKind};

/// They stand in for the loops of code that no grammar has read, such as a macro's.
const LOOPING: &[&str] = &[
    "for",
    "while",
    "repeat",
    "until",
    "loop",
    "each",
    "each_with_index",
    "times",
    "upto",
    "downto",
];

/// A method of one of these is called on a value, with no word of its type.
const VALUE_TYPES: &str = "list str dict set tuple int float bytes deque String StringBuilder List \
    ArrayList LinkedList Map HashMap Set HashSet Array prototype string vector";

/// One entry of `forbid` or `require`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Construct<'r> {
    Recursion,
    Loop,
    /// Tokens in a row, such as `sorted`, `math.sqrt` or `**`.
    Code(&'r str),
}

/// A token of code.
struct Word<'s> {
    text: &'s str,
    kind: TokenKind,
    start: usize,
    line: usize,
}

impl<'r> Construct<'r> {
    pub fn new(entry: &'r str) -> Self {
        match &*entry.trim().to_lowercase() {
            "recursion" => Self::Recursion,
            "loop" | "loops" => Self::Loop,
            // As people write a function, and all of a module.
            _ => Self::Code(entry.trim().trim_end_matches("()").trim_end_matches(".*")),
        }
    }
}

impl Syntax {
    /// Whether it could be code, and is no prose, list or pattern.
    pub fn can_hold(&self, construct: Construct) -> bool {
        let Construct::Code(code) = construct else { return true };
        let words = self.words(code, 0..code.len(), 1);
        let is_name = |word: &Word| word.kind == TokenKind::Name;
        let is_odd = |pair: &[Word]| {
            is_name(&pair[0])
                && (is_name(&pair[1])
                    || pair[1].text == "*"
                    || pair[1].text == "," && !code.contains('('))
                || LOOPING.contains(&pair[0].text) && pair[1].text.starts_with("loop")
        };
        words.iter().any(|word| word.kind != TokenKind::String) && !words.windows(2).any(is_odd)
    }

    /// The line on which the `file` first uses it, in code that is reached. `accepts` can rule a name
    /// out.
    pub fn find(
        &self,
        construct: Construct,
        reach: &Reach,
        file: usize,
        accepts: impl Fn(&Name) -> bool,
    ) -> Option<usize> {
        let source = &reach.sources[file];
        let mut uses: Vec<_> = match construct {
            Construct::Recursion => {
                return reach.recursion().filter(|found| found.0 == file).map(|it| it.1.span.line);
            }
            Construct::Loop => {
                let unread = source.errors.iter().chain(&source.embedded);
                let words =
                    unread.flat_map(|span| self.words(source.text, span.bytes.clone(), span.line));
                let looping = words.filter(|word| LOOPING.contains(&&*word.text.to_lowercase()));
                let loops = source.loops.iter().map(|span| (span.bytes.start, span.line));
                loops.chain(looping.map(|word| (word.start, word.line))).collect()
            }
            Construct::Code(code) => self.uses(code, source, accepts),
        };
        uses.sort_unstable();
        uses.into_iter().find(|&(byte, _)| reach.covers(file, byte)).map(|(_, line)| line)
    }

    /// The byte and the line of each.
    fn uses(
        &self,
        code: &str,
        source: &Source,
        accepts: impl Fn(&Name) -> bool,
    ) -> Vec<(usize, usize)> {
        let wanted = self.words(code, 0..code.len(), 1);
        let is_same =
            |a: &str, b: &str| a == b || self.lexer.ignores_case && a.eq_ignore_ascii_case(b);
        let mut words = self.lexed(source.text, 1);
        for span in &source.embedded {
            words.extend(self.words(source.text, span.bytes.clone(), span.line));
        }
        for Import { module, span, .. } in &source.imports {
            let parts = self.words(module, 0..module.len(), span.line).into_iter();
            words.extend(parts.map(|word| Word { start: span.bytes.start, ..word }));
        }

        let refused = source.names.iter().chain(&source.defined).filter(|name| !accepts(name));
        let refused: HashSet<_> = refused.map(|name| name.span.bytes.start).collect();
        let is_wanted = |run: &&[Word]| {
            run.iter().zip(&wanted).all(|(a, b)| is_same(a.text, b.text))
                && (run.len() > 1 || !refused.contains(&run[0].start))
        };
        let runs =
            words.windows(wanted.len().max(1)).filter(|_| !wanted.is_empty()).filter(is_wanted);
        let mut uses: Vec<_> = runs.map(|run| (run[0].start, run[0].line)).collect();

        // C++ has each header of C under a second name.
        let twin = code.strip_suffix(".h").map(|stem| format!("c{stem}"));
        let is_twin = |module: &str| {
            Some(module) == twin.as_deref()
                || module
                    .strip_suffix(".h")
                    .is_some_and(|stem| code.strip_prefix('c') == Some(stem))
        };
        let twins = source.imports.iter().filter(|import| is_twin(import.module));
        uses.extend(twins.map(|import| (import.span.bytes.start, import.span.line)));

        if let [.., owner, mark, member] = &wanted[..]
            && matches!(mark.text, "." | "::")
        {
            let spellings = spellings(owner.text, member.text, &source.imports);
            let is_method = VALUE_TYPES.split_whitespace().any(|name| name == owner.text);
            let is_meant = |name: &&Name| {
                spellings.contains(&(name.receiver, name.text))
                    || is_method && name.receiver.is_some() && name.text == member.text
            };
            let names = source.names.iter().filter(is_meant).filter(|name| accepts(name));
            uses.extend(names.map(|name| (name.span.bytes.start, name.span.line)));
        }
        uses
    }

    /// The words of a piece of code that starts on this line.
    fn words<'s>(&self, text: &'s str, bytes: Range<usize>, line: usize) -> Vec<Word<'s>> {
        let piece = text.get(bytes.clone()).unwrap_or_default();
        // Alone, a piece of PHP would be read as the page around the code.
        let opened = format!("{}{piece}", self.lexer.opening);
        let words = self.lexed(&opened, line).into_iter();
        let shifted = |word: Word| {
            let start = word.start.checked_sub(self.lexer.opening.len())?;
            let text = &piece[start..start + word.text.len()];
            Some(Word { text, kind: word.kind, start: bytes.start + start, line: word.line })
        };
        words.filter_map(shifted).collect()
    }

    fn lexed<'s>(&self, text: &'s str, line: usize) -> Vec<Word<'s>> {
        let tokens = self.tokens(text.as_bytes()).into_iter();
        let code =
            tokens.filter(|token| !matches!(token.kind, TokenKind::Space | TokenKind::Comment));
        code.map(|token| Word {
            kind: token.kind,
            start: token.range.start,
            line: line + token.line - 1,
            text: &text[token.range],
        })
        .collect()
    }
}

/// The receivers and the names by which these imports let a program write `owner.member`.
fn spellings<'s>(
    owner: &str,
    member: &'s str,
    imports: &[Import<'s>],
) -> HashSet<(Option<&'s str>, &'s str)> {
    let spelling = |import: &Import<'s>| {
        let is_owner = import.module.rsplit(['.', ':', '/']).next() == Some(owner);
        match import.member {
            Some("*") if is_owner => Some((None, member)),
            Some(name) if is_owner && name == member => Some((None, import.known_as())),
            Some(name) if name == owner => Some((Some(import.known_as()), member)),
            None if is_owner => Some((Some(import.known_as()), member)),
            _ => None,
        }
    };
    imports.iter().filter_map(spelling).collect()
}
