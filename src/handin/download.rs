//! Finds the level of a download at which the students are, and the system that wrote it.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::item::Item;
use super::label::Label;
use super::{canvas, gradescope, names, served};
use crate::archive::{self, Budget, Container, Error, Flow, Links};
use crate::model::name::squash;
use crate::model::text::count;
use crate::model::{FileNote, Size, System};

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
    pub source: Container,
    pub system: System,
    /// What is at the top of `source`, sorted.
    items: Vec<Item>,
    /// The names passed over on the way down to `source`.
    passed_over: Vec<String>,
    /// The name of `source`.
    pub title: String,
}

/// What one pass over a whole download may read.
pub fn budget() -> Budget {
    Budget::new(Size::mib(64 << 10), 20_000_000)
}

impl Download {
    pub fn find(path: &Path, problems: &[&str]) -> Result<Self, Error> {
        let top = Self::list(Container::open(path)?, &archive::file_name(path), Vec::new())?;
        Ok(top.wrapped_class(problems, MAX_WRAPPERS).unwrap_or(top))
    }

    /// Whether the online judge wrote it, so that nothing about it need be guessed.
    fn is_served(&self) -> bool {
        is_served(&self.items)
    }

    /// Each item that is a student's, with the likeliest reading of its name.
    pub fn labelled(&self) -> Vec<(&Item, Label)> {
        let mut readings: Vec<_> =
            self.items.iter().map(|item| item.readings(self.system)).collect();
        if self.system == System::Canvas {
            canvas::settle(&mut readings);
        }
        let assignment = self.classroom_prefix().unwrap_or_default();
        let label = |(item, readings): (_, Vec<Label>)| {
            let label = readings.into_iter().next()?;
            match label.id.strip_prefix(&assignment).filter(|_| !assignment.is_empty()) {
                Some(login) => Some((item, Label::new(label.system, login, "", &label.file))),
                None => Some((item, label)),
            }
        };
        self.items.iter().zip(readings).filter_map(label).collect()
    }

    pub fn strays(&self) -> impl Iterator<Item = FileNote> {
        let unlabelled = self.items.iter().filter(|item| item.readings(self.system).is_empty());
        let names = self.passed_over.iter().chain(unlabelled.map(|item| &item.name));
        let names =
            names.filter(|name| self.system != System::Gradescope || *name != gradescope::METADATA);
        let names = names.filter(|name| {
            !self.is_served() || ![served::NAMES, served::DRAFTS].contains(&&***name)
        });
        names.map(|name| FileNote { path: name.clone(), note: "belongs to no student".into() })
    }

    /// What to say of files that may be named by a system that is not known, or by none.
    pub fn warning(&self, problems: &[&str]) -> Option<String> {
        let is_odd = |item: &&Item| match self.system {
            System::Folders => {
                !names::stem(&item.name).chars().all(|c| c.is_alphanumeric() || c == '.')
                    || problems.iter().any(|id| squash(id) == squash(&names::stem(&item.name)))
            }
            system => item.readings(system).is_empty(),
        };
        let odd: Vec<_> = self.candidates().filter(|item| !item.is_folder).filter(is_odd).collect();
        let (title, files, first) = (&self.title, count(odd.len(), "file"), &odd.first()?.name);
        let outcome = match self.system {
            System::Folders => "each name is taken for a student of its own",
            _ => "they are graded for nobody",
        };
        Some(format!(
            "{title} has {files} named in no known layout, such as `{first}`, so {outcome}. \
             If that is wrong, put each student's files in a folder named by their id"
        ))
    }

    /// GitHub Classroom clones into `<assignment>-submissions/<assignment>-<login>/`.
    fn classroom_prefix(&self) -> Option<String> {
        let title = archive::strip_extension(&self.title).unwrap_or(&self.title);
        let prefix = format!("{}-", title.strip_suffix("-submissions")?);
        let is_whole = self.candidates().any(|item| item.name == prefix);
        (self.system == System::Folders && !is_whole && !self.is_served()).then_some(prefix)
    }

    fn list(source: Container, name: &str, passed_over: Vec<String>) -> Result<Self, Error> {
        let mut items = BTreeSet::new();
        source.walk(Links::WithinTopFolder, &budget(), &mut |entry| {
            items.insert(Item::holding(&entry.path, &entry.content));
            Ok(Flow::Skip)
        })?;
        let items: Vec<_> = items.into_iter().collect();
        Ok(Self { source, system: system_of(&items), items, passed_over, title: name.to_owned() })
    }

    /// The class further down, if the only would-be student here is really a wrapper around it.
    fn wrapped_class(&self, problems: &[&str], levels: usize) -> Option<Self> {
        let inner = self.only_container().filter(|_| levels > 0)?;
        if inner.system != System::Folders || inner.is_served() {
            return Some(inner);
        }
        let candidates = inner.candidates().count();
        let work = inner.candidates().filter(|item| is_work(item, problems)).count();
        if work > 0 && work * 4 >= candidates {
            return None;
        }
        let containers = inner.candidates().filter(|item| is_container(item)).count();
        let needed = if inner.plain_title() == self.plain_title() { 1 } else { 2 };
        let is_class = CLASS_NAME.is_match(&inner.plain_title())
            || containers >= needed && containers * 2 > candidates;
        inner.wrapped_class(problems, levels - 1).or(is_class.then_some(inner))
    }

    /// The one folder or archive here. An archive beside its unpacked folder does not count.
    fn only_container(&self) -> Option<Self> {
        let stems: HashSet<_> = self.candidates().map(|item| item.plain_label().id).collect();
        let only = self.candidates().max_by_key(|item| item.is_folder)?;
        if self.system != System::Folders
            || self.is_served()
            || stems.len() > 1
            || !is_container(only)
        {
            return None;
        }
        let others = self.items.iter().filter(|&item| item != only).map(|item| item.name.clone());
        let passed_over = self.passed_over.iter().cloned().chain(others).collect();
        let source = self.source.enter(&only.name, &budget()).ok()?;
        Self::list(source, &only.name, passed_over).ok()
    }

    fn plain_title(&self) -> String {
        squash(&names::stem(&self.title))
    }

    fn candidates(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.is_bystander())
    }
}

/// The system that named the most items, unless still more look like plain students.
fn system_of(items: &[Item]) -> System {
    if is_served(items) {
        return System::Folders;
    }
    if items.iter().any(|item| item.name == gradescope::METADATA && !item.is_folder) {
        return System::Gradescope;
    }
    let votes: Vec<_> = items.iter().filter_map(Item::system).collect();
    [System::Canvas, System::Moodle, System::Blackboard, System::Brightspace, System::Autolab]
        .map(|system| (system, votes.iter().filter(|&&vote| vote == system).count()))
        .into_iter()
        .find(|&(_, count)| count > 0 && count * 2 >= votes.len())
        .map_or(System::Folders, |(system, _)| system)
}

fn is_served(items: &[Item]) -> bool {
    items.iter().any(|item| item.name == served::NAMES && !item.is_folder)
}

fn is_container(item: &Item) -> bool {
    item.is_folder || archive::strip_extension(&item.name).is_some()
}

fn is_work(item: &Item, problems: &[&str]) -> bool {
    let name = squash(&names::stem(&item.name));
    let is_named_for = |id: String| name.contains(&id) || name.len() > 3 && id.contains(&name);
    WORK_NAME.is_match(&name) || problems.iter().map(|id| squash(id)).any(is_named_for)
}
