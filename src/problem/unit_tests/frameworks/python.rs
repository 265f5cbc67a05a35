//! What pytest and unittest share.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::File;
use crate::problem::unit_tests::framework::FOLDER;
use crate::program::Recipe;
use crate::sandbox::Job;

const MAIN: &str = "judge_harness/main.py";

pub fn equip(recipe: &mut Recipe, tests: &[File], harness: &str) {
    // A build checks the first source alone. Where the tests import several, a mistake in one must
    // not cost the tests of the others.
    let is_tested = |own: &&File| tests.iter().any(|test| test.text().contains(own.stem()));
    let first = if recipe.sources.iter().filter(is_tested).count() > 1 { 0 } else { 1 };
    recipe.sources.insert(first, File::new(MAIN, harness));
    recipe.supplied.extend_from_slice(tests);
    recipe.supplied.extend([
        File::new("judge_harness/judge_report.py", include_str!("../harness/judge_report.py")),
        File::new(
            "judge_harness/judge_gradescope.py",
            include_str!("../harness/judge_gradescope.py"),
        ),
    ]);
}

/// The harness takes the names of the student's modules, and then the files of tests.
pub fn start(job: &mut Job, recipe: &Recipe, asked: &[&str]) {
    static TEST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^\s*(async +)?def (test|load_tests)|^class .*Test").expect("valid")
    });
    let entry = format!("./{}", recipe.sources[0].path);
    job.command.retain(|word| *word != entry);
    let modules: Vec<_> = asked.iter().filter_map(|path| path.split(['/', '.']).next()).collect();
    job.command.extend([MAIN.into(), modules.join(",")]);
    let tests = recipe.supplied.iter().filter(|file| {
        file.path.starts_with(FOLDER)
            && file.extension() == "py"
            && file.stem() != "conftest"
            && TEST.is_match(&file.text())
    });
    job.command.extend(tests.map(|file| file.path.clone()));
}

pub fn missing_library(log: &str) -> Option<String> {
    let (module, _) = log.split_once("No module named '")?.1.split_once('\'')?;
    Some(format!(
        "the tests import `{module}`. Install it or, if it is the student's, give the file in \
         submissions/accepted/ that name"
    ))
}
