//! One file for each framework, and one for what those of a language share.

mod catch2;
pub mod doctest;
mod googletest;
mod javascript;
mod jest;
mod junit;
mod native;
mod node;
mod pytest;
mod python;
mod unittest;

use super::framework::Framework;
use super::layout::Layout;
use crate::language::Languages;
use crate::model::File;
use crate::package::Error;

/// The first that any file calls for runs them all, so pytest comes before unittest.
pub const ALL: &[&dyn Framework] = &[
    &pytest::Pytest,
    &unittest::Unittest("unittest"),
    &junit::JUnit,
    &googletest::GoogleTest,
    &catch2::Catch2,
    &node::NodeTest,
    &jest::Jest,
];

/// For doctests with no other tests beside them.
pub const DOCTEST: &dyn Framework = &unittest::Unittest("doctest");

/// Each framework that the tests call for, with the first file that does.
pub fn called_for<'f>(
    tests: &'f [File],
    languages: &Languages,
) -> Vec<(&'static dyn Framework, &'f File)> {
    let user = |&framework: &&'static dyn Framework| {
        let language = languages.get(framework.runtime().language())?;
        let mut code = tests.iter().filter(|file| {
            Layout::empty(language).is_code(file) && !python::is_in_library(file, tests)
        });
        let file =
            code.find(|it| framework.is_used_by(it, &language.without_comments(&it.text())))?;
        Some((framework, file))
    };
    ALL.iter().filter_map(user).collect()
}

/// Only pytest runs another framework's tests.
pub fn check_are_of_one(tests: &[File], languages: &Languages) -> Result<(), Error> {
    let is_typed = |file: &&File| ["ts", "tsx", "mts", "jsx"].contains(&file.extension());
    if let Some(file) = tests.iter().filter(is_typed).find(|file| !file.stem().ends_with(".d")) {
        return Err(Error::Exam(format!("{} cannot be run: turn it into JavaScript", file.path)));
    }
    let mut used = called_for(tests, languages);
    used.dedup_by(|next, first| {
        [first, next].iter().all(|it| it.0.runtime().language() == "python")
    });
    match used[..] {
        [(first, _), (second, file), ..] => Err(Error::Exam(format!(
            "{} is for {}, and other tests are for {}. Give each framework a problem of its own",
            file.path,
            second.name(),
            first.name()
        ))),
        _ => Ok(()),
    }
}
