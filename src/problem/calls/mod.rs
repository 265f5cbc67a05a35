//! Function questions: a case's input is a call, and its answer is the value.
//!
//! A driver in the program's language loads it, makes the call and prints the value as a literal.
//! What the function itself prints goes to standard error. Values are compared here, outside the
//! sandbox, so no program ever sees an answer.

mod literal;
#[cfg(test)]
mod tests;
mod value;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use value::{Dialect, Value};

use super::outline::Outline;
use super::renaming::Rename;
use crate::language::Language;
use crate::model::{Failure, File, text};
use crate::program::{ProgramFiles, Recipe};
use crate::sandbox::{Job, Outcome};

/// How much of a value a message quotes.
const QUOTED: usize = 60;

pub struct Calls {
    /// The functions that the fixtures call.
    functions: BTreeSet<String>,
    tolerance: Option<f64>,
}

struct Driver {
    language: &'static str,
    dialect: Dialect,
    path: &'static str,
    source: &'static str,
}

const DRIVERS: &[Driver] = &[
    Driver {
        language: "python",
        dialect: Dialect::Python,
        path: "judge-call.py",
        source: include_str!("drivers/call.py"),
    },
    Driver {
        language: "javascript",
        dialect: Dialect::JavaScript,
        path: "judge-call.cjs",
        source: include_str!("drivers/call.cjs"),
    },
    Driver {
        language: "php",
        dialect: Dialect::Php,
        path: "judge-call.php",
        source: include_str!("drivers/call.php"),
    },
];

fn driver(language: &Language) -> Option<&'static Driver> {
    DRIVERS.iter().find(|driver| driver.language == language.id)
}

