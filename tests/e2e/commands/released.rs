//! `tests/released/` has an exam of made-up students as each release stored it, and its CSV.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::support::{Exam, REPOSITORY, have};

#[test]
fn a_released_exam_exports_and_regrades_to_the_same_grades() {
    if !have(&["python3"]) {
        return;
    }
    let releases: Vec<_> =
        fs::read_dir(Path::new(REPOSITORY).join("tests/released")).unwrap().collect();
    assert!(!releases.is_empty());
    for release in releases {
        let (root, exam) = (release.unwrap().path(), Exam::empty());
        for entry in WalkDir::new(&root).into_iter().flatten().filter(|own| own.path().is_file()) {
            let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
            exam.write(path, fs::read(entry.path()).unwrap());
        }
        let exports_as_released = || {
            let run = exam.judge("export csv").exits(0);
            assert_eq!((run.stdout, &*run.stderr), (exam.read("expected.csv"), ""));
        };
        exports_as_released();
        exam.judge("grade").exits(0).says("No grade changed");
        exports_as_released();
    }
}
