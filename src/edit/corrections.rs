//! Edits on the line that a compiler complains of: its own suggestion, a near name, a stray word.

use std::collections::BTreeSet;

use super::code::Code;
use super::line_edit::Edit;
use super::missing::Hint;
use crate::syntax::TokenKind;

/// How alike, from 0 to 1, two names must be for one to be a slip of the hand for the other.
const ALIKE: f32 = 0.75;

/// Names that a program may misspell the only time that it has them.
const FAMILIAR: &str = "main return while else elif break continue double float void import include \
    print printf scanf sizeof strlen cout endl vector string input range append split True False \
    String System Scanner Math Integer println nextInt nextLine parseInt length public static";

pub fn corrections(code: &Code, hint: Hint) -> Vec<Edit> {
    let quoted: Vec<_> = hint.quoted().collect();
    let is_name = |kind| matches!(kind, TokenKind::Name | TokenKind::Keyword);
    let names = code.words.iter().filter(|word| is_name(word.kind)).map(|word| word.text);
    let names: BTreeSet<_> = names.chain(FAMILIAR.split_whitespace()).collect();
    let suggested = quoted.last().filter(|_| hint.message.contains("did you mean"));

    let mut edits = Vec::new();
    for at in (0..code.words.len()).filter(|&at| Some(code.words[at].line) == hint.line) {
        let word = code.word(at);
        edits.extend(suggested.filter(|_| quoted[0] == word).and_then(|new| code.replace(at, new)));
        let is_lone = code.words.iter().filter(|other| other.text == word).count() == 1;
        if code.words[at].kind == TokenKind::Name && is_lone {
            let lower = word.to_lowercase();
            let is_near = |name: &&&str| {
                similar::TextDiff::from_chars(&lower, name.to_lowercase()).ratio() >= ALIKE
            };
            edits.extend(names.iter().filter(is_near).filter_map(|name| code.replace(at, name)));
        }
        let is_unpaired = matches!(word, ")" | "]" | "}") && code.words[at].partner.is_none();
        if is_unpaired && code.before(at) == word || word == ";" && code.word(at + 1) == "else" {
            edits.extend(code.remove(at, at, &format!("a `{word}` too many")));
        }
        match (word, code.heading(at)) {
            ("=", Some("if" | "elif" | "while")) => edits.extend(code.replace(at, "==")),
            (",", Some("for")) if !code.is_python() => edits.extend(code.replace(at, ";")),
            _ => {}
        }
    }
    edits
}
