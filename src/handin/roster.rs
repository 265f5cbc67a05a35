//! Decides from names alone what becomes of each item, then deals entries out to their uploads.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::sync::Arc;

use super::blackboard::{self, Receipt};
use super::download::Download;
use super::gradescope::{METADATA, Metadata};
use super::intake::Intake;
use super::item::Item;
use super::label::{Kind, Label, Moment};
use super::served::{self, Names, Stamp};
use super::spool::Spool;
use super::submitter::Submitter;
use super::upload::Date;
use super::{canvas, dates};
use crate::archive::{Content, Entry, Error, Flow};
use crate::model::{Origin, Size, System, text};

const LONGEST_PAGE: Size = Size::mib(1);

pub struct Roster {
    system: System,
    students: Vec<Submitter>,
    uploads: Vec<OpenUpload>,
    /// Each item's place in `uploads`, and its label.
    routes: HashMap<Item, (usize, Label)>,
    metadata: Metadata,
    /// The online judge's uploads, by the student's place, the problem, and the latest first.
    served: BTreeMap<(usize, String, Reverse<Stamp>), Intake>,
    /// Empty unless the online judge wrote the folder.
    names: BTreeMap<String, String>,
    spool: Arc<Spool>,
}

struct OpenUpload {
    student: usize,
    series: usize,
    source: String,
    has_files: bool,
    late: bool,
    date: Date,
    intake: Intake,
}

impl Roster {
    pub fn new(download: &Download, problems: &[&str], spool: &Arc<Spool>) -> Self {
        let mut by_student = BTreeMap::<_, Vec<_>>::new();
        for (item, label) in download.labelled() {
            // One number may be a group's and a student's.
            let student = (label.system, label.id.clone(), label.name.clone());
            by_student.entry(student).or_default().push((item, label));
        }
        let (students, uploads, routes, metadata, served, names) = Default::default();
        let (system, spool) = (download.system, spool.clone());
        let mut roster = Self { system, students, uploads, routes, metadata, served, names, spool };
        for labelled in by_student.into_values() {
            let (items, mut labels): (Vec<_>, Vec<_>) = labelled.into_iter().unzip();
            if labels[0].system == System::Canvas {
                canvas::order_repeats(&mut labels, problems);
            }
            roster.students.push(submitter(&items, &labels, &roster.spool));
            roster.open_uploads(items.into_iter().zip(labels), &download.title);
        }
        roster
    }

    pub fn take(&mut self, entry: Entry) -> Result<Flow, Error> {
        let item = Item::holding(&entry.path, &entry.content);
        // A folder that cannot be listed comes again, as an unreadable file of the same name.
        let as_folder = || self.routes.get(&Item { is_folder: true, ..item.clone() });
        let Some((upload, label)) = self.routes.get(&item).or_else(as_folder) else {
            if self.system == System::Gradescope && entry.path == METADATA {
                self.metadata = match entry.content {
                    Content::File(body) => Metadata::read(body.reader)?,
                    Content::Unreadable(error) => return Err(error.at(METADATA)),
                    Content::Folder | Content::Link => return Err(Error::LinkOut.at(METADATA)),
                };
            } else if let (served::NAMES, Content::File(body)) = (&*entry.path, entry.content) {
                self.names = Names::read(body.reader)?.names;
            }
            return Ok(Flow::Skip);
        };
        let OpenUpload { intake, student, has_files, .. } = &mut self.uploads[*upload];
        let path = format!("{}{}", label.file, &entry.path[item.name.len()..]);
        if label.system == System::Folders
            && let Some((problem, stamp, path)) = served::split(path.trim_start_matches('/'))
        {
            let intake = self.served.entry((*student, problem, Reverse(stamp)));
            let intake = intake.or_insert_with(|| Intake::new(&self.spool));
            return Ok(match (path, entry.content) {
                ("", Content::Folder) => Flow::Enter,
                ("", content) => intake.take(&stamp.folder_name(), content),
                (path, content) => intake.take(path, content),
            });
        }
        match (label.kind, path.trim_start_matches('/'), entry.content) {
            (Kind::Receipt, _, Content::File(body)) => {
                let Some(text) = read_page(body.reader, &item.name, intake) else {
                    return Ok(Flow::Skip);
                };
                let receipt = Receipt(&text);
                if let Some(name) = receipt.student() {
                    self.students[*student].name = name.to_owned();
                }
                match receipt.typed(*has_files) {
                    Some(typed) => intake.take_typed(&item.name, typed),
                    None => intake.ignore(&item.name, "the system's receipt"),
                }
            }
            (Kind::Typed, path, Content::File(body)) if path.ends_with(".html") => {
                if let Some(page) = read_page(body.reader, path, intake) {
                    intake.take_typed(path, &page);
                }
            }
            (_, "", Content::Folder) => return Ok(Flow::Enter),
            (_, "", content) => return Ok(intake.take(&item.name, content)),
            (_, path, content) => return Ok(intake.take(path, content)),
        }
        Ok(Flow::Skip)
    }

