mod calibration;
pub mod cases;
mod doubts;

use std::collections::BTreeSet;

use crate::support::{Exam, REPOSITORY, grades, result, shipped, verdicts};

const CARDS: &[&str] = &["magic-cards", "card-flip", "card-combinations"];

#[test]
fn the_sample_class_gets_the_same_grades_at_any_number_of_jobs() {
    let exam = Exam::of(CARDS, "[limits]\ntime = 1\nmemory = 64");
    let alone = exam.grade(&format!("{REPOSITORY}/submissions --jobs 1 --no-cache"));
    let crowded = exam.grade(&format!("{REPOSITORY}/submissions --jobs 8 --no-cache"));
    assert_eq!(grades(&alone), grades(&crowded));

    let students = alone["students"].as_array().unwrap();
    let results = || students.iter().flat_map(|student| student["problems"].as_array().unwrap());
    let statuses: BTreeSet<_> =
        results().map(|result| result["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["accepted", "compile-error", "failed", "missing"].into());
    assert_eq!(results().flat_map(verdicts).collect::<BTreeSet<_>>().len(), 6);
    assert_eq!((&students[0]["score"], &students[0]["max_score"]), (&300.0.into(), &300.0.into()));
    assert_eq!(alone["insights"]["mistakes"][0]["summary"], "wrong when N = 10, C = 2");
}

#[test]
fn credit_is_partial_and_samples_earn_nothing() {
    let exam = Exam::next("");
    assert_eq!(exam.test("next", "a.py", "print(42)")["score"], 0.0);
    assert_eq!(exam.test("next", "a.py", "print(2)")["score"], 50.0);
}

#[test]
fn a_failure_shows_its_diff_signal_error_or_compiler_output() {
    let exam = Exam::next("");
    for (name, source, shows) in [
        ("a.py", "print(43)", "expected `42`, got `43`"),
        ("a.py", "print('4\\u200b2')", "4\\u{200b}2"),
        ("a.py", "raise KeyError('lost')", "KeyError: 'lost'"),
        ("a.py", "print(int(input()) + 1)\nraise KeyError", "runtime-error"),
        ("a.c", "int main() { __builtin_abort(); }", "SIGABRT"),
        ("a.c", "int main() { return 3; }", "exited with status 3"),
        ("a.c", "this is no C", "a.c:1:1: error"),
    ] {
        exam.write(name, source).judge(&format!("test next {name}")).exits(1).says(shows);
    }
}

#[test]
fn spacing_counts_only_when_the_exam_demands_it() {
    let source = shipped("problems/card-flip/submissions/accepted/arrays.c")
        .replace("\"Test %d:", "\"\\r\\n Test  %d:");
    for (settings, verdict) in
        [("", "accepted"), ("[judging]\nexact_output = true", "wrong-format")]
    {
        let result = Exam::of(&["card-flip"], settings).test("card-flip", "a.c", &source);
        assert!(verdicts(&result).iter().all(|&own| own == verdict), "{settings}");
    }
}

#[test]
fn an_invalid_card_may_end_a_program_with_any_status_but_no_message() {
    let right = shipped("problems/card-flip/submissions/accepted/arrays.c")
        .replace("int main(", "int solve(");
    let exam = Exam::of(&["card-flip"], "strict = true\n[judging]\ncounterexamples = false");
    for (on_invalid, verdict) in [
        ("return 9;", "accepted"),
        ("perror(\"bad\");", "wrong-answer"),
        ("puts(\"Invalid\");", "wrong-answer"),
    ] {
        // Only a program that stopped early leaves something unread.
        let source = format!(
            "{right}\nint main() {{ char c; solve(); if (scanf(\" %c\", &c) == 1) {{ {on_invalid} }} }}"
        );
        let result = exam.test("card-flip", "a.c", source);
        for case in result["cases"].as_array().unwrap() {
            let name = case["name"].as_str().unwrap();
            let stops = case["group"] == "invalid-card" || name.starts_with("secret/card-too-");
            assert_eq!(case["verdict"], if stops { verdict } else { "accepted" }, "{case}");
        }
    }
}

#[test]
fn copies_sample_only_programs_and_a_suspect_case_are_flagged_without_deduction() {
    let exam = Exam::next("");
    exam.write("problems/next/data/secret/typo.in", "5\n")
        .write("problems/next/data/secret/typo.ans", "7\n");
    let long = "the_number_that_was_read = int(input())\nprint(the_number_that_was_read + 1)\n";
    exam.write("submissions/a/a.py", long)
        .write("submissions/b/b.py", format!("# Mine.\n{}", long.replace(" + ", "+")));
    exam.write("submissions/c/c.py", "print(1 + int(input()))")
        .write("submissions/d/d.py", "print(42)");
    exam.write("submissions/e/e.py", "import no_such\nprint(no_such.next(input()))");
    let results = exam.grade("");
    let flags = results["insights"]["flags"].as_array().unwrap().iter();
    let flags: Vec<_> = flags
        .map(|flag| format!("{} {}", flag["kind"], flag["students"]).replace('"', ""))
        .collect();
    assert_eq!(
        flags,
        ["samples-only [d]", "identical [a,b]", "suspect-case [a,b,c]", "missing-library [e]"]
    );
    assert_eq!(result(&results, "a", "next")["score"], result(&results, "c", "next")["score"]);
}
