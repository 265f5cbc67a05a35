//! The guides in `docs/`, run as they are written.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Exam, JUDGE, REPOSITORY, Run, have, result, shipped};

/// Runs a guide's `sh` blocks as one script, in a new folder that holds a copy of `examples/`.
#[track_caller]
fn follow(guide: &str) -> Exam {
    let text = shipped(guide);
    let blocks = text.split("\n```sh\n").skip(1).filter_map(|rest| rest.split_once("\n```\n"));
    let script: Vec<_> = blocks.map(|(commands, _)| commands).collect();
    assert!(!script.is_empty(), "{guide} has no commands");

    let folder = Exam::empty();
    let setup = r#"cp -r "$1/examples" . && PATH="$2:$PATH""#;
    let mut bash = Command::new("bash");
    bash.args(["-exc", &format!("{setup}\n{}", script.join("\n")), guide, REPOSITORY]);
    bash.arg(Path::new(JUDGE).parent().unwrap()).current_dir(folder.path(""));
    Run::of(bash.stdin(Stdio::null())).exits(0);
    folder
}

#[test]
fn the_canvas_download_becomes_a_filled_gradebook() {
    if !have(&["g++", "javac", "java", "php", "python3"]) {
        return;
    }
    let folder = follow("docs/returning.md");

    let results: Value =
        serde_json::from_str(&folder.read("midterm/results/results.json")).unwrap();
    let students = results["students"].as_array().unwrap();
    let statuses = |student: &Value| {
        [0, 1, 2].map(|at| student["problems"][at]["status"].as_str().unwrap()).join(" ")
    };
    assert_eq!(
        students.iter().map(statuses).collect::<Vec<_>>(),
        [
            "accepted accepted accepted",
            "accepted accepted failed",
            "accepted missing failed",
            "accepted failed missing",
            "accepted failed missing",
            "failed missing failed",
            "unresolved unresolved unresolved",
            "compile-error missing accepted",
        ]
    );

    // The seed is new each time and decides how many cases a bug fails, so scores are not fixed.
    let (mut expected, filled) =
        (shipped("examples/canvas/gradebook.csv"), folder.read("midterm/filled.csv"));
    for student in students {
        let row = expected.find(&format!(",{},", student["id"].as_str().unwrap())).unwrap();
        let empty_cell = row + expected[row..].find(",,").unwrap() + 1;
        let grade = filled[empty_cell..].split(',').next().unwrap();
        assert!(
            (grade.parse::<f64>().unwrap() - student["score"].as_f64().unwrap() / 3.0).abs()
                < 0.007
        );
        expected.insert_str(empty_cell, grade);
    }
    assert_eq!(filled, expected);
    assert_eq!([0, 6, 7].map(|at| &students[at]["score"]), [300.0, 100.0, 100.0]);
}

#[test]
fn an_exam_with_each_kind_of_question_takes_under_thirty_lines() {
    if !have(&["python3"]) {
        return;
    }
    let folder = follow("docs/guide.md");
    assert!(folder.read("quiz/judge.toml").lines().count() < 30);

    let results: Value = serde_json::from_str(&folder.read("quiz/results/results.json")).unwrap();
    let scores = |student| {
        ["stairs", "second", "stack"].map(|problem| &result(&results, student, problem)["score"])
    };
    assert_eq!(scores("ada-example"), [20.0, 30.0, 50.0]);
    assert_eq!(scores("ben-example"), [5.0, 0.0, 37.5]);
    assert_eq!(result(&results, "ben-example", "second")["doubts"][0]["cause"], "forbidden-name");
    assert!(folder.path("quiz/handout/problems/stack/tests/test_public.py").exists());
    assert!(!folder.path("quiz/handout/problems/stack/tests/test_hidden.py").exists());
}

#[test]
fn the_page_on_cases_sets_a_sound_problem() {
    if have(&["python3"]) {
        follow("docs/problems.md")
            .judge("check --config quiz/judge.toml sort")
            .says("exit status counts");
    }
}
