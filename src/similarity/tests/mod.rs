mod classes;
mod made_up;
mod outlines;
mod properties;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Program, Survey, sources};
use crate::language::Languages;
use crate::model::{ComparedProgram, Comparison, File};

static LANGUAGES: LazyLock<Languages> = LazyLock::new(|| Languages::with(BTreeMap::new()).unwrap());

/// The first file's name gives the language.
fn program(id: &str, files: &[File]) -> Program<'static> {
    let source = ComparedProgram {
        id: id.into(),
        name: String::new(),
        is_outside: id.starts_with("outside"),
        upload: None,
        files: sources(files).unwrap(),
    };
    Program {
        language: LANGUAGES.of(&files[0]).unwrap(),
        source,
        entries: Vec::new(),
        wrong_outputs: Vec::new(),
    }
}

fn in_c(id: &str, text: &str) -> Program<'static> {
    program(id, &[File::new("main.c", text)])
}

fn compared(programs: &[Program], given: &[File]) -> Comparison {
    Survey::new("sum", programs, given, &LANGUAGES).comparisons().remove(0)
}
