//! Builds a recipe, following the compiler's complaints through the table of repairs.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use super::workshop::Purpose;
use super::{Recipe, Role, Runnable, Source, Workshop, java};
use crate::language::{EXECUTABLE, Stage};
use crate::model::{Fault, File, Limits, Size, text};
use crate::sandbox::{Job, Outcome, Stop};

pub(super) const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(40),
    memory: Size::mib(1536),
    output: Size::mib(1),
    disk: Size::mib(256),
    processes: 256,
};

/// The most builds that the search for repairs may try.
const MOST_BUILDS: usize = 16;

/// Says whether the allowance of this name may be used.
pub type Permits<'p> = &'p (dyn Fn(&str) -> bool + Sync);

#[derive(Debug, Clone)]
pub struct CompileError {
    pub log: String,
    /// The compiler passed a limit, so trying again would only be slow.
    is_hopeless: bool,
}

pub type Built<'a> = Result<Runnable<'a>, CompileError>;

/// A repaired recipe to try.
pub struct Variant<'a> {
    pub recipe: Recipe<'a>,
    pub guess: bool,
}

impl CompileError {
    fn of(outcome: &Outcome) -> Self {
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
    fn first(&self) -> &str {
        let start =
            ["rror:", "rror ", "Fatal:"].iter().filter_map(|mark| self.log.find(mark)).min();
        let end = start.and_then(|start| Some(start + self.log[start..].find('\n')?));
        &self.log[..end.unwrap_or(self.log.len())]
    }

    /// What the first error says, apart from line numbers, temporary names and suggestions.
    fn gist(&self) -> Vec<&str> {
        let messages = self.first().lines().filter_map(|line| {
            let start = line.find("rror").or(line.find("reference"))?;
            line[start..].split("; did you mean").next()
        });
        messages.collect()
    }
}

impl<'a> Workshop<'a> {
    /// Builds the recipe as it is or, failing that, with the repairs that its errors call for.
    pub fn build(&self, recipe: &Recipe<'a>, permits: Permits) -> Result<Built<'a>, Fault> {
        match self.compile(recipe, Purpose::Building)? {
            Ok(runnable) => Ok(Ok(runnable)),
            Err(error) => self.repair(recipe, error, permits, &mut HashSet::new()),
        }
    }

    /// The variants of a recipe that a failure calls for, in the order of the table.
    pub fn variants(
        &self,
        recipe: &Recipe<'a>,
        stage: Stage,
        errors: &str,
        permits: Permits,
    ) -> Vec<Variant<'a>> {
        let repairs = self.languages.repairs.iter().filter(|repair| permits(&repair.allowance));
        let variants = repairs.filter_map(|repair| {
            let name = repair.answers(&recipe.language.id, stage, errors)?;
            Some(Variant {
                recipe: recipe.repaired(repair, &name, self.languages)?,
                guess: repair.guess,
            })
        });
        variants
            .filter(|variant| !variant.guess || self.toolchain(variant.recipe.language).is_ok())
            .collect()
    }

    /// A depth-first search that follows a repair only when it changes the first error.
    fn repair(
        &self,
        recipe: &Recipe<'a>,
        error: CompileError,
        permits: Permits,
        tried: &mut HashSet<blake3::Hash>,
    ) -> Result<Built<'a>, Fault> {
        let mut variants = self.variants(recipe, Stage::Build, error.first(), permits);
        if !recipe.spare.is_empty() {
            let sources = [&recipe.sources[..], &recipe.spare].concat();
            let recipe = Recipe { sources, spare: vec![], ..recipe.clone() };
            variants.insert(0, Variant { recipe, guess: true });
        }
        let mut deeper = None;
        for Variant { recipe: next, guess } in variants {
            if error.is_hopeless || tried.len() == MOST_BUILDS || !tried.insert(next.identity()) {
                continue;
            }
            let built = match self.compile(&next, Purpose::Building)? {
                Err(same)
                    if same.gist() == error.gist() && next.language.id == recipe.language.id =>
                {
                    continue;
                }
                Err(other) => self.repair(&next, other, permits, tried)?,
                built => built,
            };
            match built {
                // The student should hear of the error that is theirs, not of one that was repaired.
                Err(left) if !guess => drop(deeper.get_or_insert(left)),
                Err(_) => {}
                built => return Ok(built),
            }
        }
        Ok(Err(deeper.unwrap_or(error)))
    }

    /// Builds a folder that brings its own `build` script, its own `run` script, or both.
    pub fn build_by_script(&self, files: &[File]) -> Result<Built<'a>, Fault> {
        let language =
            self.languages.get(EXECUTABLE).ok_or(Fault("scripts cannot be run".into()))?;
        let mut files = files.to_vec();
        if files.iter().any(|file| file.path == "build") {
            let job = Job::new(vec!["./build".into()], files.clone(), LIMITS);
            let outcome =
                self.execute(language, &self.store.journal(&job), job, Purpose::Building)?;
            if !outcome.succeeded() {
                return Ok(Err(CompileError::of(&outcome)));
            }
            files.extend(outcome.written);
        }
        files.sort_by_key(|file| file.path != "run");
        let source = Source { language, role: Role::Main, files, spare: vec![], data: vec![] };
        self.compile(&Recipe::new(&source), Purpose::Building)
    }

    pub(super) fn compile(
        &self,
        recipe: &Recipe<'a>,
        purpose: Purpose,
    ) -> Result<Built<'a>, Fault> {
        let language = recipe.language;
        let sources = recipe.named_sources();
        let entry = argument(&sources[0]);
        let (mut build_command, mut files) = (None, Vec::new());
        if let Some(build) = &language.build {
            let command = build.expand(&[
                ("{entry}", vec![entry.clone()]),
                ("{sources}", units(recipe, &sources)),
                ("{includes}", includes(recipe)),
                ("{flags}", recipe.flags.clone()),
            ]);
            // Data may be included as text, but an old binary must not sit where the new one goes.
            let data: Vec<_> =
                recipe.data.iter().filter(|file| file.stem() != "program").cloned().collect();
            let job =
                Job::new(command.clone(), [&data[..], &sources, &recipe.supplied].concat(), LIMITS);
            let outcome = self.execute(language, &self.store.journal(&job), job, purpose)?;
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
        let journal = self.store.journal(&recipe.identity().as_bytes()).into();
        Ok(Ok(Runnable {
            recipe: recipe.clone(),
            build_command,
            files,
            entry,
            main_class,
            journal,
        }))
    }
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
