//! Decisions under facts that change, and grades that must not leave while they may be wrong.

use std::process::Stdio;
use std::time::Duration;

use crate::support::{Exam, have, result};

const RIGHT: &str = "#!/bin/sh\nread n\necho $((n + 1))\n";
const SLIP: &str = "#!/bin/sh\nread n\necho $((n - 1))\n";
const CORRECTION: &str =
    "[[correction]]\nstudent = 'ada'\nproblem = 'next'\ndeduction = 10\nreason = 'Sign'\n";
const MEND: &str = r#"changes = "@@ -3 +3 @@\n-echo $((n - 1))\n+echo $((n + 1))\n""#;
const BOOK: &str = "Student,ID,Exam (1)\nPoints Possible,,100\nAda,ada,\n";
const FINAL_EXPORTS: [&str; 2] =
    ["export gradebook --into book.csv --column Exam -o out", "export feedback -o out"];

fn graded(source: &str) -> Exam {
    let exam = Exam::next("");
    exam.write("submissions/ada/next.sh", source).write("book.csv", BOOK).grade("");
    exam
}

fn regraded(exam: &Exam) -> f64 {
    result(&exam.grade(""), "ada", "next")["score"].as_f64().unwrap()
}

#[track_caller]
fn assert_refuses(exam: &Exam, command: &str) {
    for export in FINAL_EXPORTS {
        exam.judge(export).exits(2).says(command);
        assert!(!exam.path("out").exists());
        exam.judge(&format!("{export} --as-it-stands")).exits(0);
        std::fs::remove_file(exam.path("out")).unwrap();
    }
}

#[test]
fn a_correction_is_run_again_on_todays_cases() {
    let exam = graded(SLIP);
    exam.write("problems/next/data/secret/2.ans", "7\n");
    exam.write("decisions.toml", format!("{CORRECTION}share = 0.5\n{MEND}"));
    assert_eq!(regraded(&exam), 40.0);
    assert_eq!(regraded(exam.write("problems/next/data/secret/2.ans", "100\n")), 90.0);
    exam.judge("review").says("Nothing needs a person");

    // The program was right after all, and the copy is not.
    exam.write("problems/next/data/secret/1.ans", "0\n")
        .write("problems/next/data/secret/2.ans", "98\n");
    assert_eq!(regraded(&exam), 0.0);
    exam.judge("review").says("The copy earned 50% then, and earns 0%");
    assert_refuses(&exam, "`judge review`");
}

#[test]
fn a_correction_that_does_not_fit_earns_nothing() {
    let exam = graded(&SLIP.replace('-', "*"));
    assert_eq!(
        regraded(exam.write("decisions.toml", format!("{CORRECTION}share = 1\n{MEND}"))),
        0.0
    );
    exam.judge("review").says("does not fit");
}

#[test]
fn a_copy_that_breaks_a_rule_is_in_doubt_until_the_student_has_a_ruling() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::next("");
    exam.write("judge.toml", exam.read("judge.toml") + "forbid = ['math']");
    exam.write("submissions/ada/next.py", "import math\nprint(int(input()) - 1)\n")
        .write("book.csv", BOOK);
    let mend = r#"changes = "@@ -2 +2 @@\n-print(int(input()) - 1)\n+print(int(input()) + 1)\n""#;
    assert_eq!(regraded(exam.write("decisions.toml", format!("{CORRECTION}{mend}"))), 0.0);
    assert_refuses(&exam, "forbidden-name");
    let ruling =
        "\n[[ruling]]\nstudent = 'ada'\nproblem = 'next'\ncause = 'forbidden-name'\ncredit = 0.5";
    assert_eq!(regraded(exam.write("decisions.toml", exam.read("decisions.toml") + ruling)), 40.0);
    exam.judge(FINAL_EXPORTS[0]).exits(0);
}

