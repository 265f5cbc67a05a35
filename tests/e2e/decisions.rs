//! What an instructor decides, through `override`, `review` and `decisions.toml`, and `explain`.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Exam, JUDGE, Run, have, result};

const RIGHT: &str = "print(int(input()) + 1)\n";
const WRONG_FROM_50: &str = "print(int(input()) % 50 + 1)\n";
const READS_A_FILE: &str = "print(int(open('numbers.txt').read()) + 1)\n";

/// A graded exam of these files under `submissions/`.
fn graded(files: &[(&str, &str)]) -> Option<Exam> {
    let exam = have(&["python3", "script"]).then(|| Exam::next(""))?;
    for (path, source) in files {
        exam.write(&format!("submissions/{path}"), source);
    }
    exam.grade("");
    Some(exam)
}

fn score(exam: &Exam, student: &str) -> Value {
    result(&exam.results(), student, "next")["score"].clone()
}

/// Runs `judge review` on a pseudo-terminal, and types `keys`.
#[track_caller]
pub fn review(exam: &Exam, keys: &str) -> Run {
    let (typed, mut keyboard) = std::io::pipe().unwrap();
    keyboard.write_all(keys.as_bytes()).unwrap();
    let mut script = Command::new("timeout");
    script.args([
        "60",
        "script",
        "--quiet",
        "--return",
        "--command",
        r#""$JUDGE" review"#,
        "/dev/null",
    ]);
    script.env("JUDGE", JUDGE).env("NO_COLOR", "1").current_dir(exam.path(""));
    Run::of(script.stdin(typed)).exits(0)
}

/// Runs the command that `judge explain` prints under "Replay".
fn replay(exam: &Exam, student: &str) -> Run {
    let explained = exam.judge(&format!("explain {student} next")).exits(0).stdout;
    let arguments = explained.lines().find_map(|line| line.trim().strip_prefix("judge "));
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!(r#""$0" {}"#, arguments.unwrap()), JUDGE]);
    Run::of(shell.current_dir(exam.path("")).stdin(Stdio::null()))
}

#[test]
fn an_override_survives_regrades_and_reopens_when_the_file_changes() {
    let Some(exam) = graded(&[("ada/next.py", WRONG_FROM_50)]) else { return };
    exam.judge("override ada next 85 --reason 'A slip of the pen'").exits(0).says("→ 85");
    assert!(exam.read("results/feedback/ada.html").contains("A slip of the pen"));
    exam.judge("grade").exits(0).says("No grade changed");
    exam.judge("review").exits(0).says("Nothing needs a person");

    exam.write("submissions/ada/next.py", RIGHT);
    exam.judge("grade").exits(0).says("1 decision");
    assert_eq!(score(&exam, "ada"), 85.0);
    review(&exam, "a\n").says("have changed since");
    exam.judge("review").exits(0).says("Nothing needs a person");
}

#[test]
fn a_mistaken_override_changes_nothing() {
    let Some(exam) = graded(&[("adam/next.py", RIGHT)]) else { return };
    for (arguments, complaint) in [
        ("adam next 101 --reason x", "from 0 to 100"),
        ("adam next -1 --reason x", "from 0 to 100"),
        ("adam next nan --reason x", "from 0 to 100"),
        ("adam next 5 --reason ' '", "reason"),
        ("adam last 5 --reason x", "not one of the problems next"),
        ("ada next 5 --reason x", "Did you mean adam"),
    ] {
        exam.judge(&format!("override {arguments}")).exits(2).says(complaint);
    }
    assert!(!exam.path("decisions.toml").exists());
}

#[test]
fn one_ruling_settles_a_group_until_a_file_changes() {
    let files =
        [("ada/next.py", READS_A_FILE), ("ben/next.py", READS_A_FILE), ("cleo/next.py", RIGHT)];
    let Some(exam) = graded(&files) else { return };
    exam.judge("review").exits(0).says("allowance input-file, 2 programs");
    review(&exam, "q\n");
    assert!(!exam.path("decisions.toml").exists());

    review(&exam, "what?\n150\n75\nq\n").says("Grades changed for 2 students");
    exam.write("submissions/ben/next.py", format!("# Again\n{READS_A_FILE}"));
    exam.grade("");
    assert_eq!(["ada", "ben", "cleo"].map(|student| score(&exam, student)), [75.0, 75.0, 100.0]);
    exam.judge("review")
        .exits(0)
        .says("input-file, 1 program")
        .says("ben, next: 75")
        .says("changed since your ruling");
}

#[test]
fn copies_on_two_problems_are_two_matters() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::of(&["p", "q"], "");
    let copy = "total = 0\nfor word in 'one two three'.split():\n    if len(word) > 3:\n        \
                total += len(word)\nprint(total % 4)\n";
    for (problem, students) in [("p", ["ann", "bob", "cy"]), ("q", ["ann", "dee", "eve"])] {
        exam.write(&format!("problems/{problem}/cases.toml"), "[[case]]\nstdout = '1'");
        for student in students {
            exam.write(&format!("submissions/{student}/{problem}.py"), copy);
        }
    }
    exam.grade("");
    assert_eq!(exam.judge("review").stdout.matches("flag identical, 3 programs").count(), 2);
}

