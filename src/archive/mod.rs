//! Reads folders and archives as one stream of entries.
//!
//! Nothing is written under its own name, so no name in an archive can reach a file of the machine.
//! Sizes that an archive declares are never trusted: a [`Budget`] counts the bytes really read.

mod budget;
mod container;
mod embedded;
mod error;
mod folder;
mod format;
mod package;
mod paths;
mod scratch;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::path::Path;

pub use budget::{Budget, read_up_to};
pub use container::Container;
pub use embedded::embedded;
pub use error::Error;
pub use format::strip_extension;
pub use package::read_all;
pub use paths::{distinct, file_name, normalise};
pub use scratch::scratch_file;

/// One item of a folder or an archive. An archive may leave out the folders above its files.
pub struct Entry<'a> {
    /// Relative and `/`-separated, with no empty, `.` or `..` part.
    pub path: String,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Folder,
    File(Body<'a>),
    /// A link that was not followed, to something that the walk reaches anyway.
    Link,
    Unreadable(Error),
}

/// The bytes of a file, which cost little until they are read.
pub struct Body<'a> {
    pub reader: &'a mut dyn Read,
    on_disk: Option<&'a Path>,
}

/// Whether a visitor wants what is under the entry it just saw. Only a real folder can save the
/// work; an archive goes on to yield every entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Enter,
    Skip,
}

/// How far a link may lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// Anywhere inside the source.
    WithinContainer,
    /// Anywhere inside the top-level folder that holds it. In a real folder, a link that is
    /// itself at the top may lead anywhere.
    WithinTopFolder,
}

pub type Visitor<'v> = dyn FnMut(Entry) -> Result<Flow, Error> + 'v;

impl Links {
    /// How many leading parts of its own path a link must stay under.
    fn depth(self) -> usize {
        match self {
            Self::WithinContainer => 0,
            Self::WithinTopFolder => 1,
        }
    }
}
