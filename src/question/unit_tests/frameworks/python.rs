//! What pytest and unittest share.

use regex::regex;

use super::doctest;
use crate::model::File;
use crate::program::Recipe;
use crate::question::unit_tests::framework::{FOLDER, Runtime};
use crate::question::unit_tests::names;
use crate::sandbox::Job;

const MAIN: &str = "judge_harness/main.py";

const MODULES: &[(&str, &str)] = &[
    ("judge_chance.py", include_str!("../harness/judge_chance.py")),
    ("judge_doctest.py", include_str!("../harness/judge_doctest.py")),
    ("judge_gradescope.py", include_str!("../harness/judge_gradescope.py")),
    ("judge_loading.py", include_str!("../harness/judge_loading.py")),
    ("judge_report.py", include_str!("../harness/judge_report.py")),
];

pub fn equip(recipe: &mut Recipe, tests: &[File], harness: &str) {
    // A build checks the first source alone. Where the tests import several, a mistake in one must
    // not cost the tests of the others.
    let is_tested = |own: &&File| tests.iter().any(|test| test.text().contains(own.stem()));
    let first = if recipe.sources.iter().filter(is_tested).count() > 1 { 0 } else { 1 };
    recipe.sources.insert(first, File::new(MAIN, harness));
    recipe.supplied.extend_from_slice(tests);
    let modules =
        MODULES.iter().map(|(name, code)| File::new(format!("judge_harness/{name}"), code));
    recipe.supplied.extend(modules);
}

/// The harness takes the names of the student's modules, and then the files of tests.
pub fn start(job: &mut Job, recipe: &Recipe, asked: &[&str]) {
    let test_pattern = regex!(r"(?m)^\s*(async +)?def (test|load_tests)|^class .*Test");
    let entry = format!("./{}", recipe.sources[0].path);
    job.command.retain(|word| *word != entry);
    let modules: Vec<_> = asked.iter().filter_map(|path| path.split(['/', '.']).next()).collect();
    job.command.extend([MAIN.into(), modules.join(",")]);
    let tests: Vec<_> =
        recipe.supplied.iter().filter(|it| it.path.starts_with(FOLDER)).cloned().collect();
    let code = || tests.iter().filter(|file| file.extension() == "py");
    let imported: Vec<_> = code().flat_map(|file| names::imported(recipe.language, file)).collect();
    // A runner would pass over a file of another name. It may be a base for others, or an oversight.
    let holds_tests = |file: &&File| {
        let is_helper = is_in_library(file, &tests)
            || file.stem() == "conftest"
            || imported.contains(&file.stem().to_lowercase());
        file.stem().starts_with("test")
            || file.stem().ends_with("_test")
            || !is_helper && test_pattern.is_match(&file.text())
    };
    job.command
        .extend(code().filter(holds_tests).chain(doctest::files(&tests)).map(|it| it.path.clone()));
}

/// Whether a file is in a package that tests only use, though it may have a function `test_…`.
pub fn is_in_library(file: &File, tests: &[File]) -> bool {
    let package = || tests.iter().filter(|other| other.folder() == file.folder());
    let is_imported = |name: &str| {
        let signs = [format!("from {name}"), format!("import {name}")];
        tests.iter().any(|test| signs.iter().any(|sign| test.text().contains(sign)))
    };
    package().any(|other| other.name() == "__init__.py")
        && package().all(|other| !other.stem().contains("test"))
        && file.folder().split('/').nth(1).is_some_and(is_imported)
}

pub struct Python;

impl Runtime for Python {
    fn language(&self) -> &'static str {
        "python"
    }

    fn probe(&self, path: &str) -> Option<Vec<String>> {
        let module = path.rsplit_once('.').map_or(path, |(stem, _)| stem).replace('/', ".");
        let code = "import os, sys; __import__(sys.argv.pop()); os._exit(42)";
        Some(vec!["-c".into(), code.into(), module])
    }

    /// A test that runs the file as a script still gets all of it.
    fn imported_from(&self, path: &str) -> String {
        format!("{path}.imported")
    }

    fn missing_library(&self, log: &str) -> Option<String> {
        let (module, _) = log.split_once("No module named '")?.1.split_once('\'')?;
        Some(format!(
            "the tests import `{module}`. Install it or, if it is the student's, give the file in \
         submissions/accepted/ that name"
        ))
    }
}