impl Calls {
    pub fn new<'i>(calls: impl Iterator<Item = &'i str>, tolerance: Option<f64>) -> Self {
        Self { functions: calls.flat_map(called_in).map(str::to_owned).collect(), tolerance }
    }

    /// A fixture that holds no call or no value would fail every program.
    pub fn check_fixture(call: &str, answer: Option<&str>) -> Result<(), &'static str> {
        if !call.contains('(') {
            Err("it must hold a call, such as `area(2, 3)`")
        } else if answer.is_some_and(|answer| answer.trim().is_empty()) {
            Err("its answer is empty. Write the value, such as `None` or `''`")
        } else {
            Ok(())
        }
    }

    /// Why no function in this language can be called, if none can.
    pub fn refusal(language: &Language) -> Option<String> {
        let known = "Python 3, JavaScript and PHP";
        let why =
            || format!("It is in {}, and only functions in {known} are called.", language.name);
        driver(language).is_none().then(why)
    }

    /// Whether the file defines any of the functions that are called.
    pub fn are_defined_in(&self, file: &File, language: &Language) -> bool {
        let Some(_) = driver(language) else { return false };
        let source = file.text();
        let outline = Outline::of(&source, language);
        self.functions.iter().any(|name| outline.defines(name))
    }

    /// The program's own functions, each in place of one that is called and defined nowhere.
    pub fn possible_renames(&self, source: &ProgramFiles, included: &[File]) -> Vec<Rename> {
        let Some(_) = driver(source.language) else { return Vec::new() };
        let texts: Vec<_> = source.files.iter().chain(included).map(File::text).collect();
        let outlines: Vec<_> =
            texts.iter().map(|text| Outline::of(text, source.language)).collect();
        let is_defined = |name: &&String| outlines.iter().any(|outline| outline.defines(name));
        let called = self.functions.iter().filter(is_defined).cloned();
        let defined = outlines[0].functions().map(str::to_owned).chain(called).collect();
        Rename::all(&defined, &self.functions)
    }

    /// Turns the job that would run a program into one that makes `call`. The problem's `included`
    /// sources are loaded before the program, so that both it and the call can use their names.
    pub fn arrange(&self, job: &mut Job, recipe: &Recipe, included: &[File], call: &str) {
        let Some(driver) = driver(recipe.language) else { return };
        let texts: Vec<_> = recipe.sources.iter().map(File::text).collect();
        let outlines: Vec<_> =
            texts.iter().map(|text| Outline::of(text, recipe.language)).collect();
        // A call may also use the language's own functions, which are not under test.
        let tested: Vec<_> = (self.functions.iter().map(String::as_str).chain(called_in(call)))
            .filter(|name| outlines.iter().any(|outline| outline.defines(name)))
            .collect();
        for file in &mut job.files {
            if let Some(at) = recipe.sources.iter().position(|own| own.path == file.path) {
                *file = File::new(&*file.path, outlines[at].without_trials(&tested));
            }
        }
        job.files.push(File::new(driver.path, driver.source));

        let program = format!("./{}", recipe.sources[0].path);
        let at = job.command.iter().position(|word| *word == program).unwrap_or(job.command.len());
        let is_source = |file: &&File| recipe.sources.iter().any(|own| own.path == file.path);
        let before = included.iter().filter(is_source).map(|file| &*file.path);
        let loaded = [driver.path].into_iter().chain(before).map(|path| format!("./{path}"));
        job.command.splice(at..at, loaded.filter(|path| *path != program));

        let as_written = || call.trim().trim_end_matches(';').to_owned();
        let call = literal::translate(call, driver.dialect).unwrap_or_else(as_written);
        job.stdin = File::new("stdin", call);
    }

    /// The line that the driver wrote: the last, whatever else got past it.
    pub fn value_in(output: &[u8]) -> String {
        text::decode(output).lines().next_back().map(|line| format!("{line}\n")).unwrap_or_default()
    }

    /// Whether a run that ended well has returned `answer`.
    pub fn check(&self, answer: &str, run: &Outcome, language: &Language) -> Result<f64, Failure> {
        let dialect = driver(language).map_or(Dialect::Python, |driver| driver.dialect);
        let (returned, printed) = (Self::value_in(&run.stdout), text::decode(&run.stderr));
        self.compare(answer.trim(), returned.trim(), printed.trim(), dialect).map(|()| 1.0)
    }

    fn compare(
        &self,
        answer: &str,
        returned: &str,
        printed: &str,
        dialect: Dialect,
    ) -> Result<(), Failure> {
        let is_answer = |given: Value| match (literal::read(answer), given) {
            // An answer file may leave the quotes off a string.
            (Value::Other(bare), Value::Text(text)) => bare == text,
            (wanted, given) => wanted.accepts(given, dialect, self.tolerance),
        };
        let (wanted, given) = (literal::read(answer), literal::read(returned));
        if !returned.is_empty() && is_answer(given.clone()) {
            return Ok(());
        }
        let quote = |value: &str| text::visible_line(&text::head(value, 1, QUOTED)).into_owned();
        let last_line = printed.lines().next_back().unwrap_or_default();
        let is_nothing = given == Value::Null || returned == "undefined";
        let summary = if returned.is_empty() {
            "the function ended the program in place of returning".to_owned()
        } else if is_nothing && !printed.is_empty() {
            let is_right =
                is_answer(literal::read(last_line)) || is_answer(Value::Text(last_line.into()));
            let what =
                if is_right { "the answer".into() } else { format!("`{}`", quote(last_line)) };
            format!("the function printed {what} and returned nothing: use `return`")
        } else if is_nothing || wanted.kind() == given.kind() {
            format!("expected `{}`, but it returned `{}`", quote(answer), quote(returned))
        } else {
            let (wanted, given) = (wanted.kind(), given.kind());
            let (answer, returned) = (quote(answer), quote(returned));
            format!("expected {wanted}, `{answer}`, but it returned {given}, `{returned}`")
        };
        let show = |value: &str| text::visible_line(&text::head(value, 1, 400)).into_owned();
        Err(Failure::new(summary, format!("- {}\n+ {}\n", show(answer), show(returned))))
    }
}

/// The names that a call's text calls, methods and the insides of strings apart.
fn called_in(call: &str) -> impl Iterator<Item = &str> {
    static CALLED: LazyLock<Regex> = LazyLock::new(|| {
        let strings = r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#;
        Regex::new(&format!(r"{strings}|(?:\.|->)\w+|(\w+)\s*\(")).expect("valid")
    });
    CALLED.captures_iter(call).filter_map(|found| Some(found.get(1)?.as_str()))
}
