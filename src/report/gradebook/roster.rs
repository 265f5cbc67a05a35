//! Reads who is in a class from a gradebook, or from a plain list of ids and names.

use std::collections::HashMap;

use anyhow::{bail, ensure};

use super::Error;
use super::layout::{KEY_HEADERS, Layout, id_key, participant};
use super::person::{own_id_column, people};
use super::sheet::Sheet;
use crate::model::name::caseless;
use crate::model::{Enrolled, System};

/// An id names a folder.
const LONGEST_ID: usize = 80;

/// The ids are those by which [`super::fill`] finds the same rows again.
pub fn read_roster(file: &[u8]) -> anyhow::Result<Vec<Enrolled>> {
    let layout = match Layout::find(&Sheet::decode(file)?, System::Folders) {
        Err(Error::NoHeader) => bail!("no row names the columns. Start with the line `id,name`"),
        layout => layout?,
    };
    let people = people(&layout, None);
    let id_in = |column: usize, at: usize| {
        let cell = people[at].row.text(column).trim_start_matches(['#', '\'']);
        if layout.system == System::Moodle { participant(cell).unwrap_or(cell) } else { cell }
    };
    let columns: Vec<_> =
        own_id_column(&layout).into_iter().chain(layout.columns(KEY_HEADERS)).collect();
    let is_full = |column: &&usize| (0..people.len()).all(|at| !id_in(**column, at).is_empty());
    let Some(&column) = columns.iter().find(is_full).or(columns.first()) else {
        bail!("it has no column of ids");
    };
    // A gradebook has rows that are no students', such as the points possible. A list has none.
    let is_nobody = |line: &usize| people.iter().all(|person| person.row.line != *line);
    if layout.system == System::Folders
        && people.len() < layout.rows.len()
        && let Some(line) = layout.rows.iter().map(|row| row.line).find(is_nobody)
    {
        bail!("line {line} has no id");
    }

    let (mut students, mut lines) = (Vec::new(), HashMap::new());
    for (at, person) in people.iter().enumerate() {
        let (id, line) = (id_in(column, at), person.row.line);
        ensure!(id.contains(char::is_alphanumeric), "line {line} has no id");
        ensure!(id.len() <= LONGEST_ID, "the id on line {line} is over {LONGEST_ID} bytes long");
        ensure!(
            !id.contains('\u{fffd}'),
            "the id on line {line} is not in UTF-8. Save the file as CSV UTF-8"
        );
        if let Some(first) = lines.insert(caseless(&id_key(id)), line) {
            bail!("lines {first} and {line} have the same id, {id}");
        }
        let name = Vec::from_iter(person.name.split_whitespace()).join(" ");
        let name = if name.is_empty() { id.into() } else { name };
        students.push(Enrolled { id: id.into(), name });
    }
    ensure!(!students.is_empty(), "it lists no student");
    Ok(students)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(file: impl AsRef<[u8]>) -> String {
        let line = |student: &Enrolled| format!("{}={}", student.id, student.name);
        match read_roster(file.as_ref()) {
            Ok(students) => students.iter().map(line).collect::<Vec<_>>().join("; "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn reads_a_list_or_any_systems_gradebook() {
        for (file, expected) in [
            (
                "\u{feff}Class of 2031\r\n\r\nName;ID\r\nAda Example; 007 \r\n;\r\n",
                "007=Ada Example",
            ),
            (
                "Student,ID,SIS User ID,Section\n Points Possible,,,\n\"Example, Ada\",4401,s1,A\n",
                "4401=Example, Ada",
            ),
            ("Identifier,Full name,Grade\nParticipant 70211,Ada Example,\n", "70211=Ada Example"),
            (
                "Last Name,First Name,Username,Student ID,Q [Total Pts: 1] |7\nExample,Ada,ada3,9,\n",
                "ada3=Ada Example",
            ),
            (
                "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#31,#,Example,Ada,#\n",
                "31=Ada Example",
            ),
        ] {
            assert_eq!(read(file), expected);
        }
    }

    #[test]
    fn drops_nobody_silently() {
        assert_eq!(read("id,name\na,Ada\n,Ben\n"), "line 3 has no id");
        assert_eq!(read("id,name\nada,Ada\nADA,Ben\n"), "lines 2 and 3 have the same id, ADA");
        assert_eq!(read(b"id,name\n1,Ren\xe9\n"), "1=Ren\u{fffd}");
        assert!(read(b"id,name\nren\xe9,R\n").starts_with("the id on line 2 is not in UTF-8"));
        assert!(read("1,Ada\n2,Ben\n").contains("`id,name`"));
        assert_eq!(read("id,name\n"), "it lists no student");
    }
}
