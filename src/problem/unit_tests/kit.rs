//! The part of the tests that students get.

use serde::{Deserialize, Serialize};

use super::framework::FOLDER;
use super::layout::Asked;
use super::program::Harness;
use super::{list, names};
use crate::model::{File, Visibility};
use crate::problem::case::{Case, UnitTest};

/// In a kit, this takes the place of the accepted solution.
pub const LIST: &str = "tests/judge-list.json";

/// What a framework reads without any test naming it.
const SETTINGS: &[&str] =
    &["conftest.py", "__init__.py", "pytest.ini", "junit-platform.properties", "compile_flags.txt"];

#[derive(Serialize, Deserialize)]
pub struct KitList {
    pub asked: Vec<Asked>,
    pub tests: Vec<UnitTest>,
}

pub fn files(harness: &Harness, cases: &[Case]) -> Vec<File> {
    let Harness { layout, tests: all, .. } = harness;
    let tests_in = |file: &File| -> Vec<UnitTest> {
        let tests = cases.iter().filter_map(Case::unit_test);
        tests.filter(|test| test.file == file.path).cloned().collect()
    };
    let is_setting = |file: &File| SETTINGS.contains(&&file.path[FOLDER.len()..]);
    let may_be_seen = |file: &&File| match &tests_in(file)[..] {
        own if list::is_public(file) => {
            own.iter().all(|test| test.visibility == Visibility::Visible)
        }
        // A file whose tests are all dropped or skipped is still hidden.
        own => own.is_empty() && (is_setting(file) || !layout.is_for_testing(file)),
    };
    let (mut files, mut helpers): (Vec<_>, Vec<_>) =
        all.iter().filter(may_be_seen).partition(|file| list::is_public(file) || is_setting(file));
    let mut next = 0;
    while let Some(&user) = files.get(next) {
        let (text, imported) = (user.text(), names::imported(layout.language, user));
        files.extend(helpers.extract_if(.., |file| match layout.is_code(file) {
            true => imported.contains(&file.stem().to_lowercase()),
            // Data that a shared `conftest.py` names may be for the hidden tests.
            false => file.extension() == "jar" || !is_setting(user) && text.contains(file.name()),
        }));
        next += 1;
    }
    let tests: Vec<_> = files.iter().flat_map(|file| tests_in(file)).collect();
    if tests.is_empty() {
        return vec![];
    }
    let list = KitList { asked: layout.asked.clone(), tests };
    let json = serde_json::to_string_pretty(&list).expect("the list is plain data");
    files.into_iter().cloned().chain([File::new(LIST, json + "\n")]).collect()
}
