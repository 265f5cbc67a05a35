//! Sets aside the least of a source with which it loads or builds. It tries, and guesses nothing.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::bench::Bench;
use super::entrant::MendedCopy;
use crate::language::Language;
use crate::model::text::some_of;
use crate::model::{DoubtCause, Fault, File};
use crate::program::{ProgramFiles, Runnable};
use crate::sandbox::{Exit, Job};
use crate::syntax::{Defined, Purpose, Statement, TokenKind};

/// The status of a probe that has loaded its file. A program may end with 0 by itself.
const LOADED: i32 = 42;

/// Once these are used up, what has not been tried stays aside.
const MOST_TRIES: usize = 48;

const DEFINING: &[&str] = &["def", "function", "class"];

/// Says whether a text loads or builds.
pub type Works<'w> = &'w dyn Fn(&str) -> Result<bool, Fault>;

/// The top-level statements that keep the text from loading. `None` if no choice of them helps.
pub fn to_load(
    text: &str,
    language: &Language,
    loads: Works,
) -> Result<Option<Vec<Range<usize>>>, Fault> {
    let source = language.read(text);
    let (mut all, mut running) = (Vec::new(), Vec::new());
    for Statement { span, purpose, .. } in source.top_level() {
        match *purpose {
            Purpose::Nothing => continue,
            // A function may be used above its definition.
            Purpose::Defines(at) if source.definitions[at].what != Defined::Class => {}
            _ => running.push(span.bytes.clone()),
        }
        all.push(span.bytes.clone());
    }
    if running.is_empty() || loads(text)? {
        return Ok(Some(Vec::new()));
    }
    if let Some(aside) = least(text, language, running.clone(), loads)? {
        return Ok(Some(aside));
    }
    // A function's type hints, defaults and decorators need the statements above it. So functions
    // are taken out too, but each must come back.
    let aside = least(text, language, all, loads)?;
    Ok(aside.filter(|aside| aside.iter().all(|part| running.contains(part))))
}

/// Whether `file` loads in its place in the program, by the job that `probe` makes of a plain one.
pub fn loads(bench: Bench, file: File, probe: impl Fn(&mut Job)) -> Result<bool, Fault> {
    let program: Runnable = bench.program.with_file(file);
    // What takes longer leaves a case too little time.
    let mut job = program.job(bench.limits.with_time(bench.limits.cpu / 2));
    probe(&mut job);
    Ok(bench.runner.run(&program, job)?.exit == Exit::Code(LOADED))
}

/// The text without the functions that do not build, if the `tested` ones need none of them.
pub fn to_build(
    text: &str,
    language: &Language,
    tested: &[&str],
    builds: Works,
) -> Result<Option<String>, Fault> {
    let pieces = pieces(text, language);
    let mut needed: HashSet<_> = tested.iter().copied().collect();
    let last: HashMap<_, _> = pieces
        .iter()
        .filter(|it| it.is_definition)
        .map(|it| (it.function, it.bytes.start))
        .collect();
    // A later definition takes the place of a draft.
    let is_needed = |piece: &Piece, needed: &HashSet<_>| {
        needed.contains(piece.function) && piece.bytes.start >= last[piece.function]
    };
    if !pieces.iter().any(|piece| is_needed(piece, &needed)) {
        return Ok(None);
    }
    while let Some(piece) = (pieces.iter().filter(|piece| piece.is_definition))
        .find(|piece| is_needed(piece, &needed) && !piece.words.is_subset(&needed))
    {
        needed.extend(&piece.words);
    }
    let others = pieces.iter().filter(|it| !it.function.is_empty() && !is_needed(it, &needed));
    let others: Vec<_> = others.map(|piece| piece.bytes.clone()).collect();
    if others.is_empty() {
        return Ok(None);
    }
    Ok(least(text, language, others, builds)?.map(|parts| without(text, language, &parts)))
}

/// Where several functions are `tested`, a copy of the script without those that do not build.
pub fn without_unfinished<'a>(
    source: &ProgramFiles<'a>,
    tested: &[&str],
    builds: &dyn Fn(&ProgramFiles<'a>) -> Result<bool, Fault>,
) -> Result<Vec<MendedCopy<'a>>, Fault> {
    let (text, language) = (source.entry().text(), source.language);
    let mut pieces = pieces(&text, language);
    pieces.retain(|piece| piece.is_definition);
    let defined: HashSet<_> =
        pieces.iter().map(|it| it.function).filter(|it| tested.contains(it)).collect();
    if !language.runs_source() || defined.len() < 2 {
        return Ok(Vec::new());
    }
    let parts = pieces.iter().map(|piece| piece.bytes.clone()).collect();
    let aside = least(&text, language, parts, &|text| builds(&source.with_entry(text)))?;
    let copy = |aside: Vec<_>| {
        let broken = pieces.iter().filter(|piece| aside.contains(&piece.bytes));
        let names =
            some_of(&Vec::from_iter(broken.map(|piece| format!("`{:.60}`", piece.function))))?;
        Some(MendedCopy {
            source: source.with_entry(&without(&text, language, &aside)),
            cause: DoubtCause::TestsCannotRun,
            change: format!("Without {names}, where the syntax is wrong"),
            diagnosis: None,
        })
    };
    Ok(Vec::from_iter(aside.and_then(copy)))
}

