//! A problem's `languages` and `forbid`. Only a person can say what breaking one should cost.

use crate::config::ProblemEntry;
use crate::language::{EXECUTABLE, Kind, Language};
use crate::model::{Doubt, DoubtCause, File};
use crate::program::ProgramFiles;

/// The words after which a string names a header or a module.
const IMPORTING: &[&str] = &["include", "require", "import", "from", "__import__", "import_module"];

/// How many strings deep the code inside strings is read.
const DEEPEST: usize = 4;

/// A token of code, and its line.
struct Word {
    text: String,
    line: usize,
}

pub fn doubts(entry: &ProblemEntry, source: &ProgramFiles) -> Vec<Doubt> {
    let language = (!entry.allows(source.language)).then(|| {
        let (own, wanted) = (&source.language.name, entry.languages.join(" or "));
        Doubt::new(DoubtCause::OtherLanguage, format!("It is in {own}, and must be in {wanted}."))
    });
    let mut files = source.files.iter().filter(|_| !entry.forbid.is_empty());
    let used = files.find_map(|file| first_use(&entry.forbid, source.language, file));
    language.into_iter().chain(used.map(|it| Doubt::new(DoubtCause::ForbiddenName, it))).collect()
}

fn first_use(forbidden: &[String], language: &Language, file: &File) -> Option<String> {
    if language.id == EXECUTABLE && file.bytes.starts_with(b"\x7fELF") {
        return Some(format!("{} has no source to search for forbidden names.", file.path));
    }
    let ignores_case = matches!(&*language.id, "php" | "pascal");
    let same = |(a, b): (&Word, &Word)| {
        a.text == b.text || ignores_case && a.text.eq_ignore_ascii_case(&b.text)
    };
    let code = words(language, &file.text(), 1, 0);
    forbidden.iter().find_map(|name| {
        // A name such as `Arrays.sort` is several tokens.
        let opening = if language.id == "php" { "<?php " } else { "" };
        let wanted = words(language, &format!("{opening}{name}"), 1, 0);
        let wanted = wanted.get(usize::from(!opening.is_empty())..).filter(|it| !it.is_empty())?;
        let found = code.windows(wanted.len()).find(|run| run.iter().zip(wanted).all(same))?;
        Some(format!("{}, line {}, uses `{name}`, which is forbidden.", file.path, found[0].line))
    })
}

/// The tokens that are code, also those inside a string that interpolates or imports.
fn words(language: &Language, source: &str, first_line: usize, depth: usize) -> Vec<Word> {
    let mut found: Vec<Word> = Vec::new();
    for token in language.tokens(source.as_bytes()) {
        let (text, line) = (&source[token.range], first_line + token.line - 1);
        match token.kind {
            Kind::Space | Kind::Comment => {}
            Kind::String if depth < DEEPEST => {
                let before = found.iter().rev().find(|word| word.text != "(");
                let is_import = before.is_some_and(|word| {
                    IMPORTING.contains(&word.text.trim_start_matches(['#', ' ']))
                });
                let name = text.trim_matches(|c: char| !c.is_alphanumeric());
                for code in if is_import { vec![name] } else { interpolated(language, text) } {
                    found.extend(words(language, code, line, depth + 1));
                }
                found.push(Word { text: text.to_owned(), line });
            }
            _ => found.push(Word { text: text.to_owned(), line }),
        }
    }
    found
}

/// The code between the braces of an f-string or its like.
fn interpolated<'s>(language: &Language, string: &'s str) -> Vec<&'s str> {
    let prefix = string.split(['"', '\'']).next().unwrap_or_default();
    let opening = match &*language.id {
        "python" if prefix.contains(['f', 'F']) => "{",
        "csharp" if prefix.contains('$') => "{",
        "javascript" if string.starts_with('`') => "${",
        "ruby" if string.starts_with('"') => "#{",
        _ => return Vec::new(),
    };
    let (mut parts, mut rest) = (Vec::new(), string);
    while let Some((_, inside)) = rest.split_once(opening) {
        if let Some(after) = inside.strip_prefix(opening) {
            rest = after;
            continue;
        }
        let mut depth = 1;
        let closes = |c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        };
        let (code, after) = inside.split_once(closes).unwrap_or((inside, ""));
        parts.push(code);
        rest = after;
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn a_name_counts_in_code_and_nowhere_else() {
        let languages = Languages::with(Default::default()).unwrap();
        for (language, name, source, is_used) in [
            ("python", "sorted", "print(sorted(x))", true),
            ("python", "sorted", "print(f'{len({1})} {sorted(x)}')", true),
            ("python", "sorted", "is_sorted = 'sorted'  # sorted", false),
            ("python", "sorted", "print(f'sorted {{sorted}} {x}', '{sorted}')", false),
            ("python", "itertools", "from itertools import product as p", true),
            ("python", "while", "while x: pass", true),
            ("javascript", "sort", "console.log(`${x.sort()}`)", true),
            ("javascript", "lodash", "const _ = require('lodash')", true),
            ("java", "Arrays.sort", "Arrays\n  .sort(x);", true),
            ("java", "Arrays.sort", "Arrays.fill(x, 0); sort(x);", false),
            ("c", "string.h", "#include <string.h>", true),
            ("cpp", "algorithm", "#include <algorithm>", true),
            ("php", "sort", "<?php SORT($x);", true),
            ("php", "sort", "sort <?php $sort = 1;", false),
        ] {
            let (language, file) = (languages.get(language).unwrap(), File::new("a", source));
            assert_eq!(first_use(&[name.into()], language, &file).is_some(), is_used, "{source}");
        }
    }
}
