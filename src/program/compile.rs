//! One call of a compiler, with no repair.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Recipe, Runnable, java};
use crate::model::{Fault, File, Limits, Size, text};
use crate::sandbox::{Job, Outcome, Stop};
use crate::store::Store;

pub(super) const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(40),
    memory: Size::mib(1536),
    output: Size::mib(1),
    disk: Size::mib(256),
    processes: 256,
};

#[derive(Debug, Clone)]
pub struct CompileError {
    pub log: String,
    /// The compiler passed a limit, so trying again would only be slow.
    pub(super) is_hopeless: bool,
}

pub type Built<'a> = Result<Runnable<'a>, CompileError>;

impl CompileError {
    pub(super) fn of(outcome: &Outcome) -> Self {
        let printed = format!("{}{}", text::decode(&outcome.stderr), text::decode(&outcome.stdout));
        let log = match outcome.stop {
            None if printed.trim().is_empty() => format!("The compiler {}.", outcome.exit),
            None => printed,
            Some(Stop::Cpu | Stop::Wall) => format!("The compiler ran out of time.\n{printed}"),
            Some(Stop::Memory) => {
                format!("The compiler needed over {} of memory.\n{printed}", LIMITS.memory)
            }
            Some(_) => format!("The compiler wrote too much.\n{printed}"),
        };
        Self { log, is_hopeless: outcome.stop.is_some() }
    }

    /// The log up to the end of its first error: later ones often just follow from it.
    pub(super) fn first(&self) -> &str {
        let start =
            ["rror:", "rror ", "Fatal:"].iter().filter_map(|mark| self.log.find(mark)).min();
        let end = start.and_then(|start| Some(start + self.log[start..].find('\n')?));
        &self.log[..end.unwrap_or(self.log.len())]
    }

    /// What the first error says, apart from line numbers, temporary names and suggestions.
    pub(super) fn gist(&self) -> Vec<&str> {
        let messages = self.first().lines().filter_map(|line| {
            let start = line.find("rror").or(line.find("reference"))?;
            line[start..].split("; did you mean").next()
        });
        messages.collect()
    }
}

pub(super) fn compile<'a>(
    recipe: &Recipe<'a>,
    store: &Store,
    run_compiler: impl FnOnce(Job) -> Result<Outcome, Fault>,
) -> Result<Built<'a>, Fault> {
    let language = recipe.language;
    let sources = recipe.named_sources();
    let entry = argument(&sources[0]);
    let (mut build_command, mut files) = (None, Vec::new());
    if let Some(build) = &language.build {
        let mut command = build.expand(&[
            ("{entry}", vec![entry.clone()]),
            ("{sources}", units(recipe, &sources)),
            ("{includes}", includes(recipe)),
            ("{flags}", recipe.flags.clone()),
        ]);
        drop_overruled(&mut command, &recipe.flags);
        // Data may be included as text, but an old binary must not sit where the new one goes.
        let data: Vec<_> =
            recipe.data.iter().filter(|file| file.stem() != "program").cloned().collect();
        let mut given = [&data[..], &sources, &recipe.supplied].concat();
        given.extend(language.build_files.iter().map(|(name, text)| File::new(name, text)));
        let job = Job::new(command.clone(), given, LIMITS);
        let outcome = run_compiler(job)?;
        if !outcome.succeeded() {
            return Ok(Err(CompileError::of(&outcome)));
        }
        (build_command, files) = (Some(command), outcome.written);
    }

    let uses = |placeholder| language.run.as_ref().is_some_and(|run| run.uses(placeholder));
    let main_class = java::main_class(&files, &sources[0]);
    if uses("{main_class}") && main_class.is_none() {
        return Ok(Err(CompileError {
            log: "No class has a `main` method.".into(),
            is_hopeless: false,
        }));
    }
    if uses("{entry}") || files.is_empty() {
        files.extend(sources);
    }
    files.extend(recipe.supplied.iter().filter(|file| !language.is_header(file)).cloned());
    let journal = store.journal(&recipe.identity().as_bytes()).into();
    Ok(Ok(Runnable { recipe: recipe.clone(), build_command, files, entry, main_class, journal }))
}

/// Some compilers refuse an option twice, so a flag such as `--edition=2024` replaces the table's.
fn drop_overruled(command: &mut Vec<String>, flags: &[String]) {
    let name = |word: &str| Some(word.strip_prefix("--")?.split_once('=')?.0.to_owned());
    let names: Vec<_> = flags.iter().filter_map(|flag| name(flag)).collect();
    command
        .retain(|word| flags.contains(word) || name(word).is_none_or(|own| !names.contains(&own)));
}

/// A path that no tool can take for an option.
fn argument(file: &File) -> String {
    format!("./{}", file.path)
}

/// The files to hand to the compiler: not headers, nor sources that another includes as text.
fn units(recipe: &Recipe, sources: &[File]) -> Vec<String> {
    let texts: Vec<_> = sources.iter().map(File::text).collect();
    let includes: Vec<_> = texts
        .iter()
        .flat_map(|text| text.lines())
        .filter(|line| line.starts_with("#include"))
        .collect();
    let is_included = |file: &File| {
        includes.iter().any(|line| line.split(['"', '/']).any(|name| name == file.name()))
    };
    let others =
        sources[1..].iter().filter(|file| !recipe.language.is_header(file) && !is_included(file));
    sources[..1].iter().chain(others).map(argument).collect()
}

/// Searched last, so that a student's `string.h` cannot take the place of the system's.
fn includes(recipe: &Recipe) -> Vec<String> {
    let own =
        recipe.sources.iter().filter(|file| recipe.language.is_header(file)).map(File::folder);
    let supplied = recipe.supplied.iter().filter_map(|file| file.folder().split('/').next());
    own.chain(supplied)
        .collect::<BTreeSet<_>>()
        .iter()
        .map(|folder| format!("-idirafter./{folder}"))
        .collect()
}
