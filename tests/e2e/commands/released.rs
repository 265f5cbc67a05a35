//! `tests/released/` has an exam of made-up students as each release stored it, and its CSV.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::support::{Exam, REPOSITORY, have};

fn released(version: &str) -> Exam {
    let (root, exam) = (Path::new(REPOSITORY).join("tests/released").join(version), Exam::empty());
    for entry in WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        exam.write(path, fs::read(entry.path()).unwrap());
    }
    exam
}

#[test]
fn a_released_exam_exports_and_regrades_to_the_same_grades() {
    if !have(&["python3"]) {
        return;
    }
    for exam in ["0.1.0", "0.2.0"].map(released) {
        let exports_as_released = || {
            let run = exam.judge("export csv").exits(0);
            assert_eq!((run.stdout, &*run.stderr), (exam.read("expected.csv"), ""));
        };
        exports_as_released();
        exam.judge("grade").exits(0).says("No grade changed");
        exports_as_released();
    }
}

#[test]
fn a_retired_allowance_keeps_its_price_until_the_class_is_graded_again() {
    let exam = released("0.1.0");
    for file in ["judge.toml", "decisions.toml", "results/results.json"] {
        exam.write(file, exam.read(file).replace("input-file", "call-main"));
    }
    exam.judge("export csv").exits(0).says("dev-example,18,").says("grade again");
}
