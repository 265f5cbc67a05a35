//! Joins many versions of a C or C++ program into one source, as most of a small build's time goes
//! to starting the compiler, reading headers and linking.
//!
//! Each copy's outermost names get its number. The joined program runs the copy whose number is in
//! the file [`CHOICE`]. It only sifts edits: what it finds is then built on its own.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::code::Code;
use crate::language::Language;
use crate::syntax::TokenKind;

pub const CHOICE: &str = ".judge-copy";

const SUFFIX: &str = "_judge_copy";

/// `copies` are numbers with their sources.
pub fn join(copies: &[(usize, String)], language: &Language) -> String {
    let (mut source, mut calls) = (String::new(), String::new());
    for (number, text) in copies {
        let suffix = format!("{SUFFIX}{number}");
        source +=
            &format!("#line 1 \"{suffix}\"\n{}\n", renamed(&Code::new(text, language), &suffix));
        calls +=
            &format!("case {number}: ((void (*)(int, char **)) main{suffix})(n, words); break;\n");
    }
    format!(
        "{source}#line 1 \"main\"\n#undef int\n#include <stdio.h>\n\
         int main(int n, char **words) {{\n\
         int copy = -1; FILE *choice = fopen(\"{CHOICE}\", \"r\");\n\
         fscanf(choice, \"%d\", &copy); fclose(choice);\n\
         switch (copy) {{\n{calls}}}\nreturn 0;\n}}\n"
    )
}

/// The numbers of the copies that a failed build's log complains of.
pub fn blamed(log: &str) -> BTreeSet<usize> {
    static COPY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("{SUFFIX}([0-9]+)")).expect("valid"));
    let errors = log.lines().filter(|line| !line.contains("note:"));
    errors.filter_map(|line| COPY.captures(line)?[1].parse().ok()).collect()
}

fn renamed(code: &Code, suffix: &str) -> String {
    let is_outermost = |at: usize| {
        let word = &code.words[at];
        let is_in_enum = word.inside.is_some_and(|open| {
            code.before(open) == "enum" || code.before(open.wrapping_sub(1)) == "enum"
        });
        let is_declared = word.inside.is_none()
            && !matches!(code.before(at), "namespace" | "::" | "=")
            && matches!(code.word(at + 1), "(" | "[" | "=" | "," | ";" | "{" | ":");
        word.kind == TokenKind::Name && !word.is_directive && (is_in_enum || is_declared)
    };
    let all = 0..code.words.len();
    let names: HashSet<_> =
        all.clone().filter(|&at| is_outermost(at)).map(|at| code.word(at)).collect();
    // Only a function that is called `main` may end without a `return`.
    let main = all.clone().rfind(|&at| code.word(at) == "main" && is_outermost(at));
    let main_end =
        main.and_then(|main| code.words[main..].iter().find(|word| word.text == "{")?.partner);

    let (mut text, mut copied) = (String::new(), 0);
    for (at, word) in code.words.iter().enumerate() {
        text += &code.text[copied..word.range.start];
        text += if Some(at) == main_end { "return 0; }" } else { word.text };
        let is_library = code.before(at) == "::" && code.before(at - 1) == "std";
        text += if names.contains(word.text) && !is_library { suffix } else { "" };
        copied = word.range.end;
    }
    // A macro of one copy must not rewrite the start of the next.
    let macros =
        all.filter(|&at| code.before(at).starts_with('#') && code.before(at).ends_with("define"));
    macros.fold(text, |text, at| format!("{text}\n#undef {}", code.word(at)))
}
