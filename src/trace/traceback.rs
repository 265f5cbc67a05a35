//! The uncaught errors of Python, Java, PHP and JavaScript.

use regex::{Regex, regex};

use super::finding::{BAD_INDEX, DIVISION, Finding, MEMORY, NOT_A_NUMBER, Place, RECURSION, UNSET};

const NO_INPUT: &str = "reads past the end of the input";
const NO_VALUE: &str = "uses a value that is not there";
const UNKNOWN_NAME: &str = "uses a name that is not defined";
const WRONG_TYPE: &str = "uses a value of the wrong type";

/// Signs in an error's line, and what they mean. The first that has one counts.
const CAUSES: &[(&[&str], &str)] = &[
    (&["RecursionError", "StackOverflow", "call stack size", "recursion depth"], RECURSION),
    (&["MemoryError", "Allowed memory size"], MEMORY),
    (&["IndexError", "OutOfBounds"], BAD_INDEX),
    (&["ZeroDivision", "by zero"], DIVISION),
    (&["EOFError", "No line found"], NO_INPUT),
    (
        &["NumberFormat", "InputMismatch", "invalid literal", "convert string to float"],
        NOT_A_NUMBER,
    ),
    (&["NoSuchElement", "StopIteration", "EmptyStack"], "asks for a next item when none is left"),
    (&["UnboundLocal", "before initialization"], UNSET),
    (&["NameError", "ReferenceError", "undefined function", "Undefined constant"], UNKNOWN_NAME),
    (&["NullPointer", "NoneType", "of undefined", "of null", "on null"], NO_VALUE),
    (&["KeyError"], "looks up a key that is not there"),
    (&["values to unpack"], "expects another number of values than it gets"),
    (
        &["AttributeError", "is not a function", "undefined method"],
        "uses a member that the value lacks",
    ),
    (&["ConcurrentModification", "during iteration"], "changes a collection while looping over it"),
    (&["FileNotFound", "ENOENT"], "opens a file that is not there"),
    (&["ModuleNotFound", "ImportError", "Cannot find module"], "imports what is not there"),
    (&["TypeError", "ClassCast"], WRONG_TYPE),
    (&["ValueError", "IllegalArgument"], "passes a value that is not allowed there"),
];

pub fn read(stderr: &str) -> Option<Finding> {
    let (error, places) = [python, java, php, javascript]
        .iter()
        .filter_map(|read| read(stderr))
        .find(|(_, places)| !places.is_empty())?;
    let known = CAUSES.iter().find(|(signs, _)| signs.iter().any(|sign| error.contains(sign)));
    let cause = known.map_or("stops with an error", |(_, cause)| cause);
    Some(Finding::new(places, cause).quoting(error))
}

/// Whether an uncaught error ended a thread. In Java and Python the program still exits with 0.
pub fn ended_a_thread(stderr: &str) -> bool {
    regex!(
        r"(?m)^Exception in thread .*
(?:	at |Traceback )"
    )
    .is_match(stderr)
}

/// An error's own line, and its places with the innermost first.
type Traceback<'t> = Option<(&'t str, Vec<Place>)>;

fn places(frame: &Regex, text: &str) -> Vec<Place> {
    frame.captures_iter(text).filter_map(|groups| Place::of(&groups)).collect()
}

fn python(stderr: &str) -> Traceback<'_> {
    let last = stderr.rsplit("Traceback (most recent call last):").next()?;
    let frame = regex!(r#"(?m)^  File "(?<path>[^"\n]+)", line (?<line>[0-9]+)"#);
    let mut rest = last[frame.find_iter(last).last()?.end()..].lines().skip(1);
    let error = rest.find(|line| !line.is_empty() && !line.starts_with(' '))?;
    Some((error, places(frame, last).into_iter().rev().collect()))
}

fn java(stderr: &str) -> Traceback<'_> {
    let heading = regex!(r#"(?m)(?:Exception in thread "[^"\n]*"|^Caused by:) (?:[a-z]+\.)*(.+)"#);
    let root = heading.captures_iter(stderr).last()?.get(1)?;
    // A frame of the runtime's own starts with its module and a slash.
    let frame = regex!(r"(?m)^\tat [^/(\n]+\((?<path>[^\n]+):(?<line>[0-9]+)\)");
    let (wrappers, own) = stderr.split_at(root.start());
    Some((root.as_str(), [places(frame, own), places(frame, wrappers)].concat()))
}

fn php(stderr: &str) -> Traceback<'_> {
    let error =
        regex!(r"(?m)(?:Fatal|Parse) error: +(?:Uncaught )?(.+) in [./]").captures(stderr)?;
    let last_line = regex!(r" in (?<path>[./][^\n]*) on line (?<line>[0-9]+)");
    let frame = regex!(r"(?m)^#[0-9]+ (?<path>[^\n]+?)\((?<line>[0-9]+)\): ");
    Some((error.get(1)?.as_str(), [places(last_line, stderr), places(frame, stderr)].concat()))
}

fn javascript(stderr: &str) -> Traceback<'_> {
    let frame = regex!(r"(?m)^    at (?:[^(\n]*\()?(?<path>[^\n]+):(?<line>[0-9]+):[0-9]+\)?");
    // Node shows the line that threw even for a value that is no `Error`, and has no stack.
    let excerpt =
        regex!(r"(?m)^(?<path>[^ \n][^\n]*):(?<line>[0-9]+)\n.*\n[ \t]*\^+\n+(?<error>.+)");
    let error = excerpt.captures(stderr)?.name("error")?.as_str();
    Some((error, [places(excerpt, stderr), places(frame, stderr)].concat()))
}
