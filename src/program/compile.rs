//! One call of a compiler, with no repair.

use std::collections::BTreeSet;

use super::compile_error::{CompileError, LIMITS};
use super::{Driver, Recipe, Runnable, java};
use crate::model::{Fault, File};
use crate::sandbox::{Job, Outcome};
use crate::store::Store;

pub type Built<'a> = Result<Runnable<'a>, CompileError>;

pub(super) fn compile<'a>(
    recipe: &Recipe<'a>,
    store: &Store,
    mut run_compiler: impl FnMut(Job) -> Result<Outcome, Fault>,
) -> Result<Built<'a>, Fault> {
    let language = recipe.language;
    let mut sources = recipe.named_sources();
    let entry = argument(&sources[0]);
    let runnable = |build_command, files, main_class| Runnable {
        recipe: recipe.clone(),
        build_command,
        files,
        entry: entry.clone(),
        main_class,
        journal: store.journal(&recipe.identity().as_bytes()).into(),
        watched: Default::default(),
    };
    if let Some(commands) = &recipe.commands
        && let Some(build) = &commands.build
    {
        let words = build.split_whitespace().map(str::to_owned).collect();
        return Ok(commands
            .compile(recipe, run_compiler)?
            .map(|files| runnable(Some(words), files, None)));
    }
    sources.extend_from_slice(&recipe.driver.sources);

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
        let Driver { epilogue, hidden_epilogue, .. } = &recipe.driver;
        let hidden = hidden_epilogue.iter().map(|epilogue| (Driver::HIDDEN, epilogue));
        for (folder, epilogue) in [("", epilogue)].into_iter().chain(hidden) {
            let mut given = [&data[..], &sources, &recipe.supplied].concat();
            if !epilogue.is_empty() {
                given[data.len()].bytes = [&sources[0].bytes, epilogue.as_bytes()].concat().into();
            }
            given.extend(language.build_files.iter().map(|(name, text)| File::new(name, text)));
            let outcome = run_compiler(Job::new(command.clone(), given, LIMITS))?;
            if !outcome.succeeded() {
                return Ok(Err(CompileError::of(&outcome)));
            }
            files.extend(outcome.written.iter().map(|file| file.at([folder, &file.path].concat())));
        }
        build_command = Some(command);
    }

    let uses = |placeholder| language.run.as_ref().is_some_and(|run| run.uses(placeholder));
    let main_class =
        recipe.driver.main_class.clone().or_else(|| java::main_class(&files, &sources[0]));
    if uses("{main_class}") && main_class.is_none() {
        return Ok(Err(CompileError::new("No class has a `main` method.")));
    }
    if uses("{entry}") || files.is_empty() {
        files.extend(sources);
    }
    files.extend(recipe.supplied.iter().filter(|file| !language.is_header(file)).cloned());
    Ok(Ok(runnable(build_command, files, main_class)))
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
