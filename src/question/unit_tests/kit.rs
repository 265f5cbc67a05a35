//! The part of the tests that students get.

use serde::{Deserialize, Serialize};

use super::circle::Circle;
use super::layout::Asked;
use super::publicity::{self, MARK};
use super::unit_test::UnitTest;
use crate::case::Case;
use crate::model::File;
use crate::package::Error;

/// In a kit, this takes the place of the accepted solution.
pub const LIST: &str = "tests/judge-list.json";

#[derive(Serialize, Deserialize)]
pub struct KitList {
    pub asked: Vec<Asked>,
    pub tests: Vec<UnitTest>,
    /// The ids of those that run, and count for nothing.
    #[serde(default)]
    pub dropped: Vec<String>,
}

/// Just the files with which grading runs the public tests. Each must be known to be public, since
/// a helper may well be a solution. `all` are the tests as they were written.
pub fn files(public: &Circle, all: &[File], cases: &[Case]) -> Result<Vec<File>, Error> {
    let Circle { harness, tests, .. } = public;
    let hidden = || all.iter().filter(|it| !publicity::is_public(it, &harness.layout));
    let is_known = |file: &&File| {
        let is_shared =
            || hidden().any(|it| !publicity::is_setting(it) && it.text().contains(file.name()));
        let is_marked = file.path.contains("/public/") || file.text().contains(MARK);
        let is_snapshot =
            || tests.iter().any(|test| test.file.ends_with(&format!("/{}", file.stem())));
        match file.name() {
            "conftest.py" => {
                !all.contains(file)
                    || hidden().all(publicity::is_setting)
                    || is_marked
                    || is_whole_in_use(file, public)
            }
            _ if publicity::is_setting(file) || is_marked || is_snapshot() => true,
            _ => {
                publicity::is_public(file, &harness.layout)
                    && (tests.iter().any(|it| it.file == file.path) || !is_shared())
            }
        }
    };
    let unknown: Vec<_> =
        harness.tests.iter().filter(|it| !is_known(it)).map(|it| &*it.path).collect();
    if !unknown.is_empty() {
        return Err(Error::Exam(format!(
            "the public tests need {}, which may give something away. If students may have it, move \
             it to tests/public/, or write `{MARK}` in a comment in it",
            unknown.join(", ")
        )));
    }
    let is_dropped = |test: &&UnitTest| cases.iter().all(|case| *case.name != test.name);
    let list = KitList {
        asked: harness.layout.asked_by(&harness.tests),
        tests: tests.clone(),
        dropped: tests.iter().filter(is_dropped).map(|test| test.id.clone()).collect(),
    };
    let json = serde_json::to_string_pretty(&list).expect("the list is plain data");
    Ok(harness.tests.iter().cloned().chain([File::new(LIST, json + "\n")]).collect())
}

/// Whether cutting the file down to what the public tests use leaves all of it.
fn is_whole_in_use(file: &File, Circle { harness, tests, .. }: &Circle) -> bool {
    publicity::needed_by(&Vec::from_iter(tests), &harness.tests, &harness.layout).contains(file)
}
