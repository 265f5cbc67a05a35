//! The programs that judge a package's outputs.

use regex::regex;

use super::Program;
use super::manifest::Manifest;
use crate::model::File;

/// In an interactive problem, the interactor comes first.
pub fn read(files: &[File], manifest: &Manifest, testlib: bool) -> Result<Vec<Program>, String> {
    let single =
        Program::all_in(files, "").into_iter().filter(|program| program.name == "output_validator");
    let mut programs: Vec<_> = single.chain(Program::all_in(files, "output_validators")).collect();
    programs.sort_by_key(|program| !is_named_interactor(program));
    let is_interactive = manifest.is("interactive");
    let refusal = match &programs[..] {
        [] if is_interactive || manifest.is("custom") => {
            "problem.yaml calls for an output validator, and there is none"
        }
        [_, ..] if manifest.is("default") => {
            "problem.yaml says `validation: default`, but there is an output validator"
        }
        [_, _, ..] if is_interactive && !testlib => {
            "an interactive problem with several output validators is not supported"
        }
        [first, second, ..]
            if is_interactive && (!is_named_interactor(first) || is_named_interactor(second)) =>
        {
            "of the output validators, exactly one must have `interactor` in its name"
        }
        [only] if is_interactive && testlib && uses_tout(only) => {
            "the interactor writes `tout` for a checker, and there is none. Put both in \
             output_validators/, as interactor.cpp and checker.cpp"
        }
        _ => return Ok(programs),
    };
    Err(refusal.into())
}

fn is_named_interactor(program: &Program) -> bool {
    program.name.to_lowercase().contains("interactor")
}

/// A run cannot show this: a silent program may leave such an interactor nothing to write.
fn uses_tout(program: &Program) -> bool {
    let writes = regex!(r"(?m)^(?:[^/\n]|/[^/\n])*\btout\s*(<<|\.)");
    program.files.iter().any(|file| file.name() != "testlib.h" && writes.is_match(&file.text()))
}
