//! Makes one class of several sources, in which an id may stand for one student or for two.

use std::collections::{BTreeMap, HashSet};

use super::submitter::Submitter;
use crate::model::System;
use crate::model::name::squash;
use crate::model::text::count;

/// Sorted by id, and no two with the same.
pub fn merge(mut found: Vec<Submitter>, warnings: &mut Vec<String>) -> Vec<Submitter> {
    // Plain folders come last, to join whom a system has named.
    found.sort_by_key(|student| student.origin.system == System::Folders);
    let (mut by_id, mut joined) = (BTreeMap::<String, Vec<Submitter>>::new(), Vec::new());
    for student in found {
        let holders = by_id.entry(student.id.clone()).or_default();
        let mut same = holders.iter_mut().filter(|holder| is_same_student(holder, &student));
        if let (Some(holder), None) = (same.next(), same.next()) {
            joined.push(student.id.clone());
            holder.absorb(student);
        } else {
            holders.push(student);
        }
    }
    if !joined.is_empty() {
        warnings.push(format!(
            "work found in several places is taken as one student's ({}): {}",
            count(joined.len(), "time"),
            joined.join("; ")
        ));
    }

    let mut taken: HashSet<_> = by_id.keys().cloned().collect();
    let mut class = Vec::new();
    for (id, mut holders) in by_id {
        if holders.len() > 1 {
            holders.iter_mut().for_each(|holder| set_apart(holder, &mut taken));
            let ids: Vec<_> = holders.iter().map(|holder| &*holder.id).collect();
            warnings.push(format!(
                "different students have the id {id}, so they are {}",
                ids.join(" and ")
            ));
        }
        class.extend(holders);
    }
    class.sort_by(|a, b| a.id.cmp(&b.id));
    class
}

/// Whether nothing speaks against two with the same id being one.
fn is_same_student(known: &Submitter, other: &Submitter) -> bool {
    let is_nameless = |student: &Submitter| student.name == student.id;
    let email = |student: &Submitter| student.origin.email.as_deref().map(str::to_lowercase);
    other.origin.system == System::Folders
        || known.origin.system == other.origin.system
            && known.origin.is_anonymous == other.origin.is_anonymous
            && email(known) == email(other)
            && (is_nameless(known)
                || is_nameless(other)
                || squash(&known.name) == squash(&other.name))
}

/// Adds the name to the id, so that a decision stays with its student when the class changes.
fn set_apart(student: &mut Submitter, taken: &mut HashSet<String>) {
    let named = format!(
        "{}-{}",
        student.id,
        squash(student.origin.email.as_ref().unwrap_or(&student.name))
    );
    let mut ids = [named.clone()].into_iter().chain((2..).map(|n| format!("{named}-{n}")));
    student.id = ids.find(|id| taken.insert(id.clone())).expect("the numbers never end");
}
