//! Functions in C, C++ and Java. One build serves every call, and each case is a run of its own.
//!
//! Literals reach the driver as data, so a call that is made up later needs no other build. Any
//! other call, and a case's `code`, is compiled in; one that does not compile costs only its case.

mod java;
mod native;
mod parameters;
mod task;

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use task::{LABEL, Task};

use super::value::Value;
use crate::case::Input;
use crate::language::Language;
use crate::model::{Fault, File, text};
use crate::program::{Builder, Built, Driver, Permits, ProgramFiles, Recipe, Role};
use crate::question::Context;
use crate::sandbox::Job;
use crate::syntax::{Defined, Reach, Source, Span};
use crate::trace::compiler::{self, Severity};

/// The drivers know this name too.
const ORDER: &str = ".judge-call";

const OBJECT: &str = "judge-call.o";
/// The linker starts the driver in place of `main`, and drops what only `main` needs.
const LINKING: &[&str] =
    &["./judge-call.o", "-ffunction-sections", "-Wl,--wrap=main,--gc-sections"];

pub struct Compiled<'a> {
    context: Context<'a>,
    /// The calls and the code of the fixtures, the samples first.
    inputs: Vec<Input>,
    samples: usize,
    /// The part of each driver that is the same for every program.
    native: OnceLock<Result<Vec<File>, Fault>>,
    java: OnceLock<Result<Vec<File>, Fault>>,
}

pub fn serves(language: &Language) -> bool {
    language.is_c_or_cpp() || language.id == "java"
}

impl<'a> Compiled<'a> {
    pub fn new(context: Context<'a>, mut inputs: Vec<Input>, hidden: Vec<Input>) -> Self {
        let samples = inputs.len();
        inputs.extend(hidden);
        Self { context, inputs, samples, native: OnceLock::new(), java: OnceLock::new() }
    }

    /// Whether some case can be run only in the language that it was written in.
    pub fn needs_source_code(&self) -> bool {
        self.inputs.iter().any(|input| !matches!(Task::of(input), Task::Call(..)))
    }

    pub fn give(&self, job: &mut Job, input: &Input, may_work_in_place: bool) {
        let task = Task::of(input);
        let number = self.inputs.iter().position(|other| other.call == input.call);
        let number = number.unwrap_or(self.inputs.len());
        // The class of one case's code is nothing for the program to read in another.
        job.files.retain(|file| blamed(file.name()).all(|other| other == number));
        let hidden: Vec<_> =
            job.files.extract_if(.., |it| it.path.starts_with(Driver::HIDDEN)).collect();
        if number < self.inputs.len() && self.is_hidden(number, &task) {
            for file in hidden.iter().map(|file| file.at(&file.path[Driver::HIDDEN.len()..])) {
                job.files.retain(|public| public.path != file.path);
                job.files.push(file);
            }
        }
        job.files.push(File::new(ORDER, task.order(number, may_work_in_place)));
    }

    /// Whether its code tells of a hidden case. A program can read its own executable, so such
    /// code is in none whose output a student sees.
    fn is_hidden(&self, number: usize, task: &Task) -> bool {
        number >= self.samples && !matches!(task, Task::Call(..))
    }

    pub fn compile(&self, source: &ProgramFiles<'a>, permits: Permits) -> Result<Built<'a>, Fault> {
        let builder = Builder::new(self.context.machine);
        let mut recipe = self.context.recipe(source);
        // The driver follows the main file, which must be the student's and not an included one.
        let is_entry = |file: &File| file.bytes == source.entry().bytes;
        recipe.sources.sort_by_key(|file| !is_entry(file));
        // A compiler makes no program of a header.
        if let [header, ..] = &mut recipe.sources[..]
            && recipe.language.is_header(header)
        {
            *header = header.at(format!("{}.{}", header.path, recipe.language.extensions[0]));
        }
        let mut excuses = HashMap::new();
        if let Ok(program) = builder.compile(&self.with_driver(&recipe, &excuses)?)? {
            return Ok(Ok(program));
        }

        // By itself first, so that its own errors are reported and repaired as any program's are.
        let is_native = recipe.language.is_c_or_cpp();
        recipe.flags.extend(is_native.then(|| "-fsyntax-only".into()));
        recipe.driver.main_class = Some(String::new());
        let mut recipe = match builder.build(&recipe, permits)? {
            Ok(program) => program.recipe,
            failed => return Ok(failed),
        };
        recipe.flags.retain(|flag| flag != "-fsyntax-only");
        recipe.flags.extend(
            if is_native { &["-fmax-errors=0"][..] } else { &["-Xmaxerrs", "999"] }
                .iter()
                .map(|&it| it.into()),
        );
        loop {
            let error = match builder.build(&self.with_driver(&recipe, &excuses)?, permits)? {
                Err(error) => error,
                built => return Ok(built),
            };
            let known = excuses.len();
            for number in blamed(&error.log) {
                excuses.entry(number).or_insert_with(|| excuse(&error.log, number));
            }
            if excuses.len() == known {
                return Ok(Err(error));
            }
        }
    }

    fn with_driver(
        &self,
        recipe: &Recipe<'a>,
        excuses: &HashMap<usize, String>,
    ) -> Result<Recipe<'a>, Fault> {
        let (mut recipe, language) = (recipe.clone(), recipe.language);
        let texts: Vec<_> = recipe.sources.iter().map(|file| file.text().into_owned()).collect();
        let sources: Vec<_> = texts.iter().map(|text| language.read(text)).collect();
        let (tasks, excuse) = (self.tasks(&sources), &|number| excuses.get(&number).cloned());
        if language.is_c_or_cpp() {
            let (hidden, public): (Vec<_>, Vec<_>) =
                tasks.into_iter().partition(|(number, task)| self.is_hidden(*number, task));
            let epilogue = |tasks: &[_]| native::epilogue(&sources, tasks, excuse);
            let hidden_epilogue = (!hidden.is_empty()).then(|| epilogue(&hidden));
            recipe.driver =
                Driver { epilogue: epilogue(&public), hidden_epilogue, ..Driver::default() };
            recipe.flags.extend(LINKING.iter().map(|&flag| flag.into()));
        } else {
            let sources = java::classes(language, &sources, &tasks, excuse);
            recipe.driver =
                Driver { sources, main_class: Some("JudgeCall".into()), ..Driver::default() };
        }
        recipe.supplied.extend(self.common_part(language)?);
        Ok(recipe)
    }

