//! Decides from names alone what becomes of each item, then deals entries out to their students.

use std::collections::{BTreeMap, HashMap};

use super::download::Download;
use super::intake::Intake;
use super::label::{Item, Label};
use super::{Class, HandIn, blackboard, canvas};
use crate::archive::{Content, Entry, Error, Flow};
use crate::model::{FileNote, System};

pub struct Roster {
    system: System,
    students: Vec<(HandIn, Intake)>,
    /// The index of each item's student, and what to do with the item.
    routes: HashMap<Item, (usize, Route)>,
    stray_files: Vec<FileNote>,
}

enum Route {
    /// Into the hand-in under this name, or straight to its top if that is empty.
    Work(String),
    Receipt,
    Superseded,
}

impl Roster {
    pub fn new(download: &Download) -> Self {
        let mut strays = download.passed_over.clone();
        let mut by_student: BTreeMap<String, Vec<(&Item, Label)>> = BTreeMap::new();
        for item in &download.items {
            match item.label(download.system) {
                Some(label) => by_student.entry(label.id.clone()).or_default().push((item, label)),
                None => strays.push(item.name.clone()),
            }
        }
        let stray = |path| FileNote { path, note: "belongs to no student".to_owned() };
        let mut roster = Self {
            system: download.system,
            students: Vec::new(),
            routes: HashMap::new(),
            stray_files: strays.into_iter().map(stray).collect(),
        };
        for labelled in by_student.into_values() {
            roster.enrol(labelled);
        }
        roster
    }

    pub fn take(&mut self, entry: Entry) -> Result<Flow, Error> {
        let item = Item::holding(&entry.path, &entry.content);
        let Some((index, route)) = self.route(&item) else { return Ok(Flow::Skip) };
        let below = &entry.path[item.name.len()..];
        let path = match route {
            Route::Work(name) => Some(format!("{name}{below}")),
            Route::Receipt | Route::Superseded => None,
        };
        let is_receipt = matches!(route, Route::Receipt);
        let index = *index;
        let (student, intake) = &mut self.students[index];
        Ok(match (path.as_deref(), entry.content) {
            (Some(""), Content::Folder) => Flow::Enter,
            (Some(""), content) => intake.take(&item.name, content),
            (Some(path), content) => intake.take(path.trim_start_matches('/'), content),
            (None, Content::File(body)) if is_receipt => {
                blackboard::read_receipt(body.reader, student);
                Flow::Skip
            }
            (None, _) => Flow::Skip,
        })
    }

    pub fn finish(self) -> Class {
        let mut hand_ins: Vec<_> =
            self.students.into_iter().map(|(student, intake)| intake.finish(student)).collect();
        match self.system {
            System::Canvas => hand_ins.iter_mut().for_each(canvas::restore_imported_names),
            System::Blackboard => blackboard::strip_title(&mut hand_ins),
            _ => {}
        }
        hand_ins.sort_by(|a, b| a.id.cmp(&b.id));
        Class { system: self.system, hand_ins, stray_files: self.stray_files }
    }

    /// A folder that cannot be listed comes again, as an unreadable file of the same name.
    fn route(&self, item: &Item) -> Option<&(usize, Route)> {
        let as_folder = || self.routes.get(&Item { is_folder: true, ..item.clone() });
        self.routes.get(item).or_else(as_folder)
    }

    fn enrol(&mut self, labelled: Vec<(&Item, Label)>) {
        let (items, mut labels): (Vec<_>, Vec<_>) = labelled.into_iter().unzip();
        if self.system == System::Canvas {
            canvas::strip_repeat_suffixes(&mut labels);
        }
        let work = || labels.iter().filter(|label| !label.is_receipt);
        let last_attempt = work().map(|label| &label.attempt).max();
        let mut last_uploads = HashMap::new();
        for label in work() {
            let last = last_uploads.entry(&label.file).or_insert(0);
            *last = label.upload.max(*last);
        }

        let (mut student, mut intake) = (HandIn::default(), Intake::default());
        for (item, label) in items.into_iter().zip(&labels) {
            let is_latest = last_attempt == Some(&label.attempt)
                && last_uploads.get(&label.file) == Some(&label.upload);
            let route = if label.is_receipt {
                intake.ignore(&item.name, "the system's receipt");
                Route::Receipt
            } else if is_latest {
                Route::Work(label.file.clone())
            } else {
                intake.ignore(&item.name, "an earlier attempt");
                Route::Superseded
            };
            self.routes.insert(item.clone(), (self.students.len(), route));
            (student.id, student.name) = (label.id.clone(), label.name.clone());
            student.late |= label.late;
        }
        self.students.push((student, intake));
    }
}
