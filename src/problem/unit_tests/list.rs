//! The list of tests, which a run of the accepted solution fixes.

use std::collections::HashSet;
use std::time::Duration;

use super::framework::FOLDER;
use super::program::{BuildFailure, Harness, TestRun};
use super::report::{Ended, Ending};
use crate::model::{Fault, File, Limits, Size, Visibility, text};
use crate::problem::Error;
use crate::problem::case::UnitTest;

/// For the accepted solution on all the tests together.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(180),
    memory: Size::mib(1024),
    output: Size::mib(64),
    disk: Size::mib(64),
    processes: 128,
};

/// Tests in a folder of one of these names, or in a file that is named only so, are public.
const PUBLIC: &[&str] = &["public", "sample", "samples"];

pub struct List {
    pub tests: Vec<UnitTest>,
    /// The names of those that the accepted solution skips, and that so are no cases.
    pub skipped: Vec<String>,
}

pub fn of_solution(harness: &Harness, solution: &[File], seed: u64) -> Result<List, Error> {
    let TestRun { report, outcome } = run(harness, solution, seed)?;
    if let Some(broken) = report.broken {
        let said = format!("{}\n{}", broken.summary, broken.detail.text());
        return Err(refusal(harness, "the tests fail to load the accepted solution", &said));
    }
    let late = report.ended.iter().find(|test| test.ending == Ending::Late).map(|test| &test.id);
    let unfinished = report.running.as_ref().or(late);
    if unfinished.is_some() || outcome.stop.is_some() || report.ended.is_empty() {
        let place = unfinished.map_or("before any test".into(), |test| format!("in {test}"));
        let how = outcome
            .stop
            .map_or(outcome.exit.to_string(), |stop| format!("passed its {stop} limit"));
        let said = text::tail(&text::decode(&outcome.stderr), 8, 800);
        let message = format!("the accepted solution {how} {place}\n{said}");
        return Err(Error::Exam(message.trim_end().into()));
    }
    listed(harness, &report.ended)
}

fn run(harness: &Harness, solution: &[File], seed: u64) -> Result<TestRun, Error> {
    let refusal =
        |log: &str| refusal(harness, "the tests do not build with the accepted solution", log);
    let program = harness.layout.programs_in(solution).into_iter().next().ok_or_else(|| {
        Error::Exam(format!(
            "the tests need a solution in {}, in submissions/accepted/: it fixes their list",
            harness.layout.language.name
        ))
    })?;
    let program = match harness.build(&program, &|_| false)? {
        Ok(program) => program,
        Err(BuildFailure::OwnError(log) | BuildFailure::Mismatch(log)) => {
            return Err(refusal(&log));
        }
    };
    match program.left_out.first_key_value() {
        Some((path, why)) => Err(refusal(&format!("{path}: {why}"))),
        None => Ok(program.run(&[], LIMITS, seed)?),
    }
}

/// A missing library is the machine's fault, and anything else the exam's.
fn refusal(harness: &Harness, what: &str, log: &str) -> Error {
    match harness.framework.missing_library(log) {
        Some(advice) => Error::Fault(Fault(advice)),
        None => Error::Exam(format!("{what}:\n{}", text::head(log.trim(), 24, 2000))),
    }
}

fn listed(harness: &Harness, ended: &[Ended]) -> Result<List, Error> {
    let placed: Vec<_> =
        ended.iter().filter_map(|test| Some((test, file_of(test, &harness.tests)?))).collect();
    let is_weighted = ended.iter().any(|test| test.weight.is_some());
    let is_gradescopes = harness.tests.iter().any(|file| file.text().contains("gradescope_utils"));
    let is_common = |folder: &&str| placed.iter().all(|(_, file)| file.path.starts_with(folder));
    let first = placed.first().map_or("", |(_, file)| &file.path);
    let folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    let common = folders.into_iter().find(is_common).unwrap_or(FOLDER);

    let (mut list, mut names) = (List { tests: vec![], skipped: vec![] }, HashSet::new());
    for (test, file) in &placed {
        let group =
            file.path[common.len()..file.path.len() - file.extension().len() - 1].to_owned();
        let usual = format!("{group}/{}", test.name).trim_end_matches('/').to_owned();
        let numbered = (2..).map(|n| format!("{usual} ({n})"));
        let name =
            [usual.clone()].into_iter().chain(numbered).find(|name| names.insert(name.clone()));
        let name = name.expect("the numbers do not run out");
        if test.ending == Ending::Skipped {
            list.skipped.push(name);
            continue;
        }
        let weight = test.weight.unwrap_or(if is_weighted { 0.0 } else { 1.0 });
        if weight < 0.0 {
            return Err(Error::Exam(format!("{name}: a weight cannot be negative")));
        }
        let is_shown = is_gradescopes || is_public(file);
        let by_default = if is_shown { Visibility::Visible } else { Visibility::Hidden };
        list.tests.push(UnitTest {
            id: test.id.clone(),
            name,
            group,
            file: file.path.clone(),
            weight,
            visibility: test.visibility.unwrap_or(by_default),
            solution_failure: (test.ending != Ending::Passed).then(|| test.failure().summary),
        });
    }
    list.tests.sort_by(|a, b| a.group.cmp(&b.group));
    Ok(list)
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

pub fn is_public(file: &File) -> bool {
    let stem = file.stem().to_lowercase().replace("tests", "").replace("test", "");
    let mut parts = file.folder().split('/').chain([stem.trim_matches(['_', '-'])]);
    parts.any(|part| PUBLIC.contains(&part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_public_only_where_its_path_says_nothing_else() {
        let is_public = |path: &str| is_public(&File::new(format!("tests/{path}"), ""));
        assert!(["public/a.py", "test_public.py", "SampleTests.java"].into_iter().all(is_public));
        assert!(!["test_public_methods.py", "not_public/a.py", "a.py"].into_iter().any(is_public));
    }
}