    pub fn finish(mut self, warnings: &mut Vec<String>) -> Vec<Submitter> {
        for OpenUpload { student, series, source, late, date, intake, .. } in self.uploads {
            let mut spooled = intake.finish(series, source);
            (spooled.upload.late, spooled.upload.date) = (late, date);
            self.students[student].uploads.push(spooled);
        }
        for ((student, problem, Reverse(stamp)), intake) in self.served {
            let spooled = intake.finish(0, format!("{problem}/{}", stamp.folder_name()));
            self.students[student].add_served(problem, stamp, spooled);
        }
        for student in &mut self.students {
            let id = served::id_of(&student.id);
            if let Some(name) = self.names.get(&id) {
                (student.name, student.origin.id, student.id) = (name.clone(), id.clone(), id);
            }
        }
        let (mut named, by_hand): (Vec<_>, Vec<_>) =
            self.students.into_iter().partition(|student| student.origin.system == self.system);
        match self.system {
            System::Blackboard => blackboard::strip_title(&mut named),
            System::Gradescope => named = self.metadata.students(named, warnings),
            _ => {}
        }
        named.into_iter().chain(by_hand).collect()
    }

    /// Opens one upload for each moment of the last student's items, the latest first.
    fn open_uploads<'i>(
        &mut self,
        labelled: impl Iterator<Item = (&'i Item, Label)>,
        download: &str,
    ) {
        let mut by_moment = BTreeMap::<_, Vec<_>>::new();
        for (item, label) in labelled {
            by_moment.entry(label.moment.clone()).or_default().push((item, label));
        }
        let mut series = 0;
        for (moment, labelled) in by_moment.into_iter().rev() {
            series += usize::from(matches!(moment, Moment::Unread(_)));
            self.uploads.push(OpenUpload {
                student: self.students.len() - 1,
                series,
                source: format!("{download}/{}", labelled[0].0.name),
                has_files: labelled.iter().any(|(_, label)| label.kind == Kind::Files),
                late: labelled.iter().any(|(_, label)| label.late),
                date: dates::date(labelled[0].1.system, &moment),
                intake: Intake::new(&self.spool),
            });
            for (item, label) in labelled {
                self.routes.insert(item.clone(), (self.uploads.len() - 1, label));
            }
        }
    }
}

fn submitter(items: &[&Item], labels: &[Label], spool: &Arc<Spool>) -> Submitter {
    let Label { system, id, name, is_anonymous, .. } = labels[0].clone();
    let origin = Origin {
        system,
        id: if system == System::Autolab { String::new() } else { id.clone() },
        is_anonymous,
        email: (system == System::Autolab).then(|| id.clone()),
        entries: items.iter().map(|item| item.name.clone()).collect(),
    };
    let late = labels.iter().any(|label| label.late);
    Submitter { id, name, late, origin, uploads: Vec::new(), spool: spool.clone() }
}

/// The start of a page that a system wrote. If it cannot be read, `intake` is told.
fn read_page(page: impl Read, path: &str, intake: &mut Intake) -> Option<String> {
    let mut bytes = Vec::new();
    let read = page.take(LONGEST_PAGE.0).read_to_end(&mut bytes);
    read.map_err(|error| intake.refuse(path, &error.into())).ok()?;
    Some(text::decode(&bytes).into_owned())
}