    /// Each with the number of the first input that needs it.
    fn tasks<'t>(&'t self, sources: &[Source<'t>]) -> Vec<(usize, Task<'t>)> {
        // A generator may call a function that no fixture does.
        let defined =
            sources[0].definitions.iter().filter(|_| self.context.package.generator.is_some());
        let defined = defined.filter(|it| it.what == Defined::Function && it.name != "main");
        let stated: Vec<_> = self.inputs.iter().map(Task::of).collect();
        let is_stated = |name: &str| {
            stated.iter().any(|it| matches!(it, Task::Call(other, _) if *other == name))
        };
        let others: Vec<_> = (defined.filter(|it| !is_stated(it.name)))
            .flat_map(|it| {
                (0..=it.parameters.len()).map(|n| Task::Call(it.name, vec![Value::Null; n]))
            })
            .collect();
        let mut keys = HashSet::new();
        let all = stated.into_iter().chain(others).enumerate();
        all.filter(|(number, task)| keys.insert(task.key(*number))).collect()
    }

    fn common_part(&self, language: &'a Language) -> Result<Vec<File>, Fault> {
        let machine = self.context.machine;
        let build = |language, files, flags: &[String]| {
            let source =
                ProgramFiles { language, role: Role::Main, files, spare: vec![], data: vec![] };
            let built = Builder::new(machine).compile(&Recipe::new(&source).with_flags(flags))?;
            let log = |log: String| {
                Fault::Machine(format!("the driver does not build:\n{}", text::head(&log, 8, 800)))
            };
            built.map(|program| program.files).map_err(|error| log(error.log))
        };
        match machine.languages.get("c").filter(|_| language.is_c_or_cpp()) {
            Some(c) => self.native.get_or_init(|| {
                let files = vec![
                    File::new("call.c", include_str!("drivers/call.c")),
                    File::new("call.h", native::HEADER),
                ];
                Ok(vec![build(c, files, &["-c".into(), "-O0".into()])?[0].at(OBJECT)])
            }),
            None => self.java.get_or_init(|| {
                build(
                    language,
                    vec![File::new("JudgeCall.java", include_str!("drivers/JudgeCall.java"))],
                    &[],
                )
            }),
        }
        .clone()
    }
}

/// The main file without the functions that have errors and that the `tested` ones do not use, if
/// there are any. One of them may be `main`, or the answer to another question.
pub fn without_broken(source: &ProgramFiles, tested: &[&str], log: &str) -> Option<String> {
    let text = source.entry().text();
    let read = [source.language.read(&text)];
    let reach = Reach::new(&read, tested);
    let errors = compiler::messages(log).filter(|message| message.severity == Severity::Error);
    let lines: Vec<_> = errors.map(|error| error.place.line).collect();
    let is_broken =
        |span: &&Span| lines.iter().any(|line| (span.line..=span.last_line).contains(line));
    let functions = read[0].definitions.iter().filter(|it| it.what == Defined::Function);
    let unused =
        functions.filter(|it| it.name == "main" || !reach.covers(0, it.span.bytes.end - 1));
    let mut kept = text.to_string();
    for Span { bytes, .. } in unused.map(|it| &it.span).filter(is_broken) {
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        kept.replace_range(
            bytes.clone(),
            &String::from_iter(text[bytes.clone()].bytes().map(blank)),
        );
    }
    (kept != text).then_some(kept)
}

/// The numbers of the tasks that a compiler or a linker complains of.
fn blamed(log: &str) -> impl Iterator<Item = usize> {
    log.split(LABEL)
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
}

fn excuse(log: &str, number: usize) -> String {
    let mut errors = compiler::messages(log).filter(|message| message.severity == Severity::Error);
    let said = match errors.find(|error| blamed(&error.place.path).eq([number])) {
        Some(error) => format!("{} {}", error.text, error.symbol.unwrap_or_default()),
        None => "it uses something that is not defined".into(),
    };
    format!("The case does not compile with this program: {}", text::head(said.trim(), 1, 300))
}
