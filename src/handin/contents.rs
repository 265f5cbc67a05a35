//! Decides how much of a file is worth holding in memory while the class is graded.

use std::io::Read;

use super::names;
use crate::archive::{Error, read_up_to};
use crate::model::{File, Size};

const MAX_SOURCE: Size = Size::mib(16);
const MAX_EXECUTABLE: Size = Size::mib(128);
/// Room for data, and for a program in a language that is not known by its extension.
const MAX_OTHER: Size = Size::kib(64);

const DOCUMENTS: &[&str] = &[
    "bmp", "doc", "docx", "gif", "heic", "ico", "jpeg", "jpg", "mov", "mp3", "mp4", "odt", "pdf",
    "png", "ppt", "pptx", "svg", "webp", "xls", "xlsx",
];
const DATA: &[&str] = &["ans", "csv", "dat", "in", "json", "log", "md", "mf", "txt", "xml"];

/// All of a program or a small file, and nothing of any other.
pub fn read(path: &str, mut reader: impl Read) -> Result<Vec<u8>, Error> {
    if DOCUMENTS.contains(&names::split(path).1.trim_start_matches('.')) {
        return Ok(Vec::new());
    }
    let mut start = Vec::new();
    reader.by_ref().take(MAX_OTHER.0 + 1).read_to_end(&mut start)?;
    if Size::of(&start) <= MAX_OTHER {
        Ok(start)
    } else if start.starts_with(b"\x7fELF") {
        read_up_to(start.chain(reader), MAX_EXECUTABLE)
    } else if start.starts_with(b"#!") || names::is_source(path) {
        read_up_to(start.chain(reader), MAX_SOURCE)
    } else {
        Ok(Vec::new())
    }
}

pub fn could_be_program(file: &File) -> bool {
    !file.bytes.is_empty() && !DATA.contains(&file.extension())
}
