//! The list of tests, which a run of the accepted solution fixes.

use std::collections::HashSet;
use std::time::Duration;

use super::framework::FOLDER;
use super::program::{Harness, Request, TestRun};
use super::publicity;
use super::report::{Ended, Ending};
use super::unit_test::UnitTest;
use crate::model::{Fault, File, Limits, Size, Visibility, text};
use crate::package::Error;
use crate::program::ProgramFiles;

/// For the accepted solution on all the tests together.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(180),
    memory: Size::mib(1024),
    output: Size::mib(64),
    disk: Size::mib(64),
    processes: 128,
};

/// Tests may wait in vain for a program that does nothing.
const FOR_NOTHING: Duration = Duration::from_secs(2);

pub struct List {
    /// In the order in which they run.
    pub tests: Vec<UnitTest>,
    /// The names of those that the accepted solution skips, and that so are no cases.
    pub skipped: Vec<String>,
}

/// `usual` is the visibility of a test that states none, and is in no public file.
pub fn of_solution(
    harness: &Harness,
    solution: &ProgramFiles,
    usual: Visibility,
    seed: u64,
) -> Result<List, Error> {
    let TestRun { report, outcome } = run(harness, solution, &[], LIMITS, seed)?;
    if let Some(refusal) = report.refusal {
        return Err(refusal);
    }
    if let Some(broken) = report.broken.map(|broken| broken.failure()) {
        let said = format!("{}\n{}", broken.summary, broken.detail.text());
        return Err(refusal(harness, "the tests fail to load the accepted solution", &said));
    }
    let late = report.ended.iter().find(|test| test.ending == Ending::Late).map(|test| &test.id);
    let unfinished = report.running.as_ref().or(late);
    let said = text::tail(&text::decode(&outcome.stderr), 8, 800);
    if unfinished.is_some() || !report.is_done {
        let place = unfinished.map_or("outside any test".into(), |test| format!("in {test}"));
        let how = outcome
            .stop
            .map_or(outcome.exit.to_string(), |stop| format!("passed its {stop} limit"));
        return Err(Error::Exam(
            format!("the accepted solution {how} {place}\n{said}").trim().into(),
        ));
    }
    let ended = without_knock_on_skips(harness, solution, report.ended, seed)?;
    let list = listed(harness, &ended, usual);
    if list.tests.is_empty() {
        let what = format!("{} runs no test in {FOLDER}", harness.framework.name());
        return Err(refusal(harness, &what, &[said, list.skipped.join("\n")].concat()));
    }
    Ok(list)
}

/// A suite may skip whatever follows a failure. A test that the solution fails never runs for
/// students, so those after it are tried without it.
fn without_knock_on_skips(
    harness: &Harness,
    solution: &ProgramFiles,
    mut all: Vec<Ended>,
    seed: u64,
) -> Result<Vec<Ended>, Error> {
    let is_skipped = |test: &Ended| test.ending == Ending::Skipped;
    let is_sound = |test: &&Ended| test.ending == Ending::Passed || is_skipped(test);
    let mut known_failures = 0;
    loop {
        let ids: Vec<_> = all.iter().filter(is_sound).map(|test| &*test.id).collect();
        if all.len() - ids.len() == known_failures || !all.iter().any(is_skipped) {
            return Ok(all);
        }
        known_failures = all.len() - ids.len();
        for again in run(harness, solution, &ids, LIMITS, seed)?.report.ended {
            if let Some(test) = all.iter_mut().find(|it| it.id == again.id && is_skipped(it)) {
                *test = again;
            }
        }
    }
}

/// The first of the `judged` tests that `program` fails when just the tests `in_all` run, and why.
pub fn first_failed(
    harness: &Harness,
    program: &ProgramFiles,
    [judged, in_all]: [&[&UnitTest]; 2],
    seed: u64,
) -> Result<Option<String>, Fault> {
    first_failed_within(LIMITS, harness, program, [judged, in_all], seed)
}

/// Refuses tests that a program passes with nothing in its files.
pub fn try_nothing(
    harness: &Harness,
    solution: &ProgramFiles,
    tests: &[&UnitTest],
    seed: u64,
) -> Result<(), Error> {
    // A build is dear, and compiled tests that name anything of the solution's need it.
    if !solution.language.runs_source() && harness.layout.tested_names().next().is_some() {
        return Ok(());
    }
    let files = solution.files.iter().map(|file| File::new(&file.path, "")).collect();
    let nothing = ProgramFiles { files, spare: vec![], ..solution.clone() };
    let weighted: Vec<_> = tests.iter().copied().filter(|test| test.weight > 0.0).collect();
    let limits = LIMITS.with_time(FOR_NOTHING);
    match first_failed_within(limits, harness, &nothing, [&weighted, tests], seed)? {
        Some(_) => Ok(()),
        None => Err(Error::Exam(format!(
            "an empty {} passes every test, so they test nothing. See that they use that file, \
             and assert something",
            solution.entry().name()
        ))),
    }
}

