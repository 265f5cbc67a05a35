//! Ends C++ functions that promise a value which no caller uses, as in `int solve() { … }`.
//!
//! Older compilers return from such a function; today's run on into whatever follows it. Where a
//! caller does use the value, the missing `return` is a real bug, and is left.

use std::collections::HashSet;

use super::lexer::{Kind, Token};

const SCALARS: [&[u8]; 7] = [b"int", b"long", b"short", b"char", b"bool", b"float", b"double"];

/// What can stand before a call that is a whole statement.
const BEFORE_STATEMENT: [&[u8]; 5] = [b";", b"{", b"}", b")", b"else"];

pub fn add_unused(source: &[u8], mut tokens: Vec<Token>) -> Vec<u8> {
    tokens.retain(|token| !matches!(token.kind, Kind::Space | Kind::Comment));
    let words: Vec<_> = tokens.iter().map(|token| &source[token.range.clone()]).collect();
    let word = |at: usize| words.get(at).copied().unwrap_or_default();
    let closers = closers(&words);

    let (mut bodies, mut used) = (Vec::new(), HashSet::from([&b"main"[..]]));
    for at in (1..tokens.len()).filter(|&at| tokens[at].kind == Kind::Name) {
        let after_arguments = closers.get(at + 1).copied().flatten().map(|closer| closer + 1);
        let is_declared = SCALARS.contains(&word(at - 1));
        match after_arguments.filter(|_| word(at + 1) == b"(") {
            Some(next) if is_declared && word(next) == b"{" => {
                bodies.extend(closers[next].map(|end| (word(at), end)));
            }
            Some(next)
                if word(next) == b";"
                    && (is_declared || BEFORE_STATEMENT.contains(&word(at - 1))) => {}
            _ => drop(used.insert(word(at))),
        }
    }

    let ends_with_return = |end: usize| {
        let statement = words[..end - 1].rsplit(|word| matches!(*word, b";" | b"{" | b"}")).next();
        word(end - 1) == b";" && statement.is_some_and(|words| words.starts_with(&[b"return"]))
    };
    bodies.retain(|&(name, end)| !used.contains(name) && !ends_with_return(end));
    bodies.sort_by_key(|&(_, end)| end);
    let (mut edited, mut copied) = (Vec::new(), 0);
    for brace in bodies.into_iter().map(|(_, end)| tokens[end].range.start) {
        edited.extend([&source[copied..brace], b"return 0; "].concat());
        copied = brace;
    }
    [&edited, &source[copied..]].concat()
}

/// For each opening bracket, the place of the one that closes it.
fn closers(words: &[&[u8]]) -> Vec<Option<usize>> {
    let (mut closers, mut open) = (vec![None; words.len()], Vec::new());
    for (at, &word) in words.iter().enumerate() {
        match word {
            b"(" | b"{" => open.push(at),
            b")" | b"}" => open.pop().into_iter().for_each(|opener| closers[opener] = Some(at)),
            _ => {}
        }
    }
    closers
}

#[cfg(test)]
mod tests {
    use crate::language::lexer::Lexer;

    /// `@` marks where a `return` belongs.
    #[test]
    fn only_a_function_whose_value_nobody_uses_gets_a_return() {
        let lexer = Lexer::new("cpp", None);
        for marked in [
            "int f(); int f() { if (a) return 1; @} int main() { for (;;) f(); /* = f() */ }",
            "bool f(int a) {@} void g() { if (a) f(1); else f(g(2)); }",
            "int f() { a(); return 0; } int main() { f(); }",
            "bool f() { if (a) return true; } int main() { f(); if (f()) {} }",
            "int f() { n + 1; } int main() { cout << f(); }",
            "bool less(int a, int b) { a < b; } int main() { sort(a, b, less); }",
            "} ) int f( { int g() {",
        ] {
            let source = marked.replace('@', "").into_bytes();
            let edited = super::add_unused(&source, lexer.tokens(&source));
            assert_eq!(String::from_utf8(edited).unwrap(), marked.replace('@', "return 0; "));
        }
    }
}