/// Every line keeps its number.
pub fn without(text: &str, language: &Language, parts: &[Range<usize>]) -> String {
    let (mut kept, mut at) = (String::new(), 0);
    for part in parts {
        kept += &text[at..part.start];
        kept += if language.id == "python" { "0" } else { ";" };
        kept.extend(text[part.clone()].matches(['\r', '\n']));
        at = part.end;
    }
    kept + &text[at..]
}

/// Sets all the parts aside, and takes back as many as it can, in order and by halves.
fn least(
    text: &str,
    language: &Language,
    parts: Vec<Range<usize>>,
    works: Works,
) -> Result<Option<Vec<Range<usize>>>, Fault> {
    if !works(&without(text, language, &parts))? {
        return Ok(None);
    }
    let halves = |all: Range<usize>| {
        let middle = all.start.midpoint(all.end);
        [middle..all.end, all.start..middle].into_iter().filter(move |_| all.len() > 1)
    };
    let (mut aside, mut waiting) = (parts.clone(), Vec::from_iter(halves(0..parts.len())));
    for _ in 0..MOST_TRIES {
        let Some(back) = waiting.pop() else { break };
        let bytes = parts[back.start].start..parts[back.end - 1].end;
        let rest: Vec<_> = aside.iter().filter(|it| !bytes.contains(&it.start)).cloned().collect();
        if !rest.is_empty() && works(&without(text, language, &rest))? {
            aside = rest;
        } else {
            waiting.extend(halves(back));
        }
    }
    Ok(Some(aside))
}

/// From one line that starts with a word at the margin to the next. No grammar reads a broken file.
struct Piece<'s> {
    bytes: Range<usize>,
    /// The function or class that it defines, or else the last one above it.
    function: &'s str,
    is_definition: bool,
    words: HashSet<&'s str>,
}

fn pieces<'s>(text: &'s str, language: &Language) -> Vec<Piece<'s>> {
    let mut tokens = language.tokens(text.as_bytes());
    tokens.retain(|token| matches!(token.kind, TokenKind::Name | TokenKind::Keyword));
    let is_at_margin = |start: usize| start == 0 || text[..start].ends_with('\n');
    let mut pieces: Vec<Piece> = Vec::new();
    for tokens in tokens.chunk_by(|_, next| !is_at_margin(next.range.start)) {
        let words: Vec<_> = tokens.iter().map(|token| &text[token.range.clone()]).collect();
        let heading = words.windows(2).take(2).find(|pair| DEFINING.contains(&pair[0]));
        let (start, above) = (tokens[0].range.start, pieces.last_mut());
        let above = above.map_or("", |above| {
            above.bytes.end = start;
            above.function
        });
        pieces.push(Piece {
            bytes: start..text.len(),
            function: heading.map_or(above, |pair| pair[1]),
            is_definition: heading.is_some(),
            words: words.into_iter().collect(),
        });
    }
    pieces
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::language::Languages;

    #[test]
    fn only_another_answer_may_be_set_aside_to_build() {
        let languages = Languages::with(Default::default()).unwrap();
        let python = languages.get("python").unwrap();
        let mend = |text| to_build(text, python, &["f"], &|it| Ok(!it.contains("BAD"))).unwrap();
        let other = "def g() BAD\n  pass\nN = 1\ndef f(): return N\n";
        assert_eq!(mend(other).unwrap(), "0\n\nN = 1\ndef f(): return N\n");
        assert_eq!(mend("def g() BAD\ndef f(): return g()\n"), None);
        assert_eq!(mend("def f() BAD\ndef f(): pass\n").unwrap(), "0\ndef f(): pass\n");
        assert_eq!(mend("def f(): pass\ndef f() BAD\n"), None);
        assert_eq!(mend("def g(): pass\ndef f(): n = 1\nreturn BAD\n"), None);
    }

    proptest! {
        #![proptest_config(crate::model::testing::seeded(64))]

        #[test]
        fn just_the_statements_that_fail_are_set_aside(fails: [bool; 12]) {
            static LANGUAGES: std::sync::LazyLock<Languages> =
                std::sync::LazyLock::new(|| Languages::with(Default::default()).unwrap());
            let python = LANGUAGES.get("python").unwrap();
            let text = fails.map(|fails| if fails { "bad(\n)\n" } else { "good()\n" }).concat();
            let aside = to_load(&text, python, &|it| Ok(!it.contains("bad"))).unwrap().unwrap();
            prop_assert_eq!(without(&text, python, &aside), text.replace("bad(\n)", "0\n"));
        }
    }
}
