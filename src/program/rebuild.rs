//! Builds a changed copy of a program, to watch it run or to try an edit. No repair is looked for.

use super::compile::{Built, compile};
use super::{Builder, Recipe, Runnable};
use crate::model::{Fault, File, text};

impl<'a> Builder<'a> {
    /// The program with `file` in place of its source of the same path.
    pub fn with_source(&self, program: &Runnable<'a>, file: File) -> Result<Built<'a>, Fault> {
        let mut recipe = program.recipe.clone();
        recipe
            .sources
            .iter_mut()
            .filter(|own| own.path == file.path)
            .for_each(|own| *own = file.clone());
        if recipe.language.runs_source() {
            return Ok(Ok(Runnable { recipe, ..program.with_file(file) }));
        }
        self.compile(&recipe)
    }

    /// A build with more flags, and the warnings that they ask for.
    pub fn with_flags(
        &self,
        recipe: &Recipe<'a>,
        flags: &[&str],
    ) -> Result<(Built<'a>, String), Fault> {
        let mut recipe = recipe.clone();
        recipe.flags.extend(flags.iter().map(|&flag| flag.to_owned()));
        let asks_for_warnings = flags.iter().any(|flag| flag.starts_with("-W"));
        let mut warnings = String::new();
        let built = compile(&recipe, &self.machine.store, |mut job| {
            // No later flag undoes this one.
            job.command.retain(|word| !(asks_for_warnings && word == "-w"));
            let outcome = self.machine.run_compiler(recipe.language, job)?;
            warnings = text::decode(&outcome.stderr).into_owned();
            Ok(outcome)
        })?;
        Ok((built, warnings))
    }
}

impl Runnable<'_> {
    /// The program with `file` in its folder, in place of any of the same path.
    pub fn with_file(&self, file: File) -> Self {
        let mut program = self.clone();
        program.files.retain(|own| own.path != file.path);
        program.files.push(file);
        program
    }
}
