//! Function questions: a case's input is a call, and its answer is the value.
//!
//! A driver in the program's language loads it, makes the call and prints the value as a literal.
//! What the function itself prints goes to standard error. Values are compared here, outside the
//! sandbox, so no program ever sees an answer.

mod literal;
mod outline;
#[cfg(test)]
mod tests;
mod value;

use outline::Outline;
use value::{Dialect, Value};

use crate::language::Language;
use crate::model::{Failure, File, text};
use crate::program::Recipe;
use crate::sandbox::{Job, Outcome};

/// How much of a value a message quotes.
const QUOTED: usize = 60;

pub struct Calls {
    /// The functions that the fixtures call.
    functions: Vec<String>,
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
        let mut functions: Vec<_> = calls.filter_map(function_of).map(str::to_owned).collect();
        functions.sort();
        functions.dedup();
        Self { functions, tolerance }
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

    /// Turns the job that would run a program into one that makes `call`. The problem's `included`
    /// sources are loaded before the program, so that both it and the call can use their names.
    pub fn arrange(&self, job: &mut Job, recipe: &Recipe, included: &[File], call: &str) {
        let Some(driver) = driver(recipe.language) else { return };
        let tested: Vec<_> =
            self.functions.iter().cloned().chain(function_of(call).map(str::to_owned)).collect();
        let is_source = |file: &File| recipe.sources.iter().any(|own| own.path == file.path);
        for file in job.files.iter_mut().filter(|file| is_source(file)) {
            let kept = Outline::of(&file.text(), recipe.language).without_trials(&tested);
            *file = File::new(&*file.path, kept);
        }
        job.files.push(File::new(driver.path, driver.source));

        let program = format!("./{}", recipe.sources[0].path);
        let at = job.command.iter().position(|word| *word == program).unwrap_or(job.command.len());
        let before = included.iter().filter(|file| is_source(file)).map(|file| &*file.path);
        let loaded = [driver.path].into_iter().chain(before).map(|path| format!("./{path}"));
        job.command.splice(at..at, loaded.filter(|path| *path != program));

        let as_written = || call.trim().trim_end_matches(';').to_owned();
        let call = literal::translate(call, driver.dialect).unwrap_or_else(as_written);
        job.stdin = File::new("stdin", call);
    }

    /// Whether a run that ended well has returned `answer`.
    pub fn check(&self, answer: &str, run: &Outcome, language: &Language) -> Result<f64, Failure> {
        let dialect = driver(language).map_or(Dialect::Python, |driver| driver.dialect);
        let (output, printed) = (text::decode(&run.stdout), text::decode(&run.stderr));
        self.compare(answer.trim(), returned_in(&output), printed.trim(), dialect).map(|()| 1.0)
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
            (wanted, given) => wanted.is_met_by(given, dialect, self.tolerance),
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

/// The driver has the last line, whatever got past it.
pub fn returned_in(output: &str) -> &str {
    output.lines().next_back().unwrap_or_default()
}

/// The name that a call starts with.
fn function_of(call: &str) -> Option<&str> {
    let call = call.trim_start().trim_start_matches("new ");
    let (name, _) = call.split_once(|c: char| !c.is_alphanumeric() && c != '_')?;
    (!name.is_empty()).then_some(name)
}
