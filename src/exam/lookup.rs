//! Finds the student or the problem that a person named.

use anyhow::{Context, bail};

use crate::model::name::{agree, squash, words};
use crate::model::{Results, Student};

/// The one student with this id or, failing that, this name.
pub fn find_student<'r>(results: &'r Results, wanted: &str) -> anyhow::Result<&'r Student> {
    find_among(&results.students, wanted)
}

/// A name may be typed in any order, as Canvas writes `chency` for Cy Chen. A part of one only
/// brings suggestions, since a grade must not go to the nearest match.
pub(super) fn find_among<'s>(students: &'s [Student], wanted: &str) -> anyhow::Result<&'s Student> {
    let (lower, parts) = (wanted.to_lowercase(), words(wanted));
    let those = |test: &dyn Fn(&Student) -> bool| -> Option<Vec<_>> {
        Some(students.iter().filter(|student| test(student)).collect())
            .filter(|all: &Vec<_>| !all.is_empty())
    };
    let named = those(&|student| student.id == wanted)
        .or_else(|| {
            those(&|student| {
                student.id.to_lowercase() == lower || student.name.to_lowercase() == lower
            })
        })
        .or_else(|| {
            those(&|student| !parts.is_empty() && agree(&student.name, wanted, usize::MAX))
        });
    if let Some(&[student]) = named.as_deref() {
        return Ok(student);
    }
    let is_near = |student: &Student| {
        let name = squash(&student.name);
        // A spreadsheet drops an id's leading zeros.
        student.id.trim_start_matches('0') == wanted
            || parts.iter().all(|part| name.contains(part))
            || agree(&student.name, wanted, 2)
    };
    let near = named.or_else(|| those(&is_near).filter(|_| squash(wanted).len() > 2));
    let near = near.with_context(|| format!("no student has the id or name `{wanted}`"))?;
    let names: Vec<_> =
        near.iter().take(10).map(|student| format!("{} ({})", student.id, student.name)).collect();
    bail!("`{wanted}` is not one student's id. Did you mean {}?", names.join(" or "))
}

/// The problem's place among the results of every student.
pub fn find_problem(results: &Results, id: &str) -> anyhow::Result<usize> {
    let ids: Vec<_> = results.exam.problems.iter().map(|problem| &*problem.id).collect();
    ids.iter()
        .position(|&known| known == id)
        .with_context(|| format!("`{id}` is not one of the problems {}", ids.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The id that is found, or the complaint.
    fn find(wanted: &str) -> String {
        let names = ["chency", "chencyrus", "Núñez, René", "Orin T. Vale", "leeann", "annlee", ""];
        let student = |(id, name): (usize, &str)| Student {
            id: id.to_string(),
            name: name.into(),
            ..Student::default()
        };
        let students: Vec<_> = names.into_iter().enumerate().map(student).collect();
        find_among(&students, wanted)
            .map_or_else(|error| error.to_string(), |student| student.id.clone())
    }

    #[test]
    fn a_name_is_found_as_people_type_it() {
        let typed = ["Cy Chen", "Chen, Cy", "cyrus chen", "Rene Nunez", "LeeAnn", "3"];
        assert_eq!(typed.map(find), ["0", "0", "1", "2", "4", "3"]);
    }

    #[test]
    fn a_part_of_a_name_or_a_shared_one_only_brings_suggestions() {
        assert!(find("Chen").ends_with("Did you mean 0 (chency) or 1 (chencyrus)?"));
        assert!(find("Ann Lee").ends_with("Did you mean 4 (leeann) or 5 (annlee)?"));
        assert!(find("Orin Vale").ends_with("Did you mean 3 (Orin T. Vale)?"));
        assert!(find("Cy Wei Chen").ends_with("Did you mean 0 (chency)?"));
        assert!(["Al Vane", "?"].map(find).iter().all(|student| student.starts_with("no student")));
    }
}
