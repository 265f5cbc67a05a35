//! Sorts the entries of one student into files, litter and what a person must look at.

use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use super::litter::{self, Litter};
use super::{HandIn, contents, names};
use crate::archive::{self, Body, Budget, Content, Error, Flow, Links, Source};
use crate::model::{File, FileNote, Size, text};

const MAX_UNPACKED: Size = Size::mib(2048);
const MAX_ENTRIES: u64 = 500_000;
const MAX_KEPT: Size = Size::mib(256);
const MAX_KEPT_ENTRIES: u64 = 20_000;
const MAX_NESTING: usize = 8;
/// Files are later written out to be built, so their names must fit a file system.
const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 1024;

pub struct Intake {
    unpacked: Rc<Budget>,
    kept: Budget,
    nesting: usize,
    files: Vec<File>,
    litter: BTreeMap<String, Litter>,
    ignored: BTreeMap<String, String>,
    unreadable: BTreeMap<String, String>,
}

impl Default for Intake {
    fn default() -> Self {
        Self {
            unpacked: Budget::new(MAX_UNPACKED, MAX_ENTRIES).into(),
            kept: Budget::new(MAX_KEPT, MAX_KEPT_ENTRIES),
            nesting: 0,
            files: Vec::new(),
            litter: BTreeMap::new(),
            ignored: BTreeMap::new(),
            unreadable: BTreeMap::new(),
        }
    }
}

impl Intake {
    /// Takes one entry. Once a limit on the whole hand-in is passed, it takes no more.
    pub fn take(&mut self, path: &str, content: Content) -> Flow {
        if self.within_limits().is_err() {
            return Flow::Skip;
        }
        let flow = self.sort(path, content);
        if let Err(error) = self.within_limits() {
            self.refuse(path, &error);
        }
        flow
    }

    /// Takes all of `source`, which is called `name`, with `prefix` before each path.
    pub fn unpack(&mut self, source: &Source, name: &str, prefix: &str) {
        let budget = Rc::clone(&self.unpacked);
        self.nesting += 1;
        let walked = source.walk(Links::WithinSource, &budget, &mut |entry| {
            self.within_limits()?;
            Ok(self.sort(&format!("{prefix}{}", entry.path), entry.content))
        });
        self.nesting -= 1;
        if let Err(error) = walked.and(self.within_limits()) {
            self.refuse(name, &error);
        }
    }

    /// Takes a file as it is, even if its name looks like litter.
    pub fn keep(&mut self, path: &str, reader: &mut dyn Read) {
        let path = names::clean(path);
        let read = contents::read(&path, reader)
            .and_then(|bytes| self.kept.spend_bytes(bytes.len()).map(|()| bytes));
        match read {
            Ok(bytes) => self.files.push(File::new(path, bytes)),
            Err(error) => self.refuse(&path, &error),
        }
    }

    pub fn ignore(&mut self, path: &str, note: &str) {
        self.ignored.insert(shortened(path), note.to_owned());
    }

    /// Fills in the files and notes of `student`.
    pub fn finish(mut self, student: HandIn) -> HandIn {
        let has_program = self.files.iter().any(contents::could_be_program);
        for (path, Litter { note, is_trace_of_work }) in self.litter {
            if is_trace_of_work && !has_program {
                self.unreadable.insert(path, format!("{note}, with no program beside it"));
            } else {
                self.ignored.insert(path, note.to_owned());
            }
        }
        let notes = |notes: BTreeMap<_, _>| {
            notes.into_iter().map(|(path, note)| FileNote { path, note }).collect()
        };
        HandIn {
            files: archive::distinct(self.files),
            ignored: notes(self.ignored),
            unreadable: notes(self.unreadable),
            ..student
        }
    }

    fn sort(&mut self, path: &str, content: Content) -> Flow {
        if let Some((start, litter)) = litter::find(path) {
            if self.litter.insert(shortened(start), litter).is_none() {
                self.count_entry();
            }
            return Flow::Skip;
        }
        self.count_entry();
        if path.len() > MAX_PATH_BYTES || path.split('/').any(|name| name.len() > MAX_NAME_BYTES) {
            self.refuse(path, &Error::Io("its name is too long".to_owned()));
            return Flow::Skip;
        }
        match content {
            Content::Folder => {}
            Content::File(body) => match archive::strip_extension(&names::clean(path)) {
                Some(folder) => self.open_archive(path, folder, body),
                None => self.keep(path, body.reader),
            },
            Content::Link => self.ignore(path, "a link to another part of the hand-in"),
            Content::Unreadable(error) => self.refuse(path, &error),
        }
        Flow::Enter
    }

    fn open_archive(&mut self, path: &str, folder: &str, body: Body) {
        if self.nesting >= MAX_NESTING {
            return self.refuse(path, &Error::TooDeep(MAX_NESTING));
        }
        match Source::inner(body) {
            Ok(source) => self.unpack(&source, path, &format!("{folder}/")),
            Err(error) => self.refuse(path, &error),
        }
    }

    fn refuse(&mut self, path: &str, error: &Error) {
        self.unreadable.insert(shortened(path), error.to_string());
    }

    /// The budget remembers being overspent, and [`Self::within_limits`] reports it.
    fn count_entry(&self) {
        self.kept.spend_entry().ok();
    }

    fn within_limits(&self) -> Result<(), Error> {
        self.kept.check().and(self.unpacked.check())
    }
}

fn shortened(path: &str) -> String {
    text::head(path, usize::MAX, MAX_PATH_BYTES)
}
