//! Python's doctests, in text files or in the starter's docstrings. They run beside the tests of
//! unittest or pytest, or else alone on unittest's harness.

use crate::model::File;
use crate::question::unit_tests::framework::FOLDER;

/// The extension of a starter's copy, whose examples count whatever the student's docstrings say.
const DOCSTRINGS: &str = "docstrings";

/// The files of examples among `tests`. One that some code names is that code's affair.
pub fn files(tests: &[File]) -> impl Iterator<Item = &File> {
    let is_named = |file: &File| {
        tests.iter().any(|it| it.extension() == "py" && it.text().contains(file.name()))
    };
    tests.iter().filter(move |file| {
        ["txt", "rst", "md", "doctest", DOCSTRINGS].contains(&file.extension())
            && !file.stem().eq_ignore_ascii_case("readme")
            && !code_in(file).is_empty()
            && !is_named(file)
    })
}

/// A public file of tests for each module of the starter that has examples.
pub fn of_starter(starter: &[File]) -> Vec<File> {
    let modules =
        starter.iter().filter(|file| file.extension() == "py" && !code_in(file).is_empty());
    let path = |file: &File| file.path.trim_end_matches(".py").replace('/', ".");
    modules.map(|file| file.at(format!("{FOLDER}public/{}.{DOCSTRINGS}", path(file)))).collect()
}

/// The examples as a source.
pub fn code_in(file: &File) -> String {
    let text = file.text();
    let lines = text.lines().map(str::trim_start);
    let examples = lines.filter_map(|line| line.strip_prefix(">>> ").or(line.strip_prefix("... ")));
    let mut code: String = examples.map(|line| format!("{line}\n")).collect();
    if !text.contains(">>> ") {
        code.clear();
    } else if file.extension() == DOCSTRINGS {
        code += &format!("from {} import *\n", file.stem());
    }
    code
}
