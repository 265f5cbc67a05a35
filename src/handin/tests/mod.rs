mod contents;
mod layouts;
mod limits;
mod properties;
mod sources;

use super::*;
use crate::archive::testing::{Files, PACKERS, folder, patched, tar, zip};
use crate::model::File;

const PROBLEMS: &[&str] = &["magic-cards", "card-flip"];

fn class_in_folder(files: Files) -> Class {
    class_at(folder(files).path()).unwrap()
}

fn class_at(path: &Path) -> anyhow::Result<Class> {
    read_class(&[path.to_owned()], PROBLEMS)
}

fn hand_in(files: Files) -> HandIn {
    latest(&read_one(folder(files).path()).unwrap())
}

fn latest(student: &Submitter) -> HandIn {
    student.read().unwrap().remove(0).hand_in
}

fn class_in_archive(archive: &[u8]) -> anyhow::Result<Class> {
    class_at(&folder(&[("exam.zip", archive)]).path().join("exam.zip"))
}

/// The class that these names make, which must be the same packed and unpacked.
fn class_of(names: &[&str]) -> Class {
    let files: Vec<_> = names.iter().map(|name| (*name, name.as_bytes())).collect();
    let class = class_in_folder(&files);
    let contents = |class: &Class| {
        let uploads = class.students.iter().flat_map(|student| student.read().unwrap());
        (uploads.map(|upload| upload.hand_in).collect::<Vec<_>>(), class.stray_files.clone())
    };
    assert_eq!(contents(&class_in_archive(&zip(&files)).unwrap()), contents(&class));
    class
}

/// A line such as `alice: a.py < b.py ? c.py` for each student. Before an earlier upload stands
/// `<`, and before one of unknown order `?`.
fn outline(class: &Class) -> Vec<String> {
    let line = |student: &Submitter| {
        let uploads = student.read().unwrap();
        let series = uploads.chunk_by(|a, b| a.series == b.series).map(|series| {
            let paths = series.iter().map(|upload| file_paths(&upload.hand_in).join(" "));
            paths.collect::<Vec<_>>().join(" < ")
        });
        format!("{}: {}", student.id, series.collect::<Vec<_>>().join(" ? "))
    };
    class.students.iter().map(line).collect()
}

fn file_paths(student: &HandIn) -> Vec<&str> {
    student.files.iter().map(|file| file.path.as_str()).collect()
}

fn note_paths(notes: &[FileNote]) -> Vec<&str> {
    notes.iter().map(|note| note.path.as_str()).collect()
}
