//! The instructor's unit tests in `tests/`, each of which is a case.
//!
//! A `Framework` joins them to a program and to a harness, which runs the tests that it is told to
//! and reports on each (`report`). A run of the accepted solution fixes their `list`.

mod framework;
mod frameworks;
mod kit;
mod layout;
mod list;
mod names;
mod program;
mod report;
mod unbuilt;

use std::sync::{Arc, OnceLock};

use framework::FOLDER;
use kit::KitList;
use layout::Layout;
use list::List;
use program::Harness;
pub use program::{BuildFailure, TestProgram, TestRun};
pub use report::{Ended, Ending};
pub use unbuilt::SHARED;

use super::Error;
use super::case::{Case, Settings, UnitTest};
use super::package::Package;
use super::renaming::Rename;
use crate::model::{Allowance, Fault, File, Group, SAMPLE_GROUP, text};
use crate::program::{Machine, ProgramFiles};

pub struct UnitTests<'a> {
    harness: Harness<'a>,
    solution: Vec<File>,
    stored: Option<KitList>,
    skipped: OnceLock<Vec<String>>,
}

impl<'a> UnitTests<'a> {
    /// `None` where `tests/` holds no tests of a known framework, or the problem has hidden cases
    /// of its own: a published package may keep anything in a folder of that name.
    pub fn of(package: &Package, machine: &'a Machine<'a>) -> Option<Self> {
        let has_hidden_cases = package.fixtures.iter().any(|case| case.group != SAMPLE_GROUP);
        if has_hidden_cases || package.is_built_in() || package.generator.is_some() {
            return None;
        }
        let (lists, tests): (Vec<_>, Vec<_>) = (package.files.iter())
            .filter(|file| file.path.starts_with(FOLDER) && !is_left_over(file))
            .cloned()
            .partition(|file| file.path == kit::LIST);
        let (framework, language) = frameworks::ALL.iter().find_map(|&framework| {
            let language = machine.languages.get(framework.language())?;
            let layout = Layout { language, asked: vec![] };
            let is_user = |file: &File| {
                layout.is_code(file)
                    && framework.is_used_by(file, &language.without_comments(&file.text()))
            };
            tests.iter().any(is_user).then_some((framework, language))
        })?;

        let solution = solution(package, &Layout { language, asked: vec![] }, &tests);
        let stored = lists.first().filter(|_| solution.is_empty());
        let stored: Option<KitList> =
            stored.and_then(|file| serde_json::from_slice(&file.bytes).ok());
        let layout = match &stored {
            Some(list) => Layout { language, asked: list.asked.clone() },
            None => Layout::of(language, &solution, &tests),
        };
        let tests: Vec<_> =
            tests.into_iter().filter(|file| !is_copy(file, &layout, &solution)).collect();
        let is_needed = |file: &File| {
            let mut users = solution.iter().chain(&tests);
            users.any(|user| user.text().contains(file.stem()))
                && tests.iter().all(|test| test.name() != file.name())
                && !layout.is_for_testing(file)
        };
        let starter = inside(&package.files, "starter/").into_iter().filter(is_needed);
        let given = starter.chain(package.included(language)).collect();
        let harness = Harness { framework, layout, tests, given, machine };
        Some(Self { harness, solution, stored, skipped: OnceLock::new() })
    }

    /// Group by group.
    pub(super) fn cases(&self, seed: u64) -> Result<Vec<Case>, Error> {
        let List { tests, skipped } = match &self.stored {
            Some(stored) => List { tests: stored.tests.clone(), skipped: vec![] },
            None => list::of_solution(&self.harness, &self.solution, seed)?,
        };
        self.skipped.get_or_init(|| skipped);
        let case = |test: UnitTest| Case {
            name: (*test.name).into(),
            group: (*test.group).into(),
            input: Arc::default(),
            answer: Arc::default(),
            stops_early: false,
            lacks_final_newline: false,
            settings: Arc::new(Settings { unit_test: Some(test), ..Settings::default() }),
        };
        Ok(tests.into_iter().map(case).collect())
    }

    /// One group for each file, worth what those of its tests that count are worth together.
    pub(super) fn groups(cases: &[Case], counts: impl Fn(&&Case) -> bool) -> Vec<Group> {
        let group = |cases: &[Case]| Group {
            weight: cases
                .iter()
                .filter(&counts)
                .filter_map(Case::unit_test)
                .map(|test| test.weight)
                .sum(),
            ..Group::plain(&cases[0].group, "")
        };
        cases.chunk_by(|a, b| a.group == b.group).map(group).collect()
    }

