//! Results say what they rest on, and exports notice when that has changed.

use std::process::{Command, Stdio};

use super::nothing_lost::{RIGHT, decided};
use crate::support::{Exam, have};

#[test]
fn an_export_names_what_changed_since_the_grading() {
    let exam = decided();
    let settings = exam.read("judge.toml");
    let chosen = "\n[[file]]\nstudent = 'ada'\nproblem = 'next'\n";
    let rows = [
        ("judge.toml", format!("{settings}points = 200"), "judge.toml in the problem next"),
        ("judge.toml", settings.replace("seed = 7", "seed = 8"), "judge.toml in the seed"),
        ("judge.toml", format!("{settings}[limits]\ntime = 1"), "judge.toml in the limits"),
        ("judge.toml", format!("{settings}[allowances]\ninput-file = false"), "the allowances"),
        ("submissions/ada/next.sh", RIGHT.replace('1', "2"), "submissions/ada changed"),
        ("problems/next/data/secret/1.ans", "3\n".into(), "problems/next changed"),
        ("decisions.toml", exam.read("decisions.toml") + chosen, "a [[file]]"),
    ];
    for (path, text, warning) in rows {
        let old = exam.read(path);
        exam.write(path, text).judge("export csv").exits(0).says(warning);
        assert_eq!(exam.write(path, old).judge("export csv").exits(0).stderr, "");
    }
    exam.write("judge.toml", format!("# A comment\n{settings}")).write("submissions/.DS_Store", "");
    assert_eq!(exam.judge("export csv").exits(0).stderr, "");
    exam.write("submissions/late/next.sh", RIGHT)
        .judge("export csv")
        .says("submissions/late changed");
}

#[test]
fn a_file_that_changes_while_the_class_is_running_counts_as_changed() {
    let exam = decided();
    exam.write("submissions/slow/next.sh", format!("{RIGHT}sleep 1\n"));
    let mut grading = exam.command("grade").stdout(Stdio::null()).spawn().unwrap();
    while !exam.path("results/.unfinished").exists() && grading.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    exam.write("problems/next/data/secret/1.ans", "3\n");
    assert!(grading.wait().unwrap().success());
    exam.judge("export csv").exits(0).says("problems/next changed");
}

#[test]
fn an_override_of_other_files_is_noted() {
    let exam = decided();
    exam.write("submissions/ada/next.sh", format!("{RIGHT}# Sent again\n")).grade("");
    exam.judge("export csv").exits(0).says("ada,90,").says("changed after a decision (ada)");
}

#[test]
fn a_grade_above_the_maximum_is_written_only_when_asked_for() {
    let exam = decided();
    exam.write("judge.toml", exam.read("judge.toml") + "points = 20\n").grade("--json copy.json");
    exam.write("book.csv", "Student,ID,Midterm (55)\n    Points Possible,,100\nada,ada,\n");
    let gradebook = "gradebook --into book.csv --column Midterm";
    for format in ["csv", "junit", "gradescope", gradebook, "csv --results copy.json"] {
        exam.judge(&format!("export {format} -o out")).exits(2).says("ada has 90 of 20 for next");
        assert!(!exam.path("out").exists());
    }
    exam.judge("export csv --allow-above-maximum").exits(0).says("ada,90,20");
}

#[test]
fn a_new_seed_is_named_as_the_cause_of_new_grades() {
    let exam = Exam::next("[judging]\ncounterexamples = false");
    exam.write("problems/next/generator.sh", "#!/bin/sh\necho $(($1 % 1000))\n");
    exam.write("problems/next/submissions/accepted/next.sh", RIGHT);
    exam.write("submissions/ada/next.sh", "#!/bin/sh\nread n; echo $((n % 500 + 1))\n").grade("");
    exam.judge("grade --seed 8").exits(0).says("The seed changed from 7 to 8");
}

#[test]
fn an_exam_can_be_moved_and_knows_its_toolchains() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::next("");
    exam.write("class/ada/next.py", "print(int(input()) + 1)");
    let results = exam.grade(&exam.path("class").display().to_string());
    assert!(!results.to_string().contains(exam.path("").to_str().unwrap()));
    assert!(results["exam"]["toolchains"]["python"].as_str().unwrap().contains(" 3."));

    let archive = Exam::empty();
    let copied = Command::new("cp").arg("-r").arg(exam.path("")).arg(archive.path("old")).status();
    assert!(copied.unwrap().success());
    drop(exam);
    assert_eq!(archive.judge("export csv --config old/judge.toml").exits(0).stderr, "");
    archive.judge("grade old/class --config old/judge.toml").exits(0).says("No grade changed");
}
