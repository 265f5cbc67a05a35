//! Finds the level of a download at which the students are, and the system that wrote it.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::label::Item;
use super::{class_budget, names};
use crate::archive::{self, Content, Error, Flow, Links, Source};
use crate::model::System;

const MAX_WRAPPERS: usize = 8;

/// Names for a whole class, as [`squash`] leaves them.
static CLASS_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("submissions|handins|^(students|class|download|export)[0-9]*$").expect("it is valid")
});

/// Names for a part of one student's work, as [`squash`] leaves them.
static WORK_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = "^(src|lib|include|tests?|build|target|main|solutions?|[a-f1-9]\
        |(p|q|ex|exercise|hw|lab|part|prob|problem|project|question|task)([0-9]{1,2}|[a-f]))$";
    Regex::new(pattern).expect("it is valid")
});

pub struct Download {
    pub source: Source,
    pub system: System,
    /// What is at the top of `source`, sorted.
    pub items: Vec<Item>,
    /// The names passed over on the way down to `source`.
    pub passed_over: Vec<String>,
    name: String,
}

impl Download {
    pub fn find(path: &Path, problems: &[&str]) -> Result<Self, Error> {
        let top = Self::list(Source::open(path)?, &archive::file_name(path), Vec::new())?;
        Ok(top.wrapped_class(problems, MAX_WRAPPERS).unwrap_or(top))
    }

    fn list(source: Source, name: &str, passed_over: Vec<String>) -> Result<Self, Error> {
        let mut items = BTreeSet::new();
        source.walk(Links::WithinTopFolder, &class_budget(), &mut |entry| {
            items.insert(Item::holding(&entry.path, &entry.content));
            Ok(Flow::Skip)
        })?;
        let items: Vec<_> = items.into_iter().collect();
        let name = squash(&names::stem(name));
        Ok(Self { source, system: system_of(&items), items, passed_over, name })
    }

    /// The class further down, if the only would-be student here is really a wrapper around it.
    fn wrapped_class(&self, problems: &[&str], levels: usize) -> Option<Self> {
        let inner = self.only_container().filter(|_| levels > 0)?;
        if inner.system != System::Folders {
            return Some(inner);
        }
        let candidates = inner.candidates().count();
        let work = inner.candidates().filter(|item| is_work(item, problems)).count();
        if work > 0 && work * 4 >= candidates {
            return None;
        }
        let containers = inner.candidates().filter(|item| is_container(item)).count();
        let needed = if inner.name == self.name { 1 } else { 2 };
        let is_class =
            CLASS_NAME.is_match(&inner.name) || containers >= needed && containers * 2 > candidates;
        inner.wrapped_class(problems, levels - 1).or(is_class.then_some(inner))
    }

    /// The one folder or archive here. An archive beside its unpacked folder does not count.
    fn only_container(&self) -> Option<Self> {
        let stems: HashSet<_> =
            self.candidates().filter_map(|item| Some(item.label(self.system)?.id)).collect();
        let only = self.candidates().max_by_key(|item| item.is_folder)?;
        if self.system != System::Folders || stems.len() > 1 || !is_container(only) {
            return None;
        }
        let others = self.items.iter().filter(|&item| item != only).map(|item| item.name.clone());
        let passed_over = self.passed_over.iter().cloned().chain(others).collect();
        let source = self.source.enter(&only.name, &class_budget()).ok()?;
        Self::list(source, &only.name, passed_over).ok()
    }

    fn candidates(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.is_bystander())
    }
}

impl Item {
    /// The item that an entry is, or is inside.
    pub fn holding(path: &str, content: &Content) -> Self {
        let name = path.split('/').next().unwrap_or(path);
        let is_folder = name.len() < path.len() || matches!(content, Content::Folder);
        Self { name: name.to_owned(), is_folder }
    }
}

/// The system that named the most items, unless still more look like plain students.
fn system_of(items: &[Item]) -> System {
    let votes: Vec<_> = items.iter().filter_map(Item::system).collect();
    [System::Canvas, System::Moodle, System::Blackboard, System::Brightspace]
        .map(|system| (system, votes.iter().filter(|&&vote| vote == system).count()))
        .into_iter()
        .find(|&(_, count)| count > 0 && count * 2 >= votes.len())
        .map_or(System::Folders, |(system, _)| system)
}

fn is_container(item: &Item) -> bool {
    item.is_folder || archive::strip_extension(&item.name).is_some()
}

fn is_work(item: &Item, problems: &[&str]) -> bool {
    let name = squash(&names::stem(&item.name));
    let is_named_for = |id: String| name.contains(&id) || name.len() > 3 && id.contains(&name);
    WORK_NAME.is_match(&name) || problems.iter().map(|id| squash(id)).any(is_named_for)
}

/// Letters and digits alone, in lower case.
fn squash(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