fn first_failed_within(
    limits: Limits,
    harness: &Harness,
    program: &ProgramFiles,
    [judged, in_all]: [&[&UnitTest]; 2],
    seed: u64,
) -> Result<Option<String>, Fault> {
    let ids: Vec<_> = in_all.iter().map(|test| &*test.id).collect();
    let report = match run(harness, program, &ids, limits, seed) {
        Ok(run) => run.report,
        Err(Error::Exam(why)) => return Ok(Some(why)),
        Err(Error::Fault(fault)) => return Err(fault),
    };
    Ok(judged.iter().find_map(|test| {
        let failure = match report.ended.iter().find(|ended| ended.id == test.id) {
            Some(ended) if ended.ending == Ending::Passed && ended.score != Some(0.0) => None?,
            Some(ended) => ended.failure(),
            None => report.broken.as_ref().map(|broken| broken.failure()).unwrap_or_default(),
        };
        Some(format!("{}: {}", test.name, failure.summary))
    }))
}

fn run(
    harness: &Harness,
    program: &ProgramFiles,
    tests: &[&str],
    limits: Limits,
    seed: u64,
) -> Result<TestRun, Error> {
    let what = "the tests do not build with the accepted solution";
    // With only some of the tests, what is missing may be another of their files.
    let refusal = |log: &str| match tests {
        [] => refusal(harness, what, log),
        _ => Error::Exam(text::head(log.trim(), 4, 400)),
    };
    let program = harness.build(program, &|_| false)?.map_err(|log| refusal(&log))?;
    match program.left_out.first_key_value() {
        Some((path, why)) => Err(refusal(&format!("{path}: {why}"))),
        None => {
            Ok(program.run(Request { tests, counts: &|_| true, limits, seed, environment: &[] })?)
        }
    }
}

/// A missing library is the machine's fault, and anything else the exam's.
fn refusal(harness: &Harness, what: &str, log: &str) -> Error {
    match harness.framework.runtime().missing_library(log) {
        Some(advice) => Error::Fault(Fault::Machine(advice)),
        None => Error::Exam(format!("{what}:\n{}", text::head(log.trim(), 24, 2000))),
    }
}

fn listed(harness: &Harness, ended: &[Ended], usual: Visibility) -> List {
    let placed: Vec<_> =
        ended.iter().filter_map(|test| Some((test, file_of(test, &harness.tests)?))).collect();
    let is_weighted = ended.iter().any(|test| test.weight.is_some());
    let is_common = |folder: &&str| placed.iter().all(|(_, file)| file.path.starts_with(folder));
    let first = placed.first().map_or("", |(_, file)| &file.path);
    let folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    let common = folders.into_iter().find(is_common).unwrap_or(FOLDER);

    let unplaced = ended.iter().filter(|test| test.file.is_empty()).map(|test| test.name.clone());
    let mut list = List { tests: vec![], skipped: unplaced.collect() };
    let (mut names, mut ids) = (HashSet::new(), HashSet::new());
    for (test, file) in placed {
        let group = file.path[common.len()..].trim_end_matches(file.extension());
        let group = group.trim_end_matches('.').to_owned();
        let plain = format!("{group}/{}", test.name).trim_end_matches('/').to_owned();
        let numbered = (2..).map(|n| format!("{plain} ({n})"));
        let name =
            [plain.clone()].into_iter().chain(numbered).find(|name| names.insert(name.clone()));
        let name = name.expect("the numbers do not run out");
        if test.ending == Ending::Skipped {
            list.skipped.push(name);
            continue;
        }
        let weight = test.weight.unwrap_or(if is_weighted { 0.0 } else { 1.0 });
        let is_public = publicity::is_public(file, &harness.layout);
        list.tests.push(UnitTest {
            objection: objection(test, &name, weight, !ids.insert(&test.id)),
            id: test.id.clone(),
            name,
            group,
            file: file.path.clone(),
            weight,
            visibility: test.visibility.unwrap_or(if is_public {
                Visibility::Visible
            } else {
                usual
            }),
        });
    }
    list
}

/// Why the test cannot count as it is written, if it cannot.
fn objection(test: &Ended, name: &str, weight: f64, is_repeated: bool) -> Option<String> {
    Some(match test.score {
        _ if test.ending != Ending::Passed => {
            format!("the accepted solution fails {name} ({})", test.failure().summary)
        }
        _ if is_repeated => format!("two tests are called {name}"),
        _ if weight < 0.0 => format!("{name} has a negative weight"),
        Some(score) if weight == 0.0 || score > weight => {
            format!(
                "{name} sets a score outside its weight, as a bonus or a penalty, which cannot count here"
            )
        }
        _ => return None,
    })
}

/// `None` for a test that the solution brought along.
fn file_of<'f>(test: &Ended, files: &'f [File]) -> Option<&'f File> {
    let path = test.file.trim_start_matches("./");
    let sources = || files.iter().filter(|file| file.extension() == "java");
    let class = format!("class {path}");
    (files.iter().find(|file| file.path == path))
        .or_else(|| sources().find(|file| file.stem() == path))
        .or_else(|| sources().find(|file| file.text().contains(&class)))
}
