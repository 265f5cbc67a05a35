//! Edits that put back one missing word near a complaint, and leave a source that parses.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::code::{BRACKETS, Code};
use super::line_edit::Edit;

/// Words that a program may lack altogether.
const MARKS: &[&str] =
    &[";", ":", ",", "=", ".", "in", "if", "else", "print", "for", "while", "int", "def", "return"];

/// How many bytes may be parsed in all: about a second's worth.
const PARSED_BYTES: usize = 4 << 20;

/// What a compiler or a crash said of the place.
#[derive(Clone, Copy, Default)]
pub struct Hint<'h> {
    pub line: Option<usize>,
    pub message: &'h str,
}

impl<'h> Hint<'h> {
    pub(super) fn quoted(self) -> impl Iterator<Item = &'h str> {
        self.message.split(['\'', '‘', '’', '"', '`']).skip(1).step_by(2)
    }
}

pub fn insertions(code: &Code, hint: Hint, most: usize) -> Vec<Edit> {
    let errors = code.language.read(code.text).errors;
    let Some(hinted) = hint.line.or(errors.first().map(|error| error.line)) else { return vec![] };
    let lacking = lacking_bracket(code);
    // A missing word is noticed on its line or the next, and a missing brace much later.
    let before = code.words.iter().map(|word| word.line).rfind(|&line| line < hinted);
    let is_near = |line| line == hinted || Some(line) == before || lacking.is_some();
    let words: BTreeSet<_> = match lacking {
        Some(bracket) => [bracket].into(),
        None => code.words.iter().map(|word| word.text).chain(MARKS.iter().copied()).collect(),
    };
    let mut pairs = HashMap::<_, usize>::new();
    code.words
        .windows(2)
        .for_each(|pair| *pairs.entry((pair[0].text, pair[1].text)).or_default() += 1);
    let quoted: HashSet<_> = hint.quoted().collect();

    // A word is likely between neighbours that it has elsewhere, and that never meet elsewhere.
    let mut tries = Vec::new();
    for at in (0..code.words.len()).filter(|&at| is_near(code.words[at].line)) {
        for is_after in
            [true, false].into_iter().filter(|&is_after| is_after || code.starts_line(at))
        {
            let (left, right) = if is_after {
                (code.word(at), code.word(at + 1))
            } else {
                (code.before(at), code.word(at))
            };
            let seen =
                |pair, times| usize::from(pairs.get(&pair).is_some_and(|&seen| seen > times));
            for &word in words.iter().filter(|word| lacking.is_some() || !"()[]{}".contains(**word))
            {
                let odds = seen((left, word), 0) + seen((word, right), 0) + 1
                    - seen((left, right), 1)
                    + usize::from(quoted.contains(word))
                    + usize::from(code.words[at].line == hinted);
                tries.push((
                    Reverse(odds),
                    code.words[at].line.abs_diff(hinted),
                    at,
                    is_after,
                    word,
                ));
            }
        }
    }
    tries.sort_unstable();

    let mut seen = HashSet::new();
    let edits =
        tries.into_iter().filter_map(|(_, _, at, is_after, word)| insert(code, at, is_after, word));
    let parses = |edit: &Edit| {
        let text = edit.apply(code.text).unwrap_or_default();
        let source = code.language.read(&text);
        source.is_unread() || source.errors.len() < errors.len().max(1)
    };
    let distinct = edits.filter(|edit| seen.insert((edit.line, edit.after.replace(' ', ""))));
    distinct.take(PARSED_BYTES / code.text.len().max(1)).filter(parses).take(most).collect()
}

fn insert(code: &Code, at: usize, is_after: bool, word: &str) -> Option<Edit> {
    let bytes = &code.words[at].range;
    // A lone space is what a lost word leaves behind, and no indentation.
    let stray = usize::from(
        code.indentation(at).bytes().filter(|&byte| byte == b' ').count() % 2 == 1
            && code.text[..bytes.start].ends_with(' '),
    );
    let place = if is_after { bytes.end } else { bytes.start - stray };
    let space = |left: &str, right: &str| {
        let is_tight = left.ends_with([' ', '\t', '\n', '\r', '(', '[', '.'])
            || right.starts_with([' ', '\t', '\n', '\r', '(', '[', '.', ')', ']', ',', ';', ':']);
        if is_tight || left.is_empty() || right.is_empty() { "" } else { " " }
    };
    let new = [space(&code.text[..place], word), word, space(word, &code.text[place..])].concat();
    let edit = code.edit(at, place..place, &new, format!("a missing `{word}`"));
    edit.filter(|_| !word.contains(['\n', '\r']))
}

/// The bracket of which there is one fewer than of its partner.
fn lacking_bracket(code: &Code) -> Option<&'static str> {
    let count = |bracket| code.words.iter().filter(|word| word.text == bracket).count();
    let pairs = BRACKETS.into_iter().flat_map(|(open, close)| [(open, close), (close, open)]);
    pairs.into_iter().find(|&(one, other)| count(one) + 1 == count(other)).map(|(one, _)| one)
}
