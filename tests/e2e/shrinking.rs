use crate::support::{Exam, shipped};

/// The counterexample's input, once it is known to be valid and to fail again as a fixture.
fn smallest(problem: &str, name: &str, source: &str) -> String {
    let exam = Exam::of(&[problem], "");
    let example = exam.test(problem, name, source)["counterexample"].clone();
    let input = example["input"].as_str().unwrap();
    exam.write(&format!("problems/{problem}/data/secret/replay.in"), input);
    exam.judge(&format!("validate {problem} problems/{problem}/data/secret/replay.in")).exits(0);
    let replayed = exam.test(problem, name, source);
    assert_eq!(
        replayed["cases"].as_array().unwrap().last().unwrap()["verdict"],
        example["verdict"]
    );
    input.to_owned()
}

fn known(problem: &str, path: &str) -> String {
    let source = shipped(&format!("problems/{problem}/submissions/{path}"));
    smallest(problem, path.rsplit('/').next().unwrap(), &source)
}

#[test]
fn a_small_bug_shrinks_to_a_small_input() {
    assert_eq!(
        known("card-flip", "wrong_answer/top-card-only.c")
            .split_whitespace()
            .filter(|word| word.len() == 3)
            .count(),
        3
    );
    assert!(known("card-flip", "run_time_error/raises-on-invalid.py").starts_with("1 1\n"));
    let source = shipped("submissions/ben-example/card-combinations.c");
    assert_eq!(smallest("card-combinations", "a.c", &source), "10\n2\n-1\n-1\n");
}

#[test]
fn a_bug_that_needs_size_keeps_just_that() {
    assert!(known("card-flip", "wrong_answer/twentieth-column.c").starts_with("2 20\n"));
    assert_eq!(known("card-combinations", "wrong_answer/moves-in-a-byte.c"), "10\n256\n-1\n-1\n");
    let right = shipped("submissions/ben-example/magic-cards.c");
    let source = format!(
        "#include <stdio.h>\n#define printf(f, t, ...) printf(f, (t) % 100, ##__VA_ARGS__)\n{right}"
    );
    let input = smallest("magic-cards", "a.c", &source);
    let lines: Vec<_> = input.lines().collect();
    assert_eq!(lines[0], "100");
    assert!(lines[1..].chunks(10).all(|trick| trick == &lines[1..11]));
}

#[test]
fn shrinking_changes_no_score() {
    let source = shipped("submissions/fay-example/card-flip.c");
    let [with, without] = ["", "[judging]\ncounterexamples = false"]
        .map(|settings| Exam::of(&["card-flip"], settings).test("card-flip", "a.c", &source));
    assert_eq!(with["score"], without["score"]);
    assert!(with["counterexample"].is_object() && without["counterexample"].is_null());
}

#[test]
fn stress_finds_replays_and_keeps_a_failure() {
    let exam = Exam::empty();
    exam.judge("init .").exits(0);
    exam.judge("stress card-flip problems/card-flip/submissions/accepted/arrays.c --runs 40")
        .exits(0)
        .says("40 inputs");
    let found = exam
        .judge("stress card-flip problems/card-flip/submissions/wrong_answer/top-down.c --seed 1")
        .exits(1);
    let replay = found.stdout.lines().find_map(|line| line.strip_prefix("Replay: judge ")).unwrap();
    let kept = exam.judge(&format!("{replay} --keep")).exits(1);
    assert_eq!(kept.stdout.split("Replay").next(), found.stdout.split("Replay").next());
    let fixture = kept.stdout.lines().find_map(|line| line.strip_prefix("Kept as ")).unwrap();
    exam.judge(&format!("validate card-flip {fixture}")).exits(0);
}
