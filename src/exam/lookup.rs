//! Finds the student or the problem that a person named.

use anyhow::{Context, bail};

use crate::model::{Results, Student};

/// The one student with this id or, failing that, this name or part of one.
pub fn find_student<'r>(results: &'r Results, wanted: &str) -> anyhow::Result<&'r Student> {
    let lower = wanted.to_lowercase();
    let tests: [&dyn Fn(&Student) -> bool; 3] = [
        &|student| student.id == wanted,
        &|student| student.id.to_lowercase() == lower || student.name.to_lowercase() == lower,
        &|student| student.name.to_lowercase().contains(&lower) && lower.len() > 2,
    ];
    for (level, test) in tests.iter().enumerate() {
        let found: Vec<_> = results.students.iter().filter(|student| test(student)).collect();
        match found[..] {
            [] => {}
            [student] if level < 2 => return Ok(student),
            _ => {
                let names: Vec<_> = found
                    .iter()
                    .take(10)
                    .map(|student| format!("{} ({})", student.id, student.name))
                    .collect();
                bail!("`{wanted}` is not one student's id. Did you mean {}?", names.join(" or "))
            }
        }
    }
    bail!("no student has the id or name `{wanted}`")
}

/// The problem's place among the results of every student.
pub fn find_problem(results: &Results, id: &str) -> anyhow::Result<usize> {
    let ids: Vec<_> = results.exam.problems.iter().map(|problem| &*problem.id).collect();
    ids.iter()
        .position(|&known| known == id)
        .with_context(|| format!("`{id}` is not one of the problems {}", ids.join(", ")))
}
