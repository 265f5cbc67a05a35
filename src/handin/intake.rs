//! Sorts the entries of one upload into files, litter and what a person must look at.

use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;
use std::sync::Arc;

use super::contents::{self, Contents, MAX_KEPT};
use super::litter::{self, Litter};
use super::spool::{Spool, Spooled};
use super::submitter::SpooledUpload;
use super::upload::{HandIn, Upload};
use super::{libraries, names};
use crate::archive::{self, Body, Budget, Container, Content, Error, Flow, Links, read_up_to};
use crate::compare::rendered_text;
use crate::language::notebook;
use crate::model::{FileNote, Size, text};

const MAX_UNPACKED: Size = Size::mib(2048);
const MAX_ENTRIES: u64 = 500_000;
const MAX_KEPT_ENTRIES: u64 = 20_000;
const MAX_NESTING: usize = 8;
/// Large data files and libraries are kept while there is room, and never cost a refusal.
const DATA_ROOM: Size = Size::mib(32);
const LIBRARY_ROOM: Size = Size::mib(32);
const MAX_LIBRARY_ENTRIES: u64 = 5_000;
/// Files are later written out to be built, so their names must fit a file system.
const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 1024;

pub struct Intake {
    spool: Arc<Spool>,
    unpacked: Rc<Budget>,
    kept: Budget,
    library_room: Budget,
    data_room: Size,
    nesting: usize,
    has_program: bool,
    files: Vec<Spooled>,
    /// The places of the files that hold a notebook's script.
    notebooks: Vec<usize>,
    libraries: Vec<Spooled>,
    emptied: Vec<String>,
    litter: BTreeMap<String, Litter>,
    ignored: BTreeMap<String, String>,
    unreadable: BTreeMap<String, String>,
}

impl Intake {
    pub fn new(spool: &Arc<Spool>) -> Self {
        Self {
            spool: spool.clone(),
            unpacked: Budget::new(MAX_UNPACKED, MAX_ENTRIES).into(),
            kept: Budget::new(MAX_KEPT, MAX_KEPT_ENTRIES),
            library_room: Budget::new(LIBRARY_ROOM, MAX_LIBRARY_ENTRIES),
            data_room: DATA_ROOM,
            nesting: 0,
            has_program: false,
            files: Vec::new(),
            notebooks: Vec::new(),
            libraries: Vec::new(),
            emptied: Vec::new(),
            litter: BTreeMap::new(),
            ignored: BTreeMap::new(),
            unreadable: BTreeMap::new(),
        }
    }

    /// Takes one entry. Once a limit on the whole upload is passed, it takes no more.
    pub fn take(&mut self, path: &str, content: Content) -> Flow {
        match self.unpacked.spend_entry().and(self.kept.check()) {
            Ok(()) => self.sort(path, content),
            Err(_) => Flow::Skip,
        }
    }

    /// Takes all of `source`, which is called `name`, with `prefix` before each path.
    pub fn unpack(&mut self, source: &Container, name: &str, prefix: &str) {
        let budget = Rc::clone(&self.unpacked);
        self.nesting += 1;
        let walked = source.walk(Links::WithinContainer, &budget, &mut |entry| {
            self.within_limits()?;
            Ok(self.sort(&format!("{prefix}{}", entry.path), entry.content))
        });
        self.nesting -= 1;
        if let Err(error) = walked {
            self.refuse(name, &error);
        }
    }

    /// Takes a file as it is, even if its name looks like litter.
    pub fn keep(&mut self, path: &str, reader: &mut dyn Read) {
        let path = names::clean(path);
        let bytes = match contents::read(&path, reader, self.data_room) {
            Ok(Contents::Needed(bytes)) => {
                self.has_program |= contents::could_be_program(&path, &bytes);
                bytes
            }
            Ok(Contents::Data(bytes)) => {
                self.data_room.0 -= bytes.len() as u64;
                bytes
            }
            Ok(Contents::TooMuchData) => {
                self.emptied.extend(path.rsplit('/').next().map(str::to_owned));
                Vec::new()
            }
            Ok(Contents::Document) => Vec::new(),
            Err(error) => return self.refuse(&path, &error),
        };
        let script = notebook::script(&path, &bytes);
        self.notebooks.extend(script.is_some().then_some(self.files.len()));
        let bytes = script.map_or(bytes, String::into_bytes);
        if self.kept.spend_bytes(bytes.len()).is_ok() {
            self.files.push(self.spool.put(path, &bytes));
        }
    }

