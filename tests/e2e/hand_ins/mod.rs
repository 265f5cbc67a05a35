mod random_classes;
mod uploads;

use std::io::Write;

use serde_json::Value;

use crate::support::{Exam, result};

const NEXT: &str = "print(int(input()) + 1)";
const DOUBLE: &str = "print(int(input()) * 2)";

fn two_problems() -> Exam {
    let exam = Exam::next("");
    exam.configure(&["next", "double"], "");
    for (name, number) in [("sample/1", 4), ("secret/1", 9)] {
        exam.write(&format!("problems/double/data/{name}.in"), number.to_string());
        exam.write(&format!("problems/double/data/{name}.ans"), (2 * number).to_string());
    }
    exam
}

fn statuses(results: &Value, student: &str) -> String {
    ["next", "double"]
        .map(|problem| result(results, student, problem)["status"].as_str().unwrap())
        .join(" ")
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn files_are_placed_by_name_or_sample_and_doubt_is_never_a_zero() {
    let other_next = "print(1 + int(input()))";
    let class: &[(&[(&str, &str)], &str)] = &[
        (&[("q1.py", DOUBLE), ("q2.py", NEXT)], "accepted accepted"),
        (&[("next.py", DOUBLE), ("README.md", ""), ("sample.in", "1")], "failed missing"),
        (&[("a.py", NEXT), ("b.py", other_next), ("double.py", DOUBLE)], "unresolved accepted"),
        (&[("a.py", NEXT), ("copy/a.py", NEXT), ("double.py", DOUBLE)], "accepted accepted"),
        (&[("next_old.py", "print(0)"), ("next_final.py", NEXT)], "accepted missing"),
        (&[("next.py", NEXT), ("attempt.py", "print(0)")], "accepted unresolved"),
        (&[("next.py", NEXT), ("double.kt", "fun main() {}")], "accepted unresolved"),
        (&[("next/q1.py", NEXT), ("next/q2.py", DOUBLE)], "accepted accepted"),
        (&[("next/q1.py", NEXT), ("next/q2.py", "print(0)")], "accepted unresolved"),
        (&[("next.py", "pass"), ("next (1).py", NEXT)], "accepted missing"),
        (&[("next.py", NEXT), ("Double.jar", "PK")], "accepted unresolved"),
        (&[("next.docx", "")], "unresolved missing"),
    ];
    let exam = two_problems();
    for (student, (files, _)) in class.iter().enumerate() {
        for (path, text) in *files {
            exam.write(&format!("submissions/{student:02}/{path}"), text);
        }
    }
    let results = exam.grade("");
    for (student, (files, expected)) in class.iter().enumerate() {
        assert_eq!(statuses(&results, &format!("{student:02}")), *expected, "{files:?}");
        let record = results["students"][student].to_string();
        assert!(
            files.iter().all(|(path, _)| record.contains(&format!("\"path\":\"{path}\""))),
            "{files:?}: {record}"
        );
    }
    assert!(result(&results, "02", "next")["score"].is_null());
}

#[test]
fn a_download_is_graded_as_it_is_and_nobody_is_dropped() {
    let workspace = zip(&[
        ("exam/next.PY.txt", NEXT.as_bytes()),
        ("__MACOSX/exam/._next.PY.txt", b"\0\x05"),
        ("../../double.py", DOUBLE.as_bytes()),
    ]);
    let download = zip(&[
        ("exampleada_11_900_exam.zip", &workspace),
        ("exampleben_LATE_12_901_next.py", b"print(0)"),
        ("exampleben_LATE_12_905_next-1.py", NEXT.as_bytes()),
        ("examplecleo_13_902_exam.zip", &workspace[..40]),
    ]);
    let exam = two_problems();
    let results = exam.write("download.zip", &download).grade("download.zip");
    assert_eq!(
        ["11", "12", "13"].map(|id| statuses(&results, id)),
        ["accepted accepted", "accepted missing", "unresolved unresolved"]
    );
    assert_eq!(
        (&results["students"][1]["late"], &results["students"][1]["score"]),
        (&true.into(), &100.0.into())
    );
    assert_eq!(std::fs::read(exam.path("download.zip")).unwrap(), download);

    exam.write("download.zip", &download[..100])
        .judge("grade download.zip")
        .exits(2)
        .says("download.zip");
    assert_eq!(exam.results(), results);
}
