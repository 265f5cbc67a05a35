//! What a package may hold, and what is refused.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{MODERN, NEXT, package, package_with_cases, sh, submit};
use crate::support::{Exam, have, verdicts};

#[test]
fn answers_come_from_files_or_from_a_solution() {
    for answer in [("data/secret/1.ans", "2\n"), ("submissions/accepted/next.sh", &sh(NEXT))] {
        let exam = package(&[("data/secret/1.in", "1\n"), answer]);
        assert_eq!(submit(&exam, NEXT)["score"], 100.0);
        assert_eq!(verdicts(&submit(&exam, "echo 3")), ["wrong-answer"]);
    }
    package(&[("data/secret/1.in", "1\n")]).judge("check p").exits(1).says("state its answer");
}

#[test]
fn a_zip_holds_the_package_or_its_folder() {
    for root in ["", "next/"] {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let files =
            [("problem.yaml", "name: Next"), ("data/secret/1.in", "1"), ("data/secret/1.ans", "2")];
        for (path, text) in files {
            zip.start_file(format!("{root}{path}"), SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        let exam = Exam::empty();
        exam.write("next.zip", zip.finish().unwrap().into_inner());
        assert_eq!(exam.test("next.zip", "next.sh", sh(NEXT))["score"], 100.0);
    }
}

#[test]
fn a_zip_may_link_to_its_own_files_and_folders() {
    let zip_with = |links: &[(&str, &str)]| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, target) in links {
            zip.add_symlink(format!("p/data/{path}"), target, SimpleFileOptions::default())
                .unwrap();
        }
        for (path, text) in [("p/data/sample/1.in", "1"), ("p/data/sample/1.ans", "2")] {
            zip.start_file(path, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        let exam = Exam::empty();
        exam.write("p.zip", zip.finish().unwrap().into_inner());
        exam
    };
    let exam = zip_with(&[
        ("secret/a", "b"),
        ("secret/b/1.in", "../../sample/1.in"),
        ("secret/b/1.ans", "../../sample/1.ans"),
    ]);
    assert_eq!(verdicts(&exam.test("p.zip", "next.sh", sh(NEXT))), ["accepted"; 3]);
    for (target, complaint) in
        [("..", "loops"), ("absent", "leads nowhere"), ("../../../../x", "link")]
    {
        zip_with(&[("secret/a", target)]).judge("check p.zip").exits(2).says(complaint);
    }
}

#[test]
fn cases_may_be_named_as_other_graders_name_them() {
    let exam = package(&[
        ("data/secret/a.in", "1"),
        ("data/secret/a.out", "2"),
        ("data/secret/input2.txt", "2"),
        ("data/secret/output2.txt", "3"),
    ]);
    assert_eq!(submit(&exam, NEXT)["score"], 100.0);
    assert_eq!(verdicts(&submit(&exam, "echo 2")), ["wrong-answer", "accepted"]);
}

#[test]
fn the_default_validator_obeys_its_flags_in_both_versions() {
    let rows = [
        ("", "yes   1.0", "accepted"),
        ("", "Yes 1", "wrong-answer"),
        ("case_sensitive", "yes 1.0", "wrong-answer"),
        ("space_change_sensitive", "Yes  1.0", "wrong-answer"),
        ("float_tolerance 1e-3", "Yes 1.0005", "accepted"),
        ("float_absolute_tolerance 1e-6", "Yes 1.0005", "wrong-answer"),
        ("float_relative_tolerance 0.5", "Yes nan", "wrong-answer"),
    ];
    for (flags, output, verdict) in rows {
        let legacy = format!("license: cc0\nvalidator_flags: {flags}");
        let modern = format!("output_validator_args: [{}]", flags.replace(' ', ", "));
        for (manifest, group) in [(&*legacy, ""), (&*format!("{MODERN}license: cc0"), &*modern)] {
            let exam = package(&[
                ("problem.yaml", manifest),
                ("data/secret/test_group.yaml", group),
                ("data/secret/1.in", ""),
                ("data/secret/1.ans", "Yes 1.0\n"),
            ]);
            let result = submit(&exam, &format!("echo '{output}'"));
            assert_eq!(verdicts(&result), [verdict], "{manifest} {group}: {output}");
        }
    }
}

#[test]
fn a_case_brings_its_files_and_arguments() {
    let exam = package(&[
        ("problem.yaml", MODERN),
        ("data/secret/1.in", ""),
        ("data/secret/1.yaml", "args: [n, off]"),
        ("data/secret/1.files/word.in", "hello"),
        ("data/secret/1.ans", "n off hello"),
    ]);
    assert_eq!(verdicts(&submit(&exam, "echo $1 $2 $(cat word.in)")), ["accepted"]);
}

#[test]
fn included_files_and_constants_reach_a_program() {
    let exam = package_with_cases(&[
        ("problem.yaml", &format!("{MODERN}constants: {{step: 1}}")),
        ("include/default/step.txt", "{{step}}"),
        ("include/python3/main.py", "import answer\nprint(answer.after(int(input())))"),
    ]);
    assert_eq!(submit(&exam, "read n; echo $((n + $(cat step.txt)))")["score"], 100.0);
    if have(&["python3"]) {
        assert_eq!(exam.test("p", "answer.py", "def after(n): return n + 1")["score"], 100.0);
    }
}

#[test]
fn a_constant_has_variants_and_a_language_two_names() {
    if !have(&["python3"]) {
        return;
    }
    let exam = package_with_cases(&[
        ("problem.yaml", &format!("{MODERN}constants: {{step: {{value: 5, small: 1}}}}")),
        ("include/python/step.py", "STEP = {{step.small}} + {{step}} - {{step.value}}"),
    ]);
    let source = "from step import STEP\nprint(int(input()) + STEP)";
    assert_eq!(exam.test("p", "answer.py", source)["score"], 100.0);
}

#[test]
fn a_time_limit_is_stated_or_derived() {
    let rows = [
        (
            "problem.yaml",
            &*format!("{MODERN}limits: {{time_limit: 2.5, memory: 64}}"),
            "2.5 s, 64 MiB",
        ),
        ("problem.yaml", &*format!("{MODERN}limits: {{time_resolution: 7}}"), "7 s, 256 MiB"),
        ("problem.yaml", "license: cc0", "1 s, 2048 MiB"),
        ("problem.yaml", "name: Mine", "3 s, 256 MiB"),
        ("domjudge-problem.ini", "timelimit='4'", "4 s, 256 MiB"),
        ("README.md", "", "3 s, 256 MiB"),
    ];
    for (path, text, limits) in rows {
        let exam = package_with_cases(&[(path, text), ("submissions/accepted/next.sh", &sh(NEXT))]);
        exam.judge("check p").exits(0).says(limits);
    }
}

#[test]
fn each_input_validator_gets_its_own_arguments() {
    let exam = package_with_cases(&[
        ("data/secret/test_group.yaml", "input_validator_args: {most: [2], plain.sh: []}"),
        ("input_validators/most.sh", &sh("read n && [ $n -le $1 ] && exit 42")),
        ("input_validators/plain.sh", &sh("[ $# = 0 ] && exit 42")),
        ("data/invalid_input/large.in", "3\n"),
        ("data/invalid_input/no-final-newline.in", "1"),
    ]);
    exam.judge("check p").exits(0).says("all valid");
    exam.write("problems/p/data/invalid_input/fine.in", "1\n");
    exam.judge("check p").exits(1).says("the validators accept it");
}

#[test]
fn check_fails_an_example_that_breaks_its_promise() {
    let exam = package_with_cases(&[("submissions/wrong_answer/right.sh", &sh(NEXT))]);
    exam.judge("check p").exits(1).says("FAIL  wrong_answer/right.sh");
    exam.write("problems/p/submissions/submissions.yaml", "wrong_answer/r*: {required: [AC]}");
    exam.judge("check p").exits(0);
}

#[test]
fn what_cannot_be_judged_is_refused_by_name() {
    let scoring = format!("{MODERN}type: scoring");
    let group = "data/secret/test_group.yaml";
    let rows = [
        ("type: multi-pass", ("README", ""), "multi-pass"),
        ("type: [submit-answer]", ("README", ""), "submit-answer"),
        ("validation: {multipass: true}", ("README", ""), "multipass"),
        ("problem_format_version: 2099-01", ("README", ""), "2099-01"),
        ("limits: {time: 1}", ("README", ""), "unknown key `time`"),
        ("validation: custom", ("README", ""), "calls for an output validator"),
        ("validator_flags: sorted", ("README", ""), "no flag `sorted`"),
        ("grading: {objective: min}", ("README", ""), "objective: min"),
        (MODERN, ("static_validator/check.py", ""), "static validator"),
        ("type: scoring", (group, "grading: custom"), "custom grader"),
        (&scoring, (group, "max_score: unbounded"), "unbounded score"),
        (&scoring, (group, "require_pass: secret/easy"), "no group `easy`"),
    ];
    for (manifest, file, name) in rows {
        package_with_cases(&[("problem.yaml", manifest), file])
            .judge("check p")
            .exits(2)
            .says(name);
    }
    let exam = package_with_cases(&[]);
    exam.write("problems/p/data/secret/1.in", b"caf\xe9\n");
    exam.judge("check p").exits(2).says("data/secret/1.in: this text is not UTF-8");
}
