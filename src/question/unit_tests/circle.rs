//! Keeps hidden tests out of whatever a student is shown.
//!
//! The tests fall into circles, each wider than the last: those in the kit, those whose messages are
//! shown, and so on to the hidden ones. A test is judged in the narrowest circle that holds it, by a
//! build and a run that have no file, and no test, of a wider one. The widest is the suite as it was
//! written.

use super::list;
use super::program::Harness;
use super::publicity;
use super::unit_test::UnitTest;
use crate::model::{File, Visibility};
use crate::package::Error;
use crate::program::ProgramFiles;

/// A kit does not know the exam's seed, and its tests must give the same result as in grading.
const KIT_SEED: u64 = 0;

pub struct Circle<'a> {
    pub harness: Harness<'a>,
    /// In the order in which they run, with those of narrower circles and those that are dropped.
    pub tests: Vec<UnitTest>,
    pub is_in_kit: bool,
    pub seed: u64,
}

impl<'a> Circle<'a> {
    pub fn in_kit(harness: Harness<'a>, tests: Vec<UnitTest>) -> Self {
        Self { harness, tests, is_in_kit: true, seed: KIT_SEED }
    }

    pub fn holds(&self, id: &str) -> bool {
        self.tests.iter().any(|test| test.id == id)
    }
}

/// From the narrowest. Each has a test of its own that `counts`.
pub fn all<'a>(
    whole: &Harness<'a>,
    solution: &ProgramFiles,
    tests: &[UnitTest],
    counts: &dyn Fn(&UnitTest) -> bool,
    seed: u64,
) -> Result<Vec<Circle<'a>>, Error> {
    let is_in_kit = |file: &&File| {
        let mut inside = tests.iter().filter(|test| test.file == file.path);
        inside.all(|test| test.visibility == Visibility::Visible)
            && publicity::is_public(file, &whole.layout)
    };
    let in_kit: Vec<_> = whole.tests.iter().filter(is_in_kit).map(|file| &file.path).collect();
    let width = |test: &UnitTest| (!in_kit.contains(&&test.file)).then_some(test.visibility);
    let mut widths: Vec<_> = tests.iter().filter(|test| counts(test)).map(width).collect();
    widths.sort();
    widths.dedup();

    let circle = |&reach: &Option<Visibility>| {
        let (mut inside, outside): (Vec<_>, Vec<_>) =
            tests.iter().partition(|it| width(it) <= reach);
        inside.retain(|test| test.objection.is_none());
        let seed = reach.map_or(KIT_SEED, |_| seed);
        let judged: Vec<_> =
            inside.iter().copied().filter(|it| width(it) == reach && counts(it)).collect();
        let circle = |harness| {
            let tests = inside.iter().copied().cloned().collect();
            Ok(Circle { harness, tests, is_in_kit: reach.is_none(), seed })
        };
        if outside.is_empty() && reach.is_some() {
            return circle(whole.clone());
        }
        let mut failure = None;
        for files in choices_of_files(whole, [&inside, &outside]) {
            let harness = Harness { tests: files, ..whole.clone() };
            failure = list::first_failed(&harness, solution, [&judged, &inside], seed)?;
            if failure.is_none() {
                return circle(harness);
            }
        }
        Err(Error::Exam(format!(
            "a test that students see must pass without the hidden ones, and with any seed. The \
             accepted solution then fails {}",
            failure.unwrap_or_default()
        )))
    };
    widths.iter().map(circle).collect()
}

/// Sets of files that may be enough for the `inside` tests, the smallest first.
fn choices_of_files(whole: &Harness, [inside, outside]: [&[&UnitTest]; 2]) -> Vec<Vec<File>> {
    let Harness { tests: all, layout, .. } = whole;
    let holds = |tests: &[&UnitTest], file: &File| tests.iter().any(|test| test.file == file.path);
    let trimmed = |file: &File| publicity::without_tests(file, [inside, outside], layout);
    let trimmed: Vec<_> = all.iter().map(trimmed).collect();
    let needed = publicity::needed_by(inside, &trimmed, layout);
    let with = |is_added: &dyn Fn(&File) -> bool| {
        let is_new = |file: &&File| needed.iter().all(|it| it.path != file.path) && is_added(file);
        needed.iter().chain(trimmed.iter().filter(is_new)).cloned().collect()
    };
    let mut choices = vec![
        needed.clone(),
        // Tests may look for their data by a pattern.
        with(&|file| file.path.contains("/public/") && !holds(outside, file)),
        with(&|file| !holds(outside, file)),
        trimmed.clone(),
    ];
    choices.dedup_by_key(|files| files.len());
    choices.push(all.clone());
    choices
}
