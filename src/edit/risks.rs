//! What a C or C++ source could get wrong at all, so that no build is spent on ruling it out.

use super::code::{Code, Word};
use super::strings::has_fraction;
use crate::syntax::TokenKind;

/// Whether it has an array, a pointer or a container.
pub fn has_addresses(code: &Code) -> bool {
    code.words.iter().enumerate().any(|(at, word)| match word.text {
        "[" | "->" => true,
        "." => code.word(at + 2) == "(" && !matches!(code.before(at), "cin" | "cout"),
        "*" => {
            let follows = |kind| at > 0 && code.words[at - 1].kind == kind;
            !(follows(TokenKind::Name) || follows(TokenKind::Number) || code.before(at) == ")")
        }
        _ => false,
    })
}

/// Whether it multiplies a product again, which soon makes small numbers too large.
pub fn has_running_product(code: &Code) -> bool {
    (0..code.words.len()).any(|at| match code.word(at) {
        "*=" => true,
        "*" if code.before(at.wrapping_sub(1)) == "=" => {
            [code.before(at), code.word(at + 1)].contains(&code.before(at - 2))
        }
        "*" => code.word(at + 2) == "(",
        _ => false,
    })
}

/// Whether a format could meet a value of another sort: a fraction, a whole number or an address.
pub fn may_mix_formats(code: &Code) -> bool {
    let is_mixed = |(at, word): (usize, &Word)| {
        let call = word.inside.map_or("", |open| code.before(open));
        let is_address = code.word(at + 1) == "&";
        match word.text {
            "float" | "double" => true,
            "," if call.ends_with("scanf") => !is_address,
            "," if call.ends_with("printf") => is_address,
            text => word.kind == TokenKind::String && has_fraction(text),
        }
    };
    code.words.iter().any(|word| word.text.ends_with("printf") || word.text.ends_with("scanf"))
        && code.words.iter().enumerate().any(is_mixed)
}

/// Whether a local variable is read anywhere that no earlier statement is sure to have set it.
pub fn may_read_unset(code: &Code) -> bool {
    let lacks_value = |&at: &usize| {
        code.is_declared(at)
            && matches!(code.word(at + 1), "," | ";")
            && code.words[at].inside.is_some_and(|open| code.word(open) == "{")
    };
    (0..code.words.len()).filter(lacks_value).any(|declared| {
        let mentions = (declared + 1..block_end(code, declared))
            .filter(|&at| code.word(at) == code.word(declared));
        let (settings, reads): (Vec<_>, Vec<_>) = mentions
            .partition(|&at| code.word(at + 1) == "=" || matches!(code.before(at), "&" | ">>"));
        let reach = |&at: &usize| {
            let end = (at..code.words.len()).find(|&end| matches!(code.word(end), ";" | ","));
            let is_braceless = matches!(code.before(at), ")" | "else" | ":");
            let start = if code.word(at + 1) == "=" { end? } else { at };
            (!is_braceless).then(|| start..block_end(code, at))
        };
        let set: Vec<_> = settings.iter().filter_map(reach).collect();
        reads.iter().any(|read| !set.iter().any(|range| range.contains(read)))
    })
}

/// The `}` that ends the block around this word.
fn block_end(code: &Code, at: usize) -> usize {
    let open = code.around(at).find(|&open| code.word(open) == "{");
    open.and_then(|open| code.words[open].partner).unwrap_or(code.words.len())
}
