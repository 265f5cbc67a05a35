//! Walks a real folder in order of name, following only the links that are safe to follow.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{Body, Content, Entry, Error, Flow, Links, Visitor, paths};

const MAX_DEPTH: usize = 100;

pub fn walk(root: &Path, links: Links, visit: &mut Visitor) -> Result<(), Error> {
    let mut walk = Walk { links, visit, open_folders: vec![root.canonicalize()?] };
    children(root)?.iter().try_for_each(|child| walk.item(child, paths::file_name(child)))
}

pub fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut children =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    Ok(children)
}

struct Walk<'a, 'v> {
    links: Links,
    visit: &'a mut Visitor<'v>,
    /// Where the root, and each folder between it and the current item, really is.
    open_folders: Vec<PathBuf>,
}

enum Item {
    Folder(PathBuf),
    File(fs::File),
    Loop,
}

impl Walk<'_, '_> {
    fn item(&mut self, place: &Path, path: String) -> Result<(), Error> {
        let mut item = self.open(place);
        let content = match &mut item {
            Ok(Item::Folder(real)) => return self.folder(real, path),
            Ok(Item::File(reader)) => Content::File(Body { reader, on_disk: Some(place) }),
            Ok(Item::Loop) => Content::Link,
            Err(error) => Content::Unreadable(error.clone()),
        };
        (self.visit)(Entry { path, content }).map(drop)
    }

    fn folder(&mut self, real: &Path, path: String) -> Result<(), Error> {
        if (self.visit)(Entry { path: path.clone(), content: Content::Folder })? == Flow::Skip {
            return Ok(());
        }
        let children = match children(real) {
            Ok(children) => children,
            Err(error) => {
                let content = Content::Unreadable(error.into());
                return (self.visit)(Entry { path, content }).map(drop);
            }
        };
        self.open_folders.push(real.to_owned());
        for child in children {
            self.item(&child, format!("{path}/{}", paths::file_name(&child)))?;
        }
        self.open_folders.pop();
        Ok(())
    }

    fn open(&self, place: &Path) -> Result<Item, Error> {
        if self.open_folders.len() > MAX_DEPTH {
            return Err(Error::TooDeep(MAX_DEPTH));
        }
        let real = match self.open_folders.last().zip(place.file_name()) {
            Some((folder, name)) if !place.is_symlink() => folder.join(name),
            _ => place.canonicalize()?,
        };
        let boundary = self.open_folders.get(self.links.depth());
        if boundary.is_some_and(|boundary| !real.starts_with(boundary)) {
            return Err(Error::LinkOut);
        }
        let kind = real.metadata()?.file_type();
        if kind.is_file() {
            Ok(Item::File(fs::File::open(real)?))
        } else if !kind.is_dir() {
            // Opening a pipe would wait forever.
            Err(Error::Io("a pipe, socket or device".to_owned()))
        } else if self.open_folders.iter().any(|open| open.starts_with(&real)) {
            Ok(Item::Loop)
        } else {
            Ok(Item::Folder(real))
        }
    }
}
