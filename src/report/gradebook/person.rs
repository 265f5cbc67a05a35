//! Who a row of the gradebook says that it is.

use std::collections::BTreeSet;

use super::groups::Groups;
use super::layout::{GROUP_HEADERS, KEY_HEADERS, Layout, NAME_HEADERS, id_key, participant};
use super::sheet::Row;
use crate::model::System;

/// The columns that hold the institution's number for a student.
const NUMBER_HEADERS: &[&str] = &["sisuserid", "studentid", "idnumber", "orgdefinedid", "sid"];

/// Ids are as [`id_key`] leaves them, and what the row does not say is empty.
pub struct Person<'a> {
    pub row: &'a Row,
    /// The id that the gradebook's own system puts in its downloads.
    pub own_id: String,
    pub anonymous_id: &'a str,
    /// Every id, login and email address, and what comes before each `@`.
    pub keys: BTreeSet<String>,
    pub has_number: bool,
    pub name: String,
    /// Moodle's `Participant 70211`, which its downloads use as the name in anonymous marking.
    pub alias: &'a str,
    pub group: &'a str,
}

impl Person<'_> {
    pub fn emails(&self) -> impl Iterator<Item = &String> {
        self.keys.iter().filter(|key| key.contains('@'))
    }

    pub fn describe(&self) -> String {
        let key = self.keys.first().filter(|_| self.name.is_empty());
        format!("{} (line {})", key.unwrap_or(&self.name), self.row.line)
    }
}

/// The column that holds [`Person::own_id`].
pub fn own_id_column(layout: &Layout) -> Option<usize> {
    match layout.system {
        System::Canvas => layout.column(&["id"]),
        // In another language, it is known by its place.
        System::Moodle => layout.column(&["identifier"]).or(Some(0)),
        System::Blackboard => layout.column(&["username"]),
        _ => None,
    }
}

/// The rows that are students'.
pub fn people<'a>(layout: &'a Layout, groups: Option<&'a Groups>) -> Vec<Person<'a>> {
    let (own_id, names) = (own_id_column(layout), name_columns(layout));
    let (keys, numbers) = (layout.columns(KEY_HEADERS), layout.columns(NUMBER_HEADERS));
    let (anonymous_id, group) = (layout.column(&["anonymousid"]), layout.column(GROUP_HEADERS));
    let person = |row: &'a Row| {
        let cell = |column: Option<usize>| column.map_or("", |column| row.text(column));
        let alias = if layout.system == System::Moodle { cell(own_id) } else { "" };
        let own_id = id_key(participant(alias).unwrap_or(cell(own_id)));
        let cells = keys.iter().map(|&column| row.text(column));
        let logins = cells.clone().filter_map(|cell| Some(cell.split_once('@')?.0));
        let mut keys: BTreeSet<_> =
            cells.chain(logins).map(id_key).chain([own_id.clone()]).collect();
        keys.remove("");
        let name: Vec<_> = names.iter().map(|&column| row.text(column)).collect();
        Person {
            row,
            own_id,
            anonymous_id: cell(anonymous_id),
            keys,
            has_number: numbers.iter().any(|&column| !id_key(row.text(column)).is_empty()),
            name: name.join(" ").trim().to_owned(),
            alias,
            group: groups.map_or(cell(group), |groups| groups.of(row)),
        }
    };
    // Brightspace's students are found by name, so one without an id may still be a namesake.
    let is_student =
        |person: &Person| !person.keys.is_empty() || layout.system == System::Brightspace;
    layout.rows.iter().map(person).filter(is_student).collect()
}

/// In another language, the name is known by its place.
pub fn name_columns(layout: &Layout) -> Vec<usize> {
    match (layout.columns(NAME_HEADERS), layout.system) {
        (named, _) if !named.is_empty() => named,
        (_, System::Moodle) if layout.column(&["identifier"]).is_none() => vec![1],
        (_, System::Canvas) => (0..layout.column(&["id"]).unwrap_or(0)).collect(),
        (none, _) => none,
    }
}