#[test]
fn the_chosen_file_of_an_unresolved_hand_in_is_graded() {
    let Some(exam) = graded(&[("ada/one.py", WRONG_FROM_50), ("ada/two.py", RIGHT)]) else {
        return;
    };
    assert_eq!(score(&exam, "ada"), Value::Null);
    exam.judge("review").exits(0).says("unresolved");

    review(&exam, "0\n3\n2\n").says("2 = Grade two.py");
    assert_eq!(score(&exam, "ada"), 100.0);
    exam.judge("explain ada").exits(0).says("two.py");
    replay(&exam, "ada").exits(0);
}

#[test]
fn an_unreadable_hand_in_can_be_ruled_missing() {
    let Some(exam) = graded(&[("ada/next.zip", "PK\x03\x04 cut short")]) else { return };
    review(&exam, "m\n");
    assert_eq!(result(&exam.results(), "ada", "next")["status"], "missing");
    assert_eq!(score(&exam, "ada"), 0.0);
}

#[test]
fn hand_edits_count_everywhere_and_are_kept() {
    let Some(exam) = graded(&[("ada/next.py", WRONG_FROM_50), ("ben/next.py", RIGHT)]) else {
        return;
    };
    let entry = |student: &str, points: &str| {
        format!(
            "# On appeal\n[[override]]\nstudent = '{student}'\nproblem = 'next'\npoints = {points}\nreason = 'Upheld'\n"
        )
    };
    exam.write("decisions.toml", entry("ada", "'many'"));
    exam.judge("grade").exits(2).says("decisions.toml, line 5");
    exam.write("decisions.toml", entry("adda", "61"));
    exam.judge("export csv").exits(0).says("`adda` is in decisions.toml, but not in this grading");

    exam.write("decisions.toml", entry("ada", "61"));
    exam.judge("export csv").exits(0).says(",61").says("grade again");
    exam.judge("explain ada").exits(0).says("set the score to 61");
    exam.judge("override ben next 90 --reason Late").exits(0).says("Grades changed for 2 students");
    assert!(exam.read("decisions.toml").contains(&entry("ada", "61")));
}

#[test]
fn a_student_id_may_be_typed_as_a_number() {
    let Some(exam) = graded(&[("4401/next.py", RIGHT)]) else { return };
    exam.write(
        "decisions.toml",
        "[[override]]\nstudent = 4401\nproblem = 'next'\npoints = 5\nreason = 'Copied'\n",
    );
    exam.judge("grade").exits(0).says("100 → 5");
}

#[test]
fn a_regrade_says_whose_grades_changed() {
    let Some(exam) = graded(&[("ada/next.py", WRONG_FROM_50), ("ben/next.py", RIGHT)]) else {
        return;
    };
    exam.write("submissions/ada/next.py", RIGHT).write("submissions/cleo/next.py", RIGHT);
    let printed = exam.judge("grade").exits(0).stdout;
    let (_, changes) = printed.split_once("Grades changed for 2 students").unwrap();
    assert!(changes.contains("ada") && changes.contains("cleo") && !changes.contains("ben"));
}

#[test]
fn the_replay_command_fails_as_the_grading_did() {
    let files = [("o'neil $x/next.py", WRONG_FROM_50), ("ben/next.py", READS_A_FILE)];
    let Some(exam) = graded(&files) else { return };
    replay(&exam, r#""o'neil \$x""#).exits(1).says("99");
    replay(&exam, "ben").exits(0);
    exam.grade("--strict");
    replay(&exam, "ben").exits(1);
}
