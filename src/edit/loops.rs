//! Makes a program say which loops it is running, and reads from that which one it is stuck in.
//!
//! Every turn of every loop is counted. For 300 turns in each 65,536, the loop's line goes to
//! standard error. So the program keeps nearly its speed, and a long loop that ends is not blamed.

use std::collections::BTreeMap;

use super::code::Code;

const MARK: &str = "judge-loop ";

/// How many of the last marks show what the program was doing. Fewer than one burst has.
const LAST_MARKS: usize = 250;

const C: &str = r#"#include <stdio.h>
static int judge_loop(int line) {
    static unsigned turns;
    if (++turns % 65536 < 300) fprintf(stderr, "\njudge-loop %d\n", line);
    return 0;
}
"#;

const JAVA: &str = r#"
class JudgeLoop {
    static long turns;
    static boolean turn(int line) {
        if (++turns % 65536 < 300) System.err.print("\njudge-loop " + line + "\n");
        return false;
    }
}
"#;

const JAVASCRIPT: &str = r#"
function judge_loop(line) {
    judge_loop.turns = (judge_loop.turns || 0) + 1;
    if (judge_loop.turns % 65536 < 300) process.stderr.write("\njudge-loop " + line + "\n");
}
"#;

const PHP: &str = r#"<?php function judge_loop($line) {
    static $turns = 0;
    if (++$turns % 65536 < 300) fputs(STDERR, "\njudge-loop $line\n");
} ?>"#;

const PYTHON: &str = r#"def judge_loop(line, turns=[0], write=__import__("os").write):
    turns[0] += 1
    if turns[0] % 65536 < 300: write(2, ("\njudge-loop %d\n" % line).encode())
def judge_items(line, items):
    for item in items:
        judge_loop(line)
        yield item
"#;

/// The source with its loops marked; `None` if it has none, or the language is another.
pub fn marked(code: &Code) -> Option<String> {
    let (start, call, end) = match &*code.language.id {
        "c" | "cpp" => (C, "judge_loop", ""),
        "java" => ("", "JudgeLoop.turn", JAVA),
        "javascript" => ("", "judge_loop", JAVASCRIPT),
        "php" => (PHP, "judge_loop", ""),
        "python" | "python2" => (PYTHON, "judge_loop", ""),
        _ => return None,
    };
    // What to write after each word.
    let mut additions = BTreeMap::new();
    for at in 0..code.words.len() {
        let call = format!("{call}({})", code.words[at].line);
        additions.extend(match code.is_python() {
            true => in_python(code, at, &call).unwrap_or_default(),
            false => Vec::from_iter(with_braces(code, at, &call)),
        });
    }
    let (mut text, mut copied) = (start.to_owned(), 0);
    for (&at, addition) in &additions {
        let end = code.words[at].range.end;
        text.extend([&code.text[copied..end], addition]);
        copied = end;
    }
    (!additions.is_empty()).then(|| text + &code.text[copied..] + end)
}

fn with_braces(code: &Code, at: usize, call: &str) -> Option<(usize, String)> {
    let heading_end = match code.word(at) {
        "do" => at,
        "for" | "while" | "foreach" if code.word(at + 1) == "(" => code.words[at + 1].partner?,
        _ => return None,
    };
    let closes_do = code.before(at) == "}"
        && code.words[at - 1].partner.is_some_and(|open| code.before(open) == "do");
    match code.word(heading_end + 1) {
        "{" | ":" => Some((heading_end + 1, format!(" {call};"))),
        _ if closes_do => None,
        _ => Some((heading_end, format!(" if ({call}) {{}} else "))),
    }
}

fn in_python(code: &Code, at: usize, call: &str) -> Option<Vec<(usize, String)>> {
    let is_outermost = |at: usize, word| code.word(at) == word && code.words[at].inside.is_none();
    if is_outermost(at, "while") {
        return Some(vec![(at, format!(" {call} or "))]);
    }
    let next = |word| (at..code.words.len()).find(|&other| is_outermost(other, word));
    let (items, colon) = is_outermost(at, "for").then(|| next("in").zip(next(":")))??;
    let opening = format!(" judge_items({}, (", code.words[at].line);
    Some(vec![(items, opening), (colon - 1, "))".into())])
}

/// The line of the outermost loop that was still turning at the end: it turns the least.
pub fn stuck(stderr: &str) -> Option<usize> {
    // The very last may have been cut off.
    let marks =
        stderr.lines().rev().skip(1).filter_map(|line| line.strip_prefix(MARK)?.parse().ok());
    let mut turns = BTreeMap::<usize, usize>::new();
    marks.take(LAST_MARKS).for_each(|line| *turns.entry(line).or_default() += 1);
    let is_busy = turns.values().sum::<usize>() == LAST_MARKS;
    // Loops that take turns differ by one. A loop that turned once may have ended.
    let fewest = turns.values().copied().filter(|&times| times > 1).min().filter(|_| is_busy)?;
    turns
        .into_iter()
        .find(|&(_, times)| (fewest..=fewest + 1).contains(&times))
        .map(|(line, _)| line)
}
