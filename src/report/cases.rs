//! A spreadsheet with a row for each student, and their verdict on each case or test.

use std::collections::{HashMap, HashSet};

use super::csv::{sheet, text};
use crate::model::{Results, Student};

pub fn render(results: &Results) -> String {
    let names: Vec<_> =
        (0..results.exam.problems.len()).map(|at| case_names(results, at)).collect();
    let mut header = vec!["id".to_owned(), "name".to_owned()];
    for (problem, names) in results.exam.problems.iter().zip(&names) {
        header.extend(names.iter().map(|name| text(&format!("{}/{name}", problem.id))));
    }
    sheet([header].into_iter().chain(results.students.iter().map(|student| row(student, &names))))
}

/// In the order that they run.
fn case_names(results: &Results, problem: usize) -> Vec<&str> {
    let cases =
        results.students.iter().flat_map(|student| &student.problems[problem].counted().cases);
    let mut seen = HashSet::new();
    cases.map(|case| &*case.name).filter(|name| seen.insert(*name)).collect()
}

/// A case that was not run has the reason in its cell, such as `missing` or `compile-error`.
fn row(student: &Student, names: &[Vec<&str>]) -> Vec<String> {
    let mut cells = vec![text(&student.id), text(&student.name)];
    for (result, names) in student.problems.iter().map(|result| result.counted()).zip(names) {
        let verdicts: HashMap<_, _> =
            result.cases.iter().map(|case| (&*case.name, case.verdict)).collect();
        let cell = |name| verdicts.get(name).map_or(result.status.to_string(), ToString::to_string);
        cells.extend(names.iter().map(cell));
    }
    cells
}
