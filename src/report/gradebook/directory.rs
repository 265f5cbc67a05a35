//! Finds the rows that one hand-in is for. Every key that both sides have must agree.

use std::collections::HashMap;

use super::layout::id_key;
use super::person::Person;
use crate::model::name::squash;
use crate::model::name::{agree, name_key};
use crate::model::{Origin, System};

pub struct Directory<'p, 'a> {
    system: System,
    people: &'p [Person<'a>],
    by_own_id: Index,
    by_anonymous_id: Index,
    by_key: Index,
    by_name: Index,
    by_group: Index,
}

/// Each variant holds places in the list of people.
pub enum Agreement {
    /// One student, or the members of one group.
    Certain(Vec<usize>),
    Ambiguous(Vec<usize>),
    /// A key leads to these, but another disagrees.
    Contradicted(Vec<usize>),
    Anonymous,
    OtherSystem,
    Absent,
}

#[derive(Default)]
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn of<K: IntoIterator<Item = String>>(people: &[Person], keys: impl Fn(&Person) -> K) -> Self {
        let mut index = Self::default();
        for (at, person) in people.iter().enumerate() {
            for key in keys(person).into_iter().filter(|key| !key.is_empty()) {
                index.0.entry(key).or_default().push(at);
            }
        }
        index
    }

    fn get(&self, key: &str) -> Vec<usize> {
        self.0.get(key).cloned().unwrap_or_default()
    }
}

impl<'p, 'a> Directory<'p, 'a> {
    pub fn new(system: System, people: &'p [Person<'a>]) -> Self {
        Self {
            system,
            people,
            by_own_id: Index::of(people, |person| [person.own_id.clone()]),
            by_anonymous_id: Index::of(people, |person| [person.anonymous_id.to_owned()]),
            by_key: Index::of(people, |person| person.keys.clone()),
            by_name: Index::of(people, |person| [name_key(&person.name)]),
            by_group: Index::of(people, |person| [squash(person.group)]),
        }
    }

    /// `name` is `None` where the download gave only an id.
    pub fn fit(&self, origin: &Origin, name: Option<&str>) -> Agreement {
        if origin.system.has_gradebook() && origin.system != self.system {
            return Agreement::OtherSystem;
        }
        let found = self.look_up(origin, name);
        let agreeing: Vec<_> =
            found.iter().copied().filter(|&at| agrees(origin, name, &self.people[at])).collect();
        if let Some(fit) = self.group_fit(origin, name, &found, &agreeing) {
            return fit;
        }
        match (agreeing.len(), found.len()) {
            (1, _) => Agreement::Certain(agreeing),
            (2.., _) => Agreement::Ambiguous(agreeing),
            (0, 1..) => Agreement::Contradicted(found),
            (0, 0) if origin.is_anonymous => Agreement::Anonymous,
            (0, 0) => Agreement::Absent,
        }
    }

    /// The people whom the hand-in's main key leads to.
    fn look_up(&self, origin: &Origin, name: Option<&str>) -> Vec<usize> {
        let id = id_key(&origin.id);
        match origin.system {
            _ if origin.is_anonymous => self.by_anonymous_id.get(&origin.id),
            System::Canvas | System::Moodle | System::Blackboard => self.by_own_id.get(&id),
            System::Brightspace => self.by_name.get(&name_key(name.unwrap_or_default())),
            System::Folders => match self.by_key.get(&id) {
                none if none.is_empty() && name_key(&id).contains(' ') => {
                    self.by_name.get(&name_key(&id))
                }
                found => found,
            },
            System::Gradescope | System::Autolab => {
                let email = id_key(origin.email.as_deref().unwrap_or_default());
                let mut found = [self.by_key.get(&id), self.by_key.get(&email)].concat();
                found.sort_unstable();
                found.dedup();
                found
            }
        }
    }

    /// `None` unless the hand-in has the name of a group.
    fn group_fit(
        &self,
        origin: &Origin,
        name: Option<&str>,
        found: &[usize],
        agreeing: &[usize],
    ) -> Option<Agreement> {
        let group = match origin.system {
            System::Gradescope | System::Autolab => return None,
            // A bare number is likelier to be a student's than a group's.
            _ => name.or(Some(&*origin.id).filter(|id| id.contains(char::is_alphabetic)))?,
        };
        let mut members = self.by_group.get(&squash(group));
        let group_of = |at: &usize| Vec::from_iter(self.people[*at].group.split_whitespace());
        let first = group_of(members.first()?);
        // `Team 1.1` and `Team 11` are one name in a download that drops punctuation.
        if members.iter().any(|at| group_of(at) != first) {
            match origin.system {
                System::Canvas => {
                    let own = found.first().map(group_of);
                    members.retain(|at| Some(group_of(at)) == own);
                }
                _ => return Some(Agreement::Ambiguous(members)),
            }
        }
        // Canvas names a group's work by one member's id. Moodle's number is the group's own.
        let has_member = found.iter().any(|at| members.contains(at));
        Some(match origin.system {
            System::Canvas if !has_member && !agreeing.is_empty() => return None,
            System::Canvas if !has_member => Agreement::Contradicted([found, &members].concat()),
            _ if agreeing.iter().all(|at| members.contains(at)) => Agreement::Certain(members),
            _ => Agreement::Ambiguous([agreeing, &members].concat()),
        })
    }
}

fn agrees(origin: &Origin, name: Option<&str>, person: &Person) -> bool {
    let letters = |text: &str| squash(text).replace(|c: char| c.is_ascii_digit(), "");
    let names_agree = name.is_none_or(|name| match origin.system {
        System::Moodle if letters(name) == letters(person.alias) => true,
        // The number may be a group's, so it takes more to confirm it. A member's own folder may
        // be named `<group>-<name>`.
        System::Moodle if person.name.is_empty() => {
            person.group.is_empty() || name.starts_with(&format!("{}-", person.group))
        }
        System::Moodle => agree(name, &person.name, 2),
        _ => person.name.is_empty() || agree(name, &person.name, 1),
    });
    let Some(email) = origin.email.as_deref().map(id_key) else { return names_agree };
    let emails_agree = person.emails().next().is_none() || person.keys.contains(&email);
    let numbers_agree =
        origin.id.is_empty() || !person.has_number || person.keys.contains(&id_key(&origin.id));
    names_agree && emails_agree && numbers_agree
}
