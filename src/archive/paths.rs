//! Makes any name that a file system or an archive can hold into a safe, distinct path.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::model::File;

/// Stands for a name of which nothing is left.
pub(super) const UNNAMED: &str = "unnamed";

/// Names that are not UTF-8 are read as Windows-1252, which keeps different names different.
pub(super) fn decode(name: &[u8]) -> Cow<'_, str> {
    str::from_utf8(name)
        .map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0, Cow::from)
}

/// The last part of a path on disk, even of `.`.
pub fn file_name(path: &Path) -> String {
    let last = |path: &Path| path.file_name().map(OsStr::to_owned);
    let name = last(path).or_else(|| last(&path.canonicalize().ok()?)).unwrap_or_default();
    normalise(&decode(name.as_bytes())).unwrap_or_else(|| UNNAMED.to_owned())
}

/// Drops roots, drives and `..`. Resolving `..` would let one student write into another's folder.
pub fn normalise(name: &str) -> Option<String> {
    let driveless = match name.as_bytes() {
        [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..] => &name[2..],
        _ => name,
    };
    let parts: Vec<_> = parts(driveless).filter(|&part| part != "..").collect();
    (!parts.is_empty()).then(|| parts.join("/").replace('\0', "_"))
}

/// Whether a link at `path` to `target` stays under the first `depth` parts of `path`.
pub(super) fn stays_within(path: &str, target: &str, depth: usize) -> bool {
    let room = path.matches('/').count().checked_sub(depth);
    let step = |room: usize, part| if part == ".." { room.checked_sub(1) } else { Some(room + 1) };
    !target.starts_with(['/', '\\'])
        && room.and_then(|room| parts(target).try_fold(room, step)).is_some()
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

/// Sorts files by path, so that all could be written to one folder.
///
/// An exact copy is dropped. Any other file whose path is taken, by a file or by a folder, moves
/// into a `duplicate-N` folder of its own, where it keeps its name.
pub fn distinct(files: Vec<File>) -> Vec<File> {
    let folders: HashSet<&str> = files
        .iter()
        .flat_map(|file| file.path.match_indices('/').map(|(end, _)| &file.path[..end]))
        .collect();
    let mut placed: HashMap<&str, &File> = HashMap::new();
    let mut displaced = Vec::new();
    for file in &files {
        let path = file.path.as_str();
        if folders.contains(path) || *placed.entry(path).or_insert(file) != file {
            displaced.push(file);
        }
    }
    let spare_folders = (1..)
        .map(|n| format!("duplicate-{n}"))
        .filter(|name| !folders.contains(name.as_str()) && !placed.contains_key(name.as_str()));
    let mut all: Vec<File> = displaced
        .into_iter()
        .zip(spare_folders)
        .map(|(file, folder)| file.at(format!("{folder}/{}", file.path)))
        .chain(placed.values().copied().cloned())
        .collect();
    all.sort_by(|a, b| a.path.cmp(&b.path));
    all
}