    /// A test that the accepted solution fails would be unfair to everybody.
    pub(super) fn refuse_failed(cases: &[Case]) -> Result<(), Error> {
        let mut tests = cases.iter().filter_map(Case::unit_test);
        match tests.find_map(|test| Some((&test.name, test.solution_failure.as_ref()?))) {
            Some((name, why)) => Err(Error::Exam(format!(
                "the accepted solution fails {name} ({why}). Correct one of them, or list the test \
                 under `drop`"
            ))),
            None => Ok(()),
        }
    }

    /// The framework, and the tests that are no cases, for `judge check`.
    pub fn describe(&self) -> String {
        let name = self.harness.framework.name();
        match self.skipped.get().map(Vec::as_slice) {
            Some(skipped @ [first, ..]) => {
                let count = text::count(skipped.len(), "test");
                format!("{name}. Disabled or skipped, and so left out: {count}, such as {first}")
            }
            _ => name.into(),
        }
    }

    /// The likeliest programs among `files`. There are several where it is unclear which is meant.
    pub fn programs_in(&self, files: &[File]) -> Vec<ProgramFiles<'a>> {
        self.harness.layout.programs_in(files)
    }

    /// One of the problem's own examples. A lone file of the solution stands for all of it.
    pub fn example_in(&self, files: &[File]) -> Option<ProgramFiles<'a>> {
        let is_part = files.iter().all(|file| self.solution.contains(file));
        let files = if is_part { &self.solution } else { files };
        let by_position = || Some(self.harness.layout.program_at(files.first()?, files));
        self.programs_in(files).into_iter().next().or_else(by_position)
    }

    /// Whether the program is in the tests' language.
    pub fn can_test(&self, source: &ProgramFiles) -> bool {
        self.harness.layout.is_code(source.entry())
    }

    pub(super) fn possible_renames(&self, source: &ProgramFiles) -> Vec<Rename> {
        let Harness { layout, given, .. } = &self.harness;
        if self.can_test(source) { layout.possible_renames(source, given) } else { Vec::new() }
    }

    /// A traceback or a compiler's log, with the names that the student gave the files.
    pub fn in_own_names(&self, source: &ProgramFiles, log: &str) -> String {
        let places = self.harness.layout.places(source);
        let is_name = |c: char| c.is_alphanumeric() || "._-".contains(c);
        let own_name = |word: &str| {
            let place = places.iter().find(|(_, path)| path.rsplit('/').next() == Some(word));
            place.map(|(file, _)| file.name())
        };
        let word = |part: &str| {
            let (word, mark) = part.split_at(part.trim_end_matches(|c| !is_name(c)).len());
            [own_name(word).unwrap_or(word), mark].concat()
        };
        log.split_inclusive(|c| !is_name(c)).map(word).collect()
    }

    pub fn build(
        &self,
        source: &ProgramFiles,
        permits: &(dyn Fn(Allowance) -> bool + Sync),
    ) -> Result<Result<TestProgram<'_, 'a>, BuildFailure>, Fault> {
        self.harness.build(source, permits)
    }

    /// What a kit's problem folder needs to run the public ones of these `cases`: their files, the
    /// files that those name, and a list in place of the solution. Empty if no test is public.
    pub fn kit_files(&self, cases: &[Case]) -> Vec<File> {
        kit::files(&self.harness, cases)
    }
}

/// The files in `submissions/accepted/`, or its first folder if no code lies directly in it.
fn solution(package: &Package, layout: &Layout, tests: &[File]) -> Vec<File> {
    let all = inside(&package.files, "submissions/accepted/");
    let code = || all.iter().filter(|file| layout.is_code(file));
    // A folder that the tests name is part of the solution's paths.
    let is_named = |folder: &str| {
        let imports =
            |test| names::imported(layout.language, test).contains(&folder.to_lowercase());
        tests.iter().any(imports) && code().all(|file| file.stem() != folder)
    };
    match code().find_map(|file| file.path.split_once('/')) {
        Some((folder, _)) if code().all(|file| !file.folder().is_empty()) && !is_named(folder) => {
            inside(&all, &format!("{folder}/"))
        }
        _ => all,
    }
}

/// A copy of the solution that lies among the tests must not be tested in the student's place.
fn is_copy(file: &File, layout: &Layout, solution: &[File]) -> bool {
    let is_solution = solution.iter().any(|own| own.bytes == file.bytes);
    layout.asked.iter().any(|asked| {
        file.path[FOLDER.len()..] == asked.path || is_solution && asked.path.ends_with(file.name())
    })
}

fn inside(files: &[File], folder: &str) -> Vec<File> {
    let own = files.iter().filter(|file| !is_left_over(file));
    own.filter_map(|file| Some(file.at(file.path.strip_prefix(folder)?))).collect()
}

/// What running the tests by hand leaves behind.
fn is_left_over(file: &File) -> bool {
    matches!(file.extension(), "pyc" | "class" | "o")
}
