use std::fs;
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::format::{self, Member};
use super::scratch::{SharedReader, scratch_file};
use super::{Body, Budget, Content, Entry, Error, Flow, Links, Visitor, folder, paths};
use crate::model::Size;

const MAX_INNER_ARCHIVE: Size = Size::mib(512);
/// A larger archive inside another goes to a temporary file while it is read.
const MAX_IN_MEMORY: Size = Size::mib(2);

/// A folder, an archive or a folder inside an archive. It can be walked more than once.
#[derive(Clone)]
pub struct Container {
    place: Place,
    /// The folder within an archive, ending in `/`; empty for all of it.
    prefix: String,
}

#[derive(Clone)]
enum Place {
    Folder(PathBuf),
    Archive(PathBuf),
    Memory(Rc<Vec<u8>>),
    Scratch(Rc<fs::File>),
}

impl Place {
    fn holding(archive: impl Read) -> Result<Self, Error> {
        let budget = Budget::new(MAX_INNER_ARCHIVE, 0);
        let (mut archive, mut start) = (budget.meter(archive), Vec::new());
        archive.by_ref().take(MAX_IN_MEMORY.0).read_to_end(&mut start)?;
        if Size::of(&start) < MAX_IN_MEMORY {
            return Ok(Self::Memory(start.into()));
        }
        let mut file = scratch_file()?;
        file.write_all(&start)?;
        io::copy(&mut archive, &mut file)?;
        Ok(Self::Scratch(file.into()))
    }
}

impl Container {
    /// A file is taken for an archive, whatever its name.
    pub fn open(path: &Path) -> Result<Self, Error> {
        match path.metadata()?.file_type() {
            kind if kind.is_dir() => Ok(Self::whole(Place::Folder(path.to_owned()))),
            kind if kind.is_file() => Ok(Self::whole(Place::Archive(path.to_owned()))),
            _ => Err(Error::Io("a pipe, socket or device".to_owned())),
        }
    }

    /// The archive that a walk has come upon.
    pub fn inner(body: Body) -> Result<Self, Error> {
        Ok(Self::whole(match body.on_disk {
            Some(path) => Place::Archive(path.to_owned()),
            None => Place::holding(body.reader)?,
        }))
    }

    /// The folder or archive called `name` at the top of this source.
    pub fn enter(&self, name: &str, budget: &Budget) -> Result<Self, Error> {
        if let Place::Folder(root) = &self.place {
            let child = folder::children(root)?.into_iter().find(|c| paths::file_name(c) == name);
            return Self::open(&child.unwrap_or_else(|| root.join(name)));
        }
        let mut entered =
            Self { place: self.place.clone(), prefix: format!("{}{name}/", self.prefix) };
        self.walk(Links::WithinContainer, budget, &mut |entry| {
            if let (Content::File(body), true) = (entry.content, entry.path == name) {
                entered = Self::inner(body)?;
            }
            Ok(Flow::Skip)
        })?;
        Ok(entered)
    }

    /// Shows every entry to `visit`. Fails when the source as a whole does, or `visit`, or `budget`.
    pub fn walk(&self, links: Links, budget: &Budget, visit: &mut Visitor) -> Result<(), Error> {
        let mut visit_member = |name: &str, member: Member| {
            budget.spend_entry()?;
            self.entry(name, member, links).map_or(Ok(()), |entry| visit(entry).map(drop))
        };
        match &self.place {
            Place::Folder(root) => folder::walk(root, links, &mut |entry| {
                budget.spend_entry()?;
                visit(entry)
            }),
            Place::Archive(path) => {
                let open = || Ok(BufReader::new(fs::File::open(path)?));
                format::walk(open, budget, &mut visit_member)
            }
            Place::Scratch(file) => {
                let open = || Ok(BufReader::new(SharedReader { file, position: 0 }));
                format::walk(open, budget, &mut visit_member)
            }
            Place::Memory(bytes) => {
                format::walk(|| Ok(Cursor::new(bytes.as_slice())), budget, &mut visit_member)
            }
        }
    }

    fn whole(place: Place) -> Self {
        Self { place, prefix: String::new() }
    }

    /// `None` for the source's own root, and for what lies outside it.
    fn entry<'a>(&self, name: &str, member: Member<'a>, links: Links) -> Option<Entry<'a>> {
        let unnamed = || (!matches!(member, Member::Folder)).then(|| paths::UNNAMED.to_owned());
        let path = paths::normalise(name).or_else(unnamed)?.strip_prefix(&self.prefix)?.to_owned();
        let content = match member {
            Member::Folder => Content::Folder,
            Member::File(reader) => Content::File(Body { reader, on_disk: None }),
            Member::Link { target } if paths::stays_within(&path, &target, links.depth()) => {
                Content::Link
            }
            Member::Link { .. } => Content::Unreadable(Error::LinkOut),
            Member::Unreadable(error) => Content::Unreadable(error),
        };
        Some(Entry { path, content })
    }
}
