//! `adjust`, the rubric, and several markers: what people add to the tests' scores.

use serde_json::Value;

use crate::support::{Exam, result};

const RIGHT: &str = "#!/bin/sh\nread n; echo $((n + 1))\n";
const HALF_RIGHT: &str = "#!/bin/sh\nread n; echo $((n % 50 + 1))\n";

/// `ada` has 50 points and `ben` has 100.
fn graded() -> Exam {
    let exam = Exam::next("");
    exam.write("submissions/ada/next.sh", HALF_RIGHT).write("submissions/ben/next.sh", RIGHT);
    exam.grade("");
    exam
}

fn totals(exam: &Exam) -> Value {
    exam.results()["students"].as_array().unwrap().iter().map(|own| own["score"].as_f64()).collect()
}

#[test]
fn adjustments_apply_in_order_on_top_of_a_regrade() {
    let exam = graded();
    exam.judge("adjust ada --by=-10% --reason Late").exits(0).says("50  →  45");
    exam.judge("adjust --all --by 4 --problem next --reason 'A typo of ours'").exits(0);
    assert_eq!(totals(&exam), Value::from([49.0, 104.0]));
    exam.judge("export csv").exits(0).says("104");
    exam.judge("explain ben").exits(0).says("A typo of ours: +4.").says("100 + 4 = 104");

    exam.write("submissions/ada/next.sh", RIGHT).write("submissions/cleo/next.sh", HALF_RIGHT);
    exam.grade("");
    assert_eq!(totals(&exam), Value::from([94.0, 104.0, 54.0]));
    exam.judge("explain ada").says("Late: -10 (-10% of 100).").says("In all: 104 - 10 = 94.");

    exam.judge("adjust cleo --by -70 --reason Copied").exits(0).says("54  →  0");
    exam.judge("undo").exits(0).says("Copied").says("0  →  54");
}

#[test]
fn only_those_marked_late_lose_points_for_it() {
    let exam = Exam::next("");
    exam.write("class/ada_LATE_1_11_next.sh", RIGHT).write("class/ben_2_12_next.sh", RIGHT);
    exam.grade("class");
    exam.judge("adjust --late --by=-10% --reason Late").exits(0);
    assert_eq!(totals(&exam), Value::from([90.0, 100.0]));
    exam.judge("adjust --late --by=-10% --reason Late").exits(0).says("made before");
}

#[test]
fn a_mistaken_adjustment_changes_nothing() {
    let exam = graded();
    for (arguments, complaint) in [
        ("ada zed --by=1 --reason x", "no student"),
        ("ada --by=lots --reason x", "such as 5"),
        ("ada --by=1 --reason ' '", "reason"),
        ("ada --by=1 --problem last --reason x", "not one of the problems"),
        ("ada --all --by=1 --reason x", "cannot be used with"),
        ("--by=1 --reason x", "required"),
    ] {
        exam.judge(&format!("adjust {arguments}")).exits(2).says(complaint);
    }
    exam.judge("undo").exits(2).says("no decision to undo");
    assert!(!exam.path("decisions.toml").exists());
}

#[test]
fn points_by_hand_wait_for_a_reader_and_the_rubric_takes_from_them() {
    let exam = graded();
    let ada = "student = 'ada'\nproblem = 'next'";
    exam.write(
        "decisions.toml",
        format!(
            "[[by_hand]]\nproblem = 'next'\npoints = 20\n[[done]]\n{ada}\n\
             [[item]]\nproblem = 'next'\nid = 'names'\ntext = 'Unclear names'\npoints = -5\n\
             [[mark]]\n{ada}\nitem = 'names'\n"
        ),
    );
    let results = exam.grade("");
    assert_eq!(result(&results, "ada", "next")["score"], 55.0);
    assert_eq!(result(&results, "ben", "next")["score"], Value::Null);
    assert!(exam.read("results/feedback/ada.html").contains("40 + 20 - 5 = 55"));
    exam.judge("review").exits(0).says("unread, 1 program");
}

#[test]
fn an_assistants_other_score_comes_up_for_review() {
    let (exam, copy) = (graded(), graded());
    exam.judge("override ada next 70 --reason Close --marker Instructor").exits(0);
    copy.judge("override ada next 60 --reason Far --marker Assistant").exits(0);
    copy.judge("adjust ben --by=-1 --reason Late --marker Assistant").exits(0);
    let merge = format!("merge {}", copy.path("").display());
    exam.judge(&merge).exits(0).says("2 new decisions").says("Markers disagree");
    exam.judge(&merge).exits(0).says("0 new decisions");
    assert_eq!(totals(&exam), Value::from([60.0, 99.0]));
    exam.judge("review").exits(0).says("70: Close (Instructor, 20").says("60: Far (Assistant");
    exam.judge("export csv").exits(0).says("Markers disagree");

    let listed = exam.judge("undo --list").exits(0).stdout;
    let action = listed.lines().find(|line| line.contains("Far")).unwrap().split(' ').next();
    exam.judge(&format!("undo {}", action.unwrap())).exits(0).says("60  →  70");
    exam.judge("review").exits(0).says("Nothing needs a person");
}
