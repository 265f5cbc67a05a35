//! The card problems as packages, and fixtures from any editor.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{NEXT, package, submit};
use crate::support::{Exam, Run, have, shipped, verdicts};

/// Each problem, and changes that make its first sample illegal.
const BREAKAGES: [(&str, &[(&str, &str)]); 3] = [
    (
        "card-combinations",
        &[("10", "9"), ("7", "11"), ("-1", "7"), ("7", "1,2,3"), ("\n1\n", "\n01\n")],
    ),
    (
        "card-flip",
        &[("LRB", "LRR"), ("0 0\n", ""), ("2 3", "2 21"), (" DC8", ""), ("UC3\n\n", "UC3\n")],
    ),
    ("magic-cards", &[("3\n", "4\n"), ("3\n2", "3\n5"), ("2 1 4 3", "2 2 4 3"), ("16", "17")]),
];

/// Runs a package's validator on each input in one process, and prints the exit statuses.
const VALIDATE_ALL: &str = "import runpy, sys
for path in sys.argv[2:]:
    sys.stdin = open(path)
    try: runpy.run_path(sys.argv[1])
    except SystemExit as end: print(end.code)";

fn statuses(package: &Path, inputs: &[impl AsRef<std::ffi::OsStr>]) -> String {
    let validator = package.join("input_validators/validate.py");
    Run::of(Command::new("python3").args(["-c", VALIDATE_ALL]).arg(validator).args(inputs))
        .exits(0)
        .stdout
}

#[test]
fn an_exported_validator_accepts_every_case_and_rejects_broken_ones() {
    if !have(&["python3"]) {
        return;
    }
    for (id, breakages) in BREAKAGES {
        let exam = Exam::empty();
        exam.judge(&format!("package {id} .")).exits(0);
        let folder = exam.path(&id.replace('-', ""));
        let data =
            ["data/sample", "data/secret"].map(|part| fs::read_dir(folder.join(part)).unwrap());
        let mut inputs: Vec<_> =
            data.into_iter().flatten().map(|file| file.unwrap().path()).collect();
        inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        assert!(inputs.len() > 20);
        assert_eq!(statuses(&folder, &inputs), "42\n".repeat(inputs.len()), "{id}");

        let sample = shipped(&format!("problems/{id}/data/sample/1.in"));
        let own = breakages.iter().map(|(from, to)| sample.replacen(from, to, 1));
        let untidy = [sample.replace('\n', "\r\n"), format!("{sample}\n"), format!(" {sample}")];
        let save = |(number, text): (usize, String)| {
            let name = format!("{number}.in");
            exam.write(&name, text).path(&name)
        };
        let broken: Vec<_> = own.chain(untidy).enumerate().map(save).collect();
        assert_eq!(statuses(&folder, &broken), "43\n".repeat(broken.len()), "{id}");
    }
}

/// The text as Windows tools save it: CRLF and no final newline, in three encodings.
fn saved_on_windows(text: &str) -> [Vec<u8>; 3] {
    let plain = text.trim_end().replace('\n', "\r\n");
    let marked = format!("\u{feff}{plain}");
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [plain.into_bytes(), marked.into_bytes(), wide]
}

fn add_windows_cases(exam: &Exam, folder: &str, input: &str, answer: &str) {
    for (extension, text) in [("in", input), ("ans", answer)] {
        for (number, bytes) in saved_on_windows(text).iter().enumerate() {
            exam.write(&format!("problems/{folder}/{number}.{extension}"), bytes);
        }
    }
}

#[test]
fn fixtures_saved_on_windows_grade_alike() {
    let exam = package(&[]);
    add_windows_cases(&exam, "p/data/secret", "1\n2\n", "2\n");
    let result = submit(&exam, &format!("set -e; {NEXT}; read last"));
    assert_eq!(verdicts(&result), ["accepted"; 3]);
}

#[test]
fn card_fixtures_saved_on_windows_become_the_same_case() {
    let sample = |extension| shipped(&format!("problems/card-flip/data/sample/1.{extension}"));
    let exam = Exam::of(&["card-flip"], "");
    add_windows_cases(&exam, "card-flip/data/sample", &sample("in"), &sample("ans"));
    exam.judge("package card-flip .").exits(0);
    for (number, extension) in (1..=3).flat_map(|number| [(number, "in"), (number, "ans")]) {
        assert_eq!(
            exam.read(&format!("cardflip/data/sample/{number}.{extension}")),
            sample(extension)
        );
    }
}
