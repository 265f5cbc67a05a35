//! The example problems that `judge new` writes.

use include_dir::{Dir, include_dir};

use crate::archive::embedded;
use crate::config::InputKind;
use crate::model::File;
use crate::problem::package::Package;

static PROGRAM: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/skeleton/program");
static FUNCTION: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/skeleton/function");
static UNIT_TESTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/skeleton/unit-tests");

/// Once a file in one of these folders has changed, the problem is the instructor's own.
const DEFINING: &[&str] = &["statement/", "submissions/accepted/"];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Question {
    /// A program that reads an input and prints the answer
    Program,
    /// A function that is called and returns the answer
    Function,
    /// Code that your unit tests use
    UnitTests,
}

impl Question {
    pub fn files(self) -> Vec<File> {
        embedded(match self {
            Self::Program => &PROGRAM,
            Self::Function => &FUNCTION,
            Self::UnitTests => &UNIT_TESTS,
        })
    }

    pub fn input(self) -> InputKind {
        match self {
            Self::Function => InputKind::Call,
            Self::Program | Self::UnitTests => InputKind::Stdin,
        }
    }
}

/// A warning about the files of an example that remain in a problem of the instructor's own.
pub fn left_over(package: &Package) -> Option<String> {
    let is_defining = |file: &File| DEFINING.iter().any(|folder| file.path.starts_with(folder));
    let is_case = |file: &File| {
        package.fixtures.iter().any(|case| case.path == file.path && *case.input == *file.text())
    };
    <Question as clap::ValueEnum>::value_variants().iter().find_map(|question| {
        let (left, changed): (Vec<_>, Vec<_>) = (question.files().into_iter())
            .partition(|file| package.files.contains(file) || is_case(file));
        // A short case may be the same by chance.
        let is_from_example = left.iter().any(|file| !is_case(file));
        (is_from_example && changed.iter().any(is_defining)).then(|| {
            let paths: Vec<_> = left.iter().map(|file| &*file.path).collect();
            format!(
                "{} still holds files of the example that `judge new` wrote: {}. Replace or delete \
                 those that do not fit your question",
                package.place_of(""),
                paths.join(", ")
            )
        })
    })
}
