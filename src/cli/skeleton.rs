//! The example problems that `judge new` writes.

use clap::ValueEnum;
use include_dir::{Dir, include_dir};

use crate::archive::embedded;
use crate::model::File;
use crate::package::Package;

/// A folder for each kind, under its name.
static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/skeleton");

/// Once a file in one of these folders has changed, the problem is the instructor's own.
const DEFINING: &[&str] = &["statement/", "submissions/accepted/"];

#[derive(Clone, Copy, ValueEnum)]
pub enum Skeleton {
    /// A program that reads an input and prints the answer
    Program,
    /// A function that is called and returns the answer
    Function,
    /// Code that your unit tests use
    UnitTests,
    /// Python that your doctests use
    Doctests,
    /// JavaScript that your `node:test` suite uses
    NodeTest,
    /// JavaScript that your Jest suite uses
    Jest,
    /// Functions in C, called with literals and by your own statements
    CFunction,
    /// A function in a Jupyter notebook
    Notebook,
    /// A query on your database
    Sql,
    /// A project with the student's own Makefile
    Make,
    /// A project that your CMakeLists.txt builds
    Cmake,
    /// A program in C that must not leak
    MemoryErrors,
}

impl Skeleton {
    pub fn files(self) -> Vec<File> {
        let folder = format!("{}/", self.to_possible_value().unwrap_or_default().get_name());
        let files = embedded(&EXAMPLES).into_iter();
        files.filter_map(|file| Some(file.at(file.path.strip_prefix(&folder)?))).collect()
    }

    /// The lines that its table in `judge.toml` needs.
    pub fn settings(self) -> &'static str {
        match self {
            Self::Function => "input = \"call\"\n",
            Self::Make => "build = \"make\"\nrun = \"./count\"\n",
            Self::Cmake => {
                "build = \"cmake -B build && cmake --build build\"\nrun = \"build/count\"\n"
            }
            Self::MemoryErrors => "languages = [\"c\"]\nmemory_errors = true\n",
            _ => "",
        }
    }
}

/// A warning about the files of an example that remain in a problem of the instructor's own.
pub fn left_over(package: &Package) -> Option<String> {
    let is_defining = |file: &File| DEFINING.iter().any(|folder| file.path.starts_with(folder));
    let is_case = |file: &File| {
        package
            .fixtures
            .iter()
            .any(|it| it.place == file.path && it.case.input.text() == file.text())
    };
    Skeleton::value_variants().iter().find_map(|question| {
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
