//! Decides how much of a file is worth keeping.

use std::io::Read;

use super::names;
use crate::archive::{Error, read_up_to};
use crate::model::Size;

/// Of all of one student's files.
pub const MAX_KEPT: Size = Size::mib(256);
const MAX_SOURCE: Size = Size::mib(16);
const MAX_EXECUTABLE: Size = Size::mib(128);
const MAX_DATA: Size = Size::mib(16);
/// Up to this, any file is kept: it may be a program in a language not known by its extension.
const SMALL: Size = Size::kib(64);

const DOCUMENTS: &[&str] = &[
    "bmp", "doc", "docx", "gif", "heic", "ico", "jpeg", "jpg", "mov", "mp3", "mp4", "odt", "pdf",
    "png", "ppt", "pptx", "svg", "webp", "xls", "xlsx",
];
const DATA: &[&str] = &["ans", "csv", "dat", "in", "json", "log", "md", "mf", "txt", "xml"];

pub enum Contents {
    /// A program, or a small file.
    Needed(Vec<u8>),
    /// A larger file that a program may read.
    Data(Vec<u8>),
    TooMuchData,
    Document,
}

/// `room` is how much more data the hand-in may hold.
pub fn read(path: &str, mut reader: impl Read, room: Size) -> Result<Contents, Error> {
    if DOCUMENTS.contains(&extension(path)) {
        return Ok(Contents::Document);
    }
    let mut start = Vec::new();
    reader.by_ref().take(SMALL.0 + 1).read_to_end(&mut start)?;
    if Size::of(&start) <= SMALL {
        Ok(Contents::Needed(start))
    } else if start.starts_with(b"\x7fELF") {
        read_up_to(start.chain(reader), MAX_EXECUTABLE).map(Contents::Needed)
    } else if start.starts_with(b"#!") || names::is_source(path) {
        read_up_to(start.chain(reader), MAX_SOURCE).map(Contents::Needed)
    } else {
        match read_up_to(start.chain(reader), Size(MAX_DATA.0.min(room.0))) {
            Err(Error::TooLarge(_)) => Ok(Contents::TooMuchData),
            read => read.map(Contents::Data),
        }
    }
}

pub fn could_be_program(path: &str, bytes: &[u8]) -> bool {
    !bytes.is_empty() && !DATA.contains(&extension(path))
}

fn extension(path: &str) -> &str {
    names::split(path).1.trim_start_matches('.')
}
