use anstream::adapter::strip_str;

use super::*;
use crate::model::{Grades, Results, Student};
use crate::report::fixture;

#[track_caller]
fn assert_shows(report: &str, parts: &[&str]) {
    let report = strip_str(report).to_string();
    for part in parts {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

fn only(results: &Results, index: usize) -> Results {
    Results { students: vec![results.students[index].clone()], ..results.clone() }
}

#[test]
fn a_small_class_shows_every_case_and_finding() {
    assert_shows(
        &class(&fixture::class(), false),
        &[
            "W fail: wrong-answer",
            "sample W  small ✓W",
            "First failure, sample/01",
            "│ UC2 UC3",
            "card-flip, 2 students: wrong on a 1×2 grid",
            "Identical hand-ins",
            "stray.c: names no student",
            "card-flip, 1 student: judge-fault",
        ],
    );
}

#[test]
fn a_large_class_is_a_line_a_student_unless_verbose() {
    let mut results = fixture::class();
    let student = |n| Student { id: format!("s{n}"), ..results.students[1].clone() };
    results.students = (0..500).map(student).collect();
    let terse = class(&results, false);
    assert_shows(&terse, &["(s0)", "(s499)", "1/3 ✗"]);
    assert!(terse.lines().count() < 550);
    assert_eq!(class(&results, true).matches("First failure").count(), 500);
}

#[test]
fn a_program_has_a_line_for_every_case() {
    let results = fixture::class();
    assert_shows(
        &program(&only(&results, 1)),
        &[
            "pass  small/01   accepted      3 ms",
            "FAIL  small/02   wrong-answer  3 ms",
            "│ - Test 1: C2",
            "The input was put in a file.",
            "card-flip  failed  50 / 100",
        ],
    );
    assert_shows(&program(&only(&results, 2)), &["did not compile", "expected `;`"]);
    assert_shows(&program(&only(&results, 5)), &["no grade", "no javac"]);
}

#[test]
fn an_explanation_ends_in_a_replay() {
    let results = fixture::class();
    let replay =
        "judge test card-flip 'classified hand-ins' --student bo --seed 987654321 --case sample/01";
    let text = explain(&results, &results.students[1], None);
    assert_shows(&text, &["flip.c", "its name", "1/2 passed", "notes.txt", replay]);
    assert_shows(&text, &["Late: -5.", "A clear name", "second bug", "line 1 reads", "mended();"]);
    assert!(!explain(&results, &results.students[1], Some("other")).contains("card-flip"));
}

#[test]
fn an_output_that_is_cut_still_shows_where_it_differs() {
    let mut example = fixture::class().insights.mistakes.remove(0).counterexample.unwrap();
    assert!(!counterexample(&example).contains("+ Test 1:"));
    example.actual = "Test 1: C2\n…".into();
    assert_shows(&counterexample(&example), &["│ + Test 1:"]);
}

#[test]
fn changes_name_only_who_changed() {
    let before = Grades::of(&fixture::class());
    assert_eq!(changes(&before, &before), "No grade changed.\n");
    let mut after = Grades::of(&fixture::class());
    after.students[4].score = Some(0.0);
    after.students[4].problems[0].score = Some(0.0);
    after.students.remove(0);
    assert_shows(&changes(&before, &after), &["2 students", "absent", "card-flip no grade → 0"]);
}

#[test]
fn hostile_text_cannot_drive_the_terminal() {
    let results = fixture::hostile_class();
    let mut reports = vec![
        class(&results, true),
        program(&results),
        changes(&Grades::of(&fixture::class()), &Grades::of(&results)),
    ];
    reports.extend(results.students.iter().map(|student| explain(&results, student, None)));
    let own_styles = regex::Regex::new("\u{1b}\\[[0-9]+m").unwrap();
    for report in reports {
        assert!(report.contains(r"\0\u{1b}[2J"));
        fixture::assert_visible(&own_styles.replace_all(&report, ""));
    }
}
