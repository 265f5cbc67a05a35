//! Builds and runs a program by a problem's own commands.

use std::collections::BTreeSet;

use super::compile_error::{CompileError, LIMITS};
use super::{Commands, Recipe};
use crate::language::{Toolchain, Utility};
use crate::model::{Fault, File};
use crate::sandbox::{Job, Outcome, Sandbox};

const SHELL: [&str; 2] = ["/bin/sh", "-c"];

/// A recipe's flags reach whichever of these the build calls, through scripts of the same names.
const COMPILERS: &[&str] = &["cc", "c++", "gcc", "g++", "clang", "clang++"];
const WRAPPERS: &str = "judge-compilers";

impl Commands {
    /// Fails if a command needs a utility that is not installed. `build_files` may call for more.
    pub fn new(
        build: Option<&str>,
        run: &str,
        build_files: &[File],
        sandbox: &Sandbox,
    ) -> Result<Self, Fault> {
        let needed = Utility::named_in(&format!("{} {run}", build.unwrap_or_default()));
        let mut found = needed.map(Utility::find).collect::<Result<Vec<_>, _>>()?;
        let mut absent = Vec::new();
        for utility in build_files.iter().flat_map(|file| Utility::named_in(&file.text())) {
            match utility.find() {
                Ok(toolchain) => found.push(toolchain),
                Err(fault) => absent.push((utility.name, fault)),
            }
        }
        found.iter().flat_map(|it| &it.folders).for_each(|folder| sandbox.show(folder));
        let folders: BTreeSet<_> = found.iter().flat_map(Toolchain::tool_folders).collect();
        let path: String = folders.iter().map(|folder| format!(":{}", quoted(folder))).collect();
        let identities: Vec<_> = found.iter().map(|it| &it.identity[..16]).collect();
        let prelude = format!("PATH=\"$PATH\"{path} # {}\n", identities.join(" "));
        Ok(Self { build: build.map(str::to_owned), run: run.to_owned(), prelude, absent })
    }

    /// A case's arguments follow it.
    pub(super) fn run(&self) -> Vec<String> {
        self.plain_run().unwrap_or_else(|| {
            let script = format!("{}{} \"$@\"", self.prelude, self.run.trim_end());
            SHELL.into_iter().chain([&*script, "sh"]).map(str::to_owned).collect()
        })
    }

    /// The words of a command that starts one of the program's own files, and needs no shell.
    fn plain_run(&self) -> Option<Vec<String>> {
        let words =
            shlex::split(&self.run).filter(|_| !self.run.contains(|c| "&|;<>$*`".contains(c)))?;
        let first = words.first()?;
        (first.contains('/') && !first.starts_with('/') && !first.contains('=')).then_some(words)
    }

    /// The path of the file that `run` starts, if it names one.
    pub fn started_file(&self) -> Option<String> {
        Some(self.plain_run()?[0].trim_start_matches("./").to_owned())
    }

    /// The files that a run needs.
    pub(super) fn compile(
        &self,
        recipe: &Recipe,
        run_compiler: impl FnOnce(Job) -> Result<Outcome, Fault>,
    ) -> Result<Result<Vec<File>, CompileError>, Fault> {
        let mut given = [&recipe.data[..], &recipe.sources, &recipe.supplied].concat();
        let mut script = self.prelude.clone();
        if !recipe.flags.is_empty() {
            let flags: Vec<_> = recipe.flags.iter().map(|flag| quoted(flag)).collect();
            let text = format!(
                "#!/bin/sh\nPATH=${{PATH#*:}} exec \"${{0##*/}}\" \"$@\" {}\n",
                flags.join(" ")
            );
            given.extend(
                COMPILERS.iter().map(|name| File::new(format!("{WRAPPERS}/{name}"), &text)),
            );
            script += &format!("PATH=$PWD/{WRAPPERS}:$PATH\n");
        }
        script += self.build.as_deref().unwrap_or_default();
        let command = SHELL.into_iter().chain([&*script]).map(str::to_owned).collect();
        let outcome = run_compiler(Job::new(command, given, LIMITS))?;
        if !outcome.succeeded() {
            let error = CompileError::of(&outcome);
            let is_missed = |(name, _): &&(&str, _)| error.log.contains(&format!(" {name}: "));
            return self
                .absent
                .iter()
                .find(is_missed)
                .map_or(Ok(Err(error.clone())), |it| Err(it.1.clone()));
        }

        // An interpreter reads the sources, and `make run` looks at all that `make` did.
        let is_native = recipe.language.is_c_or_cpp() && self.plain_run().is_some();
        let is_needed = |file: &File| {
            let is_step = recipe.language.is_header(file) || file.extension() == "o";
            !is_native || !is_step && !file.path.contains("CMakeFiles/")
        };
        let is_program = |file: &&File| {
            file.bytes.starts_with(b"\x7fELF") && !matches!(file.extension(), "o" | "so")
        };
        let made = outcome.written.iter().filter(|it| !it.path.contains("CMakeFiles/"));
        let made = match made.filter(is_program).collect::<Vec<_>>()[..] {
            [only] => format!("`{}`, but ", only.path),
            _ => String::new(),
        };
        let mut files = outcome.written;
        for file in recipe.supplied.iter().chain(recipe.sources.iter().filter(|_| !is_native)) {
            files.extend(files.iter().all(|new| new.path != file.path).then(|| file.clone()));
        }
        files.retain(is_needed);
        Ok(match self.started_file().filter(|path| files.iter().all(|file| file.path != *path)) {
            Some(path) => {
                Err(CompileError::new(format!("The build made {made}no file `{path}` to run.")))
            }
            None => Ok(files),
        })
    }
}

/// The names of the program that was made and of the one to run, if the log says that they differ.
pub fn misnamed_program(log: &str) -> Option<(&str, &str)> {
    let paths = log.strip_prefix("The build made `")?.strip_suffix("` to run.")?;
    let (made, wanted) = paths.split_once("`, but no file `")?;
    made.rsplit('/').next().zip(wanted.rsplit('/').next())
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
