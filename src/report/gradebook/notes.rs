//! What the instructor is told beside the filled file.

use crate::model::Student;
use crate::model::text::{count, visible_line};

pub fn describe(student: &Student) -> String {
    let Student { id, name, .. } = student;
    if id == name { id.clone() } else { format!("{name} ({id})") }
}

/// Students to mention, grouped by what happened to them.
#[derive(Default)]
pub struct Notes(Vec<(&'static str, Vec<String>)>);

impl Notes {
    pub fn add(&mut self, heading: &'static str, who: String) {
        match self.0.iter_mut().find(|(known, _)| *known == heading) {
            // A group's hand-in comes once for each member.
            Some((_, group)) if group.last() == Some(&who) => {}
            Some((_, group)) => group.push(who),
            None => self.0.push((heading, vec![who])),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(heading, group)| {
            format!("{heading} ({}): {}", count(group.len(), "student"), list(group))
        })
    }
}

/// Names may hold commas, and anything else.
pub fn list(items: &[String]) -> String {
    visible_line(&items.join("; ")).into_owned()
}
