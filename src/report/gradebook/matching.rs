//! Pairs students with rows, only where each is the other's one match.

use std::collections::{BTreeSet, HashMap};

use super::Error;
use super::layout::{KEY_HEADERS, Layout, NAME_HEADERS, participant, squash};
use super::notes::{Notes, describe};
use super::sheet::Row;
use crate::model::{Results, Student, System};

const AMBIGUOUS: &str = "Cannot be told apart from another student, so left for you to enter";
const NO_ROW: &str = "Graded, but not in the gradebook";
const NO_HAND_IN: &str = "In the gradebook with no hand-in, so left alone";
const NOT_UTF8: &str = "Not matched, perhaps as the file is not UTF-8; save it as CSV UTF-8";

pub fn pair<'a>(
    results: &'a Results,
    layout: &'a Layout,
    notes: &mut Notes,
) -> Result<Vec<(&'a Student, &'a Row)>, Error> {
    let keys = Keys::new(results.exam.system, layout)?;
    let mut students_by_key: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, student) in results.students.iter().enumerate() {
        students_by_key.entry(keys.of_student(student)).or_default().push(index);
    }

    // For each student, the rows that fit, and whether each fits nobody else.
    let mut claims = vec![Vec::new(); results.students.len()];
    for row in &layout.rows {
        let row_keys = keys.of_row(row);
        let fitting: Vec<_> =
            row_keys.iter().filter_map(|key| students_by_key.get(key)).flatten().collect();
        for &student in &fitting {
            claims[*student].push((row, fitting.len() == 1));
        }
        if fitting.is_empty() && !row_keys.is_empty() {
            let is_garbled = keys.columns.iter().any(|&key| row.text(key).contains('\u{fffd}'));
            notes.add(if is_garbled { NOT_UTF8 } else { NO_HAND_IN }, keys.describe(row));
        }
    }

    let mut pairs = Vec::new();
    for (student, claims) in results.students.iter().zip(claims) {
        match claims[..] {
            [(row, true)] => pairs.push((student, row)),
            [] => notes.add(NO_ROW, describe(student)),
            _ => notes.add(AMBIGUOUS, describe(student)),
        }
    }
    Ok(pairs)
}

/// What a hand-in and a row have in common.
struct Keys {
    hand_ins: System,
    gradebook: System,
    columns: Vec<usize>,
    names: Vec<usize>,
}

impl Keys {
    fn new(hand_ins: System, layout: &Layout) -> Result<Self, Error> {
        let names = layout.columns(NAME_HEADERS);
        let (columns, called) = match hand_ins {
            System::Folders => (layout.columns(KEY_HEADERS), "an ID or a username"),
            System::Canvas => (layout.columns(&["id"]), "ID"),
            System::Moodle => {
                let identifier = layout.columns(&["identifier"]).first().copied();
                (vec![identifier.unwrap_or(0)], "Identifier")
            }
            System::Blackboard => (layout.columns(&["username"]), "Username"),
            System::Brightspace => (names.clone(), "First Name and Last Name"),
        };
        if columns.is_empty() {
            return Err(Error::NoKey(called));
        }
        Ok(Self { hand_ins, gradebook: layout.system, columns, names })
    }

    fn of_student(&self, student: &Student) -> String {
        match self.hand_ins {
            System::Brightspace => name_key(&student.name),
            _ => id_key(&student.id),
        }
    }

    /// Empty for a row that is no student's.
    fn of_row(&self, row: &Row) -> BTreeSet<String> {
        let cells = self.columns.iter().map(|&column| row.text(column));
        let mut keys: BTreeSet<_> = match self.hand_ins {
            System::Brightspace => [name_key(&cells.collect::<Vec<_>>().join(" "))].into(),
            System::Canvas | System::Blackboard => cells.map(id_key).collect(),
            System::Moodle => cells.filter_map(participant).map(id_key).collect(),
            System::Folders => {
                let number = participant(row.text(self.columns[0]));
                let number = number.filter(|_| self.gradebook == System::Moodle);
                let logins = cells.clone().filter_map(|cell| Some(cell.split_once('@')?.0));
                cells.chain(logins).chain(number).map(id_key).collect()
            }
        };
        keys.remove("");
        keys
    }

    fn describe(&self, row: &Row) -> String {
        let columns = if self.names.is_empty() { &self.columns } else { &self.names };
        let cells: Vec<_> = columns.iter().map(|&column| row.text(column)).collect();
        format!("{} (line {})", cells.join(" "), row.line)
    }
}

/// Looks past Brightspace's `#`, and past what a spreadsheet does to a number.
fn id_key(id: &str) -> String {
    let id = id.trim().trim_start_matches(['#', '\'']);
    let whole = id.trim_end_matches('0').strip_suffix(['.', ',']).unwrap_or(id);
    whole.parse::<u128>().map_or_else(|_| id.to_lowercase(), |number| number.to_string())
}

/// The words of a name in any order, as a site may put the surname first.
fn name_key(name: &str) -> String {
    let mut words: Vec<_> = name.split([' ', ',', '\u{a0}']).map(squash).collect();
    words.retain(|word| !word.is_empty());
    words.sort();
    words.join(" ")
}
