//! How a package shares out its points.

use super::{MODERN, NEXT, add_cases, package, package_with_cases, sh, submit};
use crate::support::Exam;

/// Three groups of two cases, numbered 1 to 6.
fn grouped(manifest: &str, settings: [&str; 3]) -> Exam {
    let exam = package(&[("problem.yaml", &format!("{manifest}type: scoring"))]);
    for ((group, settings), first) in ["a", "b", "c"].iter().zip(settings).zip([1, 3, 5]) {
        let folder = format!("secret/{group}");
        add_cases(&exam, &[(&format!("{folder}/1"), first), (&format!("{folder}/2"), first + 1)]);
        if !settings.is_empty() {
            let name = if manifest == MODERN { "test_group" } else { "testdata" };
            exam.write(&format!("problems/p/data/{folder}/{name}.yaml"), settings);
        }
    }
    exam
}

fn score_when_failing(exam: &Exam, case: u32) -> f64 {
    submit(exam, &format!("read n; [ $n = {case} ] || echo $((n + 1))"))["score"].as_f64().unwrap()
}

#[test]
fn groups_are_all_or_nothing_unless_they_sum() {
    let exam = grouped(
        MODERN,
        ["max_score: 20", "{max_score: 30, score_aggregation: sum}", "max_score: 50"],
    );
    assert_eq!([0, 1, 3].map(|case| score_when_failing(&exam, case)), [100.0, 80.0, 85.0]);
}

#[test]
fn a_group_earns_nothing_without_those_that_it_requires() {
    let requiring = |group| format!("{{max_score: 40, require_pass: secret/{group}}}");
    let exam = grouped(MODERN, ["max_score: 20", &requiring("a"), &requiring("b")]);
    assert_eq!([1, 3, 5].map(|case| score_when_failing(&exam, case)), [0.0, 20.0, 60.0]);
}

#[test]
fn a_folder_without_settings_is_no_group() {
    assert_eq!(score_when_failing(&grouped(MODERN, [""; 3]), 1), 83.33);
}

#[test]
fn legacy_groups_follow_their_grader_flags() {
    let settings = [
        "{accept_score: 20, grader_flags: min}",
        "{accept_score: 15, on_reject: continue}",
        "accept_score: 25",
    ];
    let exam = grouped("", settings);
    exam.write("problems/p/data/testdata.yaml", "grader_flags: always_accept");
    exam.write("problems/p/data/secret/testdata.yaml", "on_reject: continue");
    exam.write("problems/p/data/secret/c/testdata.yaml", "{accept_score: 25, on_reject: break}");
    assert_eq!([1, 3, 5, 6].map(|case| score_when_failing(&exam, case)), [80.0, 85.0, 50.0, 75.0]);
}

/// Three all-or-nothing groups worth 20, 30 and 50, and the sample 9.
fn subtasks(root: &str, secret: &str) -> Exam {
    let group = |points| format!("{{accept_score: {points}, grader_flags: min}}");
    let exam = grouped("", [&group(20), &group(30), &group(50)]);
    add_cases(&exam, &[("sample/1", 9)]);
    exam.write("problems/p/data/testdata.yaml", root);
    exam.write("problems/p/data/secret/testdata.yaml", secret);
    exam.write("problems/p/data/sample/testdata.yaml", "{accept_score: 0, grader_flags: sum}");
    exam
}

#[test]
fn a_legacy_package_stops_and_rejects_as_its_default_grader_does() {
    let lenient = "{on_reject: continue, grader_flags: ignore_sample}";
    // The scores for failing nothing, the sample, the first group and the second.
    let rows = [
        ("", "", [100.0, 0.0, 0.0, 0.0]),
        ("on_reject: continue", "", [100.0, 0.0, 0.0, 0.0]),
        ("grader_flags: always_accept", "", [100.0, 0.0, 0.0, 20.0]),
        (lenient, "grader_flags: accept_if_any_accepted", [100.0, 100.0, 80.0, 70.0]),
        (lenient, "grader_flags: always_accept first_error", [100.0, 100.0, 0.0, 0.0]),
        (lenient, "{on_reject: break, grader_flags: always_accept}", [100.0, 100.0, 0.0, 20.0]),
        ("on_reject: continue", "grader_flags: always_accept", [100.0, 0.0, 80.0, 70.0]),
    ];
    for (root, secret, scores) in rows {
        let exam = subtasks(root, secret);
        assert_eq!(
            [0, 9, 1, 3].map(|case| score_when_failing(&exam, case)),
            scores,
            "{root} {secret}"
        );
    }
}

#[test]
fn a_legacy_average_is_over_the_cases_that_were_reached() {
    let exam = package_with_cases(&[
        ("problem.yaml", "type: scoring"),
        ("data/testdata.yaml", "grader_flags: avg always_accept"),
    ]);
    add_cases(&exam, &[("secret/3", 3), ("secret/4", 4)]);
    assert_eq!([1, 2, 4].map(|case| score_when_failing(&exam, case)), [0.0, 50.0, 75.0]);
}

#[test]
fn a_checker_may_award_part_of_a_case() {
    for (award, score) in
        [("echo 10 > $3score.txt", 20.0), ("echo 0.5 > $3score_multiplier.txt", 50.0)]
    {
        let exam = package_with_cases(&[
            ("problem.yaml", &format!("{MODERN}type: scoring")),
            ("output_validator/check.sh", &sh(&format!("read given || exit 43; {award}; exit 42"))),
        ]);
        assert_eq!(submit(&exam, NEXT)["score"], score);
    }
}
