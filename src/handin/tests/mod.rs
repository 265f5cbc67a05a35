mod contents;
mod layouts;
mod properties;

use super::*;
use crate::archive::testing::{Files, PACKERS, folder, patched, tar, zip};

const PROBLEMS: &[&str] = &["magic-cards", "card-flip"];

fn class_in_folder(files: Files) -> Class {
    read_class(folder(files).path(), PROBLEMS).unwrap()
}

fn class_in_archive(archive: &[u8]) -> Result<Class, Error> {
    read_class(&folder(&[("exam.zip", archive)]).path().join("exam.zip"), PROBLEMS)
}

/// The class that these names make, which must be the same packed and unpacked.
fn class_of(names: &[&str]) -> Class {
    let files: Vec<_> = names.iter().map(|name| (*name, name.as_bytes())).collect();
    let class = class_in_folder(&files);
    assert_eq!(class_in_archive(&zip(&files)).unwrap(), class);
    class
}

/// A line such as `alice: a.py b.py` for each student.
fn outline(class: &Class) -> Vec<String> {
    let line = |student: &HandIn| format!("{}: {}", student.id, file_paths(student).join(" "));
    class.hand_ins.iter().map(line).collect()
}

fn file_paths(student: &HandIn) -> Vec<&str> {
    student.files.iter().map(|file| file.path.as_str()).collect()
}

fn note_paths(notes: &[FileNote]) -> Vec<&str> {
    notes.iter().map(|note| note.path.as_str()).collect()
}
