//! Pairs hand-ins with rows, only where a row fits one hand-in alone, and names all the rest.

use super::Error;
use super::directory::{Agreement, Directory};
use super::groups::Groups;
use super::layout::{KEY_HEADERS, Layout};
use super::notes::{Notes, describe};
use super::person::{Person, name_columns, own_id_column, people};
use super::sheet::Row;
use crate::model::{Results, Student, System};

const AMBIGUOUS: &str = "Cannot be told apart from another student, so left for you to enter";
const CONTRADICTED: &str = "The id is in the gradebook, but the name, group or email differs, so \
    left alone. If this is a group's work, pass --groups with a list of its members";
const ANONYMOUS: &str = "Downloaded for anonymous grading, so not to be found in the gradebook. \
    Download and grade again once names are shown, or add a column `Anonymous ID`";
const OTHER_SYSTEM: &str = "From another learning system than this gradebook";
const NO_ROW: &str = "Graded, but not in the gradebook";
const NO_HAND_IN: &str = "In the gradebook with no hand-in, so left alone";
const NOT_UTF8: &str = "Not matched, perhaps as the file is not UTF-8; save it as CSV UTF-8";

/// A group's hand-in is paired with each member's row.
pub fn pair<'a>(
    results: &'a Results,
    layout: &'a Layout,
    groups: Option<&'a Groups>,
    notes: &mut Notes,
) -> Result<Vec<(&'a Student, &'a Row)>, Error> {
    check_has_keys(results.exam.system, layout)?;
    let people = people(layout, groups);
    let directory = Directory::new(layout.system, &people);
    let fit = |student: &Student| {
        let origin = &student.origin;
        let is_named = ![&student.id, &origin.id].contains(&&student.name);
        directory.fit(origin, is_named.then_some(&student.name))
    };
    let fits: Vec<_> = results.students.iter().map(fit).collect();

    let mut claims = vec![0; people.len()];
    for fit in &fits {
        if let Agreement::Certain(places) | Agreement::Ambiguous(places) = fit {
            places.iter().for_each(|&at| claims[at] += 1);
        }
    }
    for (person, _) in people.iter().zip(&claims).filter(|(_, claims)| **claims == 0) {
        notes
            .add(if is_garbled(person, layout) { NOT_UTF8 } else { NO_HAND_IN }, person.describe());
    }

    let mut pairs = Vec::new();
    for (student, fit) in results.students.iter().zip(fits) {
        let against = |places: &[usize]| {
            let rows: Vec<_> = places.iter().map(|&at| people[at].describe()).collect();
            format!("{} against {}", describe(student), rows.join(" and "))
        };
        match fit {
            Agreement::Certain(places) => {
                let (own, shared): (Vec<_>, Vec<_>) =
                    places.iter().partition(|&&at| claims[at] == 1);
                pairs.extend(own.into_iter().map(|at: usize| (student, people[at].row)));
                if !shared.is_empty() {
                    notes.add(AMBIGUOUS, against(&shared));
                }
            }
            Agreement::Ambiguous(places) => notes.add(AMBIGUOUS, against(&places)),
            Agreement::Contradicted(places) => notes.add(CONTRADICTED, against(&places)),
            Agreement::Anonymous => notes.add(ANONYMOUS, describe(student)),
            Agreement::OtherSystem => notes.add(OTHER_SYSTEM, describe(student)),
            Agreement::Absent => notes.add(NO_ROW, describe(student)),
        }
    }
    Ok(pairs)
}

fn check_has_keys(hand_ins: System, layout: &Layout) -> Result<(), Error> {
    let (has_keys, called) = match hand_ins {
        System::Canvas => (own_id_column(layout).is_some(), "ID"),
        System::Moodle => (true, "Identifier"),
        System::Blackboard => (own_id_column(layout).is_some(), "Username"),
        System::Brightspace => (!name_columns(layout).is_empty(), "First Name and Last Name"),
        _ => (layout.column(KEY_HEADERS).is_some(), "an ID or a username"),
    };
    if has_keys { Ok(()) } else { Err(Error::NoKey(called)) }
}

/// Whether what the person would be found by holds bytes that are not UTF-8.
fn is_garbled(person: &Person, layout: &Layout) -> bool {
    let name = (layout.system == System::Brightspace).then_some(&*person.name);
    let mut keys = person.keys.iter().map(String::as_str).chain(name).chain([person.group]);
    keys.any(|key| key.contains('\u{fffd}'))
}
