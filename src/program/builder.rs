//! Builds a recipe, following the compiler's complaints through the table of repairs.

use std::collections::HashSet;

use super::compile::{Built, compile};
use super::compile_error::{CompileError, LIMITS};
use super::{Machine, ProgramFiles, Recipe, Role};
use crate::language::{EXECUTABLE, Language, Stage};
use crate::model::{Allowance, Fault, File};
use crate::sandbox::Job;
use crate::trace::compiler;

/// The most builds that the search for repairs may try.
const MOST_BUILDS: usize = 16;

/// Says whether an allowance may be used.
pub type Permits<'p> = &'p (dyn Fn(Allowance) -> bool + Sync);

type Compile<'c, 'a> = &'c dyn Fn(&Recipe<'a>) -> Result<Built<'a>, Fault>;

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub(super) machine: &'a Machine<'a>,
}

/// A repaired recipe to try.
pub struct Variant<'a> {
    pub recipe: Recipe<'a>,
    pub guess: bool,
}

impl<'a> Builder<'a> {
    pub fn new(machine: &'a Machine<'a>) -> Self {
        Self { machine }
    }

    /// Fails if the language's tools are not installed.
    pub fn check_tools(&self, language: &Language) -> Result<(), Fault> {
        self.machine.toolchain(language).map(drop)
    }

    /// Builds the recipe as it is or, failing that, with the repairs that its errors call for.
    pub fn build(&self, recipe: &Recipe<'a>, permits: Permits) -> Result<Built<'a>, Fault> {
        self.build_by(&|recipe| self.compile(recipe), recipe, permits)
    }

    /// The same, where more than the language's compiler can find an error.
    pub fn build_by(
        &self,
        compile: Compile<'_, 'a>,
        recipe: &Recipe<'a>,
        permits: Permits,
    ) -> Result<Built<'a>, Fault> {
        match compile(recipe)? {
            Ok(runnable) => Ok(Ok(runnable)),
            Err(error) => self.repair(compile, recipe, error, permits, &mut HashSet::new()),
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
        let repairs =
            self.machine.languages.repairs.iter().filter(|repair| permits(repair.allowance));
        let variants = repairs.filter_map(|repair| {
            let name = repair.answers(&recipe.language.id, stage, errors)?;
            Some(Variant {
                recipe: recipe.repaired(repair, &name, self.machine.languages)?,
                guess: repair.guess,
            })
        });
        variants
            .filter(|variant| {
                !variant.guess || self.machine.toolchain(variant.recipe.language).is_ok()
            })
            .collect()
    }

    /// A depth-first search that follows a repair only when it changes the first error.
    fn repair(
        &self,
        compile: Compile<'_, 'a>,
        recipe: &Recipe<'a>,
        error: CompileError,
        permits: Permits,
        tried: &mut HashSet<blake3::Hash>,
    ) -> Result<Built<'a>, Fault> {
        let mut variants =
            self.variants(recipe, Stage::Build, compiler::through_first_error(&error.log), permits);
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
            let built = match compile(&next)? {
                Err(same)
                    if compiler::gist(&same.log) == compiler::gist(&error.log)
                        && next.language.id == recipe.language.id =>
                {
                    continue;
                }
                Err(other) => self.repair(compile, &next, other, permits, tried)?,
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
        let language = self
            .machine
            .languages
            .get(EXECUTABLE)
            .ok_or(Fault::Machine("scripts cannot be run".into()))?;
        let mut files = files.to_vec();
        if files.iter().any(|file| file.path == "build") {
            let job = Job::new(vec!["./build".into()], files.clone(), LIMITS);
            let outcome = self.machine.run_compiler(language, job)?;
            if !outcome.succeeded() {
                return Ok(Err(CompileError::of(&outcome)));
            }
            files.retain(|file| outcome.written.iter().all(|new| new.path != file.path));
            files.extend(outcome.written);
        }
        files.sort_by_key(|file| file.path != "run");
        let source =
            ProgramFiles { language, role: Role::Main, files, spare: vec![], data: vec![] };
        self.compile(&Recipe::new(&source))
    }

    /// Builds the recipe as it is.
    pub fn compile(&self, recipe: &Recipe<'a>) -> Result<Built<'a>, Fault> {
        compile(recipe, &self.machine.store, |job| self.machine.run_compiler(recipe.language, job))
    }
}