#[test]
fn a_set_score_comes_up_when_a_case_is_mended_whichever_release_saved_it() {
    for is_current in [true, false] {
        let exam = graded(RIGHT);
        exam.write("problems/next/data/secret/2.ans", "7\n").grade("");
        exam.judge("override ada next 70 --reason Close").exits(0);
        let saved = exam.read("decisions.toml");
        let is_old = |line: &&str| {
            !["program", "tests", "out_of", "checksum"].iter().any(|key| line.starts_with(key))
        };
        let old: Vec<_> = saved.lines().filter(|line| is_current || is_old(line)).collect();
        exam.write("decisions.toml", old.join("\n"))
            .write("problems/next/data/secret/2.ans", "100\n");
        assert_eq!([regraded(&exam), regraded(&exam)], [70.0; 2]);
        exam.judge("review").says("The tests gave 50% then, and give 100%");
    }
}

#[test]
fn results_that_are_out_of_date_do_not_leave() {
    let exam = graded(RIGHT);
    assert_refuses(exam.write("submissions/ada/next.sh", SLIP), "`judge grade`");
    exam.grade("");
    exam.judge(FINAL_EXPORTS[0]).exits(0);
}

#[test]
fn nor_do_those_from_before_a_grading_that_was_killed() {
    let exam = graded(RIGHT);
    std::fs::remove_file(exam.hold_scripts().path("gate")).unwrap();
    exam.grade("");
    exam.write("gate", "").write("by-mail/ben/next.sh", SLIP);
    let mut grading =
        exam.command("grade submissions by-mail").stderr(Stdio::null()).spawn().unwrap();
    for _ in (0..1200).take_while(|_| !exam.path("results/.unfinished").exists()) {
        std::thread::sleep(Duration::from_millis(50));
    }
    grading.kill().and_then(|()| grading.wait()).unwrap();
    std::fs::remove_file(exam.path("gate")).unwrap();
    assert_refuses(&exam, "by-mail`");
    exam.grade("submissions by-mail");
    exam.judge(FINAL_EXPORTS[0]).exits(0);
}

#[test]
fn another_exams_decisions_are_refused_and_a_retitled_copys_are_not() {
    let (exam, other) = (graded(RIGHT), graded(SLIP));
    other.write("judge.toml", format!("title = 'Quiz 2'\n{}", other.read("judge.toml")));
    other.judge("adjust --all --by 5 --reason Curve").exits(0);
    let merge = format!("merge {}", other.path("").display());
    exam.judge(&merge).exits(2).says("another exam's");
    assert!(!exam.path("decisions.toml").exists());

    other.write("submissions/ada/next.sh", RIGHT).grade("");
    other.judge("override ada next 70 --reason Untidy").exits(0);
    exam.judge(&merge).exits(0).says("100  →  75");
    exam.judge("undo").exits(0).says("75  →  105");
    exam.judge("redo").exits(0).says("105  →  75");
    exam.judge("redo").exits(2).says("undone nothing");
}

#[test]
fn only_the_program_that_came_late_pays_for_it() {
    let exam = Exam::next("");
    exam.write(
        "judge.toml",
        exam.read("judge.toml") + "[[problems]]\nid = 'more'\npath = 'problems/next'",
    );
    exam.write("first/ada_1_11_next.sh", RIGHT).write("first/ben_2_12_next.sh", RIGHT);
    exam.write("second/ada_LATE_1_21_more.sh", format!("{RIGHT}#"))
        .write("second/ben_LATE_2_22_next.sh", RIGHT);
    exam.grade("first second");
    exam.judge("adjust --late --by=-10% --reason Late").exits(0);
    exam.judge("export csv").says("1,ada,190,200,true").says("2,ben,100,200,false");
}

#[test]
fn a_score_is_rounded_once() {
    let exam = graded("#!/bin/sh\nread n; echo $((n % 50 + 1))\n");
    exam.write("judge.toml", exam.read("judge.toml") + "points = 1");
    exam.write("problems/next/data/secret/3.in", "2\n")
        .write("problems/next/data/secret/3.ans", "3\n");
    assert_eq!(regraded(&exam), 0.67);
    exam.judge("export gradebook --into book.csv --column Exam").says("ada,66.67");
    exam.write("book.csv", BOOK.replace("Exam", "Lab Final Score"));
    exam.judge("export gradebook --into book.csv --column 'Lab Final Score'")
        .exits(2)
        .says("Canvas ignores");
}