    /// Takes a page of typed text. It has no language, and its spacing is lost, so a person reads it.
    pub fn take_typed(&mut self, path: &str, page: &str) {
        match text::head(rendered_text(page).trim(), 25, 2000) {
            typed if typed.is_empty() => self.ignore(path, "an empty text box"),
            typed => {
                let note = format!("typed into a text box, not attached as a file:\n{typed}");
                self.unreadable.insert(shortened(path), note);
            }
        }
    }

    pub fn ignore(&mut self, path: &str, note: &str) {
        self.ignored.insert(shortened(path), note.to_owned());
    }

    pub fn refuse(&mut self, path: &str, error: &Error) {
        self.unreadable.insert(shortened(path), error.to_string());
    }

    /// An upload that passed a limit is refused whole, as the part that was read may mislead.
    pub fn finish(mut self, series: usize, source: String) -> SpooledUpload {
        if let Err(error) = self.within_limits() {
            self = Self::new(&self.spool);
            self.refuse(source.rsplit('/').next().unwrap_or(&source), &error);
        }
        for at in self.notebooks {
            let is_taken = |path: &str| self.files.iter().any(|file| file.path == path);
            self.files[at].path = notebook::script_path(&self.files[at].path, is_taken);
        }
        let library_limit = self.library_room.check().err();
        for (path, litter) in self.litter {
            let note = litter.note;
            match &library_limit {
                Some(limit) if litter == litter::PACKAGES => {
                    self.libraries = Vec::new();
                    self.ignored.insert(path, format!("{note}, left out for being {limit}"))
                }
                _ if litter.is_trace_of_work && !self.has_program => {
                    self.unreadable.insert(path, format!("{note}, with no program beside it"))
                }
                _ => self.ignored.insert(path, note.to_owned()),
            };
        }
        let notes = |notes: BTreeMap<_, _>| {
            notes.into_iter().map(|(path, note)| FileNote { path, note }).collect()
        };
        let hand_in = HandIn {
            emptied: self.emptied,
            ignored: notes(self.ignored),
            unreadable: notes(self.unreadable),
            ..HandIn::default()
        };
        let upload = Upload { hand_in, series, source, ..Upload::default() };
        SpooledUpload { upload, files: self.files, libraries: self.libraries }
    }

    fn sort(&mut self, path: &str, content: Content) -> Flow {
        if let Some((start, litter)) = litter::find(path) {
            if self.litter.insert(shortened(start), litter).is_none() {
                self.count_entry();
            }
            return if litter == litter::PACKAGES {
                self.keep_library(path, content)
            } else {
                Flow::Skip
            };
        }
        self.count_entry();
        if is_too_long(path) {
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

    fn keep_library(&mut self, path: &str, content: Content) -> Flow {
        if let Content::File(body) = content
            && libraries::is_code(path)
            && !is_too_long(path)
            && self.library_room.spend_entry().is_ok()
            && let Ok(bytes) = read_up_to(self.library_room.meter(body.reader), LIBRARY_ROOM)
        {
            self.libraries.push(self.spool.put(path.to_owned(), &bytes));
        }
        if self.library_room.check().is_ok() { Flow::Enter } else { Flow::Skip }
    }

    fn open_archive(&mut self, path: &str, folder: &str, body: Body) {
        if self.nesting >= MAX_NESTING {
            return self.refuse(path, &Error::TooDeep(MAX_NESTING));
        }
        match Container::inner(body) {
            Ok(source) => self.unpack(&source, path, &format!("{folder}/")),
            Err(error) => self.refuse(path, &error),
        }
    }

    /// The budget remembers being overspent, and [`Self::within_limits`] reports it.
    fn count_entry(&self) {
        self.kept.spend_entry().ok();
    }

    fn within_limits(&self) -> Result<(), Error> {
        self.kept.check().and(self.unpacked.check())
    }
}

fn is_too_long(path: &str) -> bool {
    path.len() > MAX_PATH_BYTES || path.split('/').any(|name| name.len() > MAX_NAME_BYTES)
}

fn shortened(path: &str) -> String {
    text::head(path, usize::MAX, MAX_PATH_BYTES)
}
