//! The line of a bug, its one-edit fix, and the edits that test the cases.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Exam, grades, have, result, shipped};

#[track_caller]
fn says(exam: &Exam, name: &str, source: &str, summary: &str) {
    let result = exam.test("next", name, source);
    let diagnosis = &result["diagnosis"];
    assert!(
        diagnosis["summary"].as_str().is_some_and(|own| own.starts_with(summary)),
        "{source}\n{diagnosis}"
    );
    assert_eq!(diagnosis["file"], name);
}

/// A C program that has read `n` by the end of line 2.
fn c(rest: &str) -> String {
    format!("#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n);\n{rest}\n}}\n")
}

fn fix(exam: &Exam, name: &str, source: &str) -> Value {
    exam.write(name, source);
    exam.judge(&format!("test next {name} --fixes --json fix.json")).exits(1);
    let results: Value = serde_json::from_str(&exam.read("fix.json")).unwrap();
    results["students"][0]["problems"][0]["fix"].clone()
}

#[test]
fn a_crash_gets_its_line() {
    let exam = Exam::next("");
    says(&exam, "a.py", "n = int(input())\nprint([0][n])", "line 2 uses an index that is out");
    says(&exam, "a.c", &c("printf(\"%d\", n / (n - 1));"), "line 3 divides by zero");
    let cpp = "#include <stdlib.h>\n#include <string>\nvoid main() {\nstd::string().at(3); }";
    says(&exam, "a.cpp", cpp, "line 4 uses an index that is out");
    if have(&["javac", "php", "node"]) {
        let java = "public class Next { public static void main(String[] a) {\nInteger.parseInt(\"x\"); } }";
        says(&exam, "my-work.java", java, "line 2 takes something for a number");
        says(&exam, "a.php", "<?php\necho intdiv(1, 0);", "line 2 divides by zero");
        says(&exam, "a.js", "let a;\na.b;", "line 2 uses a value that is not there");
    }
}

#[test]
fn a_wrong_answer_in_c_gets_a_line_only_for_a_fault_that_was_seen() {
    let exam = Exam::next("");
    let beyond = c(
        "static int a[1]; a[0] = n;\nfor (int i = 0; i <= (n > 0); i++) n += a[i];\nprintf(\"%d\", -n);",
    );
    says(&exam, "a.c", &beyond, "line 4 reads `a[1]`, but `a` has 1 element");
    let unset = c("int sum;\nfor (int i = 0; i < n; i++) sum += i;\nprintf(\"%d\", sum);");
    says(&exam, "a.c", &unset, "line 4 reads `sum` before it is set");
    // The compiler suspects `m`, which every case sets.
    let set = c("int m;\nfor (int i = 0; i < n; i++) if (getchar()) m = i;\nprintf(\"%d\", m);");
    assert_eq!(exam.test("next", "a.c", set)["diagnosis"], Value::Null);
}

#[test]
fn a_program_that_never_ends_gets_its_loop_and_an_input() {
    let exam = Exam::next("[limits]\ntime = 0.3");
    let nested = c(
        "for (int i = 0; i < 200000; i++) n ^= 2;\nwhile (n)\nfor (int i = 0; i < 3; i++) n |= 1;",
    );
    says(&exam, "a.c", &nested, "line 4 starts the loop");
    let source = "n = int(input())\nwhile n == 99:\n    for i in 1, 2: pass\nprint(n + 1)";
    says(&exam, "a.py", source, "line 2 starts the loop");
    assert_eq!(exam.test("next", "a.py", source)["counterexample"]["input"], "99\n");
}

#[test]
fn an_input_on_which_a_program_never_ends_is_shrunk() {
    let right = shipped("problems/card-flip/submissions/accepted/arrays.c");
    let source = right
        .replace("char flip = flips[i];", "volatile char flip = flips[i];\nwhile (flip == 'B');");
    let result = Exam::of(&["card-flip"], "[limits]\ntime = 0.3").test("card-flip", "a.c", source);
    assert_eq!(result["counterexample"]["about"], "one 2×1 grid, flip B");
    assert_eq!(result["counterexample"]["verdict"], "time-limit");
}

#[test]
fn a_rare_edit_must_mend_more_than_one_case() {
    let exam = Exam::next("");
    let source = "n = int(input())\nprint(n - True if str(n).count('9') else n + True)";
    assert_eq!(fix(&exam, "a.py", source), Value::Null);
    exam.write("problems/next/data/secret/3.in", "9\n");
    exam.write("problems/next/data/secret/3.ans", "10\n");
    assert_eq!(fix(&exam, "a.py", source)["line"], 2);
}

#[test]
fn a_student_sees_the_line_but_no_hidden_value_and_no_fix() {
    let exam = Exam::next("");
    exam.write("problems/next/data/secret/3.in", "8675309\n");
    exam.write("problems/next/data/secret/3.ans", "8675310\n");
    exam.write(
        "submissions/ann/next.py",
        "n = int(input())\nif n < 0 or n > 99: {}[n]\nprint(n + 1)\n",
    );
    let results = exam.grade("--fixes");
    let result = result(&results, "ann", "next");
    assert!(result["diagnosis"]["summary"].as_str().unwrap().contains("8675309"));
    let page = exam.read("results/feedback/ann.html");
    assert!(!page.contains("8675309") && !page.contains(result["fix"]["cause"].as_str().unwrap()));
}

#[test]
fn a_fix_that_quotes_a_hidden_answer_is_kept_from_the_student() {
    let exam = Exam::next("");
    exam.write("problems/next/data/secret/3.in", "0\n");
    exam.write("problems/next/data/secret/3.ans", "zilch\n");
    exam.write("submissions/ann/next.py", "n = int(input())\nprint(n + 1 if n else 'zero')\n");
    let results = exam.grade("--fixes");
    assert!(result(&results, "ann", "next")["fix"]["after"].as_str().unwrap().contains("zilch"));
    for (options, is_shown) in [("", false), ("--reveal-hidden", true)] {
        exam.judge(&format!(
            "export feedback --as-it-stands --reveal-fixes {options} -o pages.zip"
        ))
        .exits(0);
        let mut pages =
            zip::ZipArchive::new(std::fs::File::open(exam.path("pages.zip")).unwrap()).unwrap();
        let page = std::io::read_to_string(pages.by_index(0).unwrap()).unwrap();
        assert_eq!(page.contains("zilch"), is_shown);
    }
}

#[test]
fn one_edit_is_found_in_the_students_own_text() {
    let exam = Exam::next("");
    let short = c("int s = 0;\r\nfor (int i = 0; i < n; i++) s++;\r\nprintf(\"%d\", s);");
    let found = fix(&exam, "a.c", &short);
    assert_eq!((&found["line"], &found["score"]), (&4.into(), &100.0.into()));
    assert_eq!(found["after"], "for (int i = 0; i <= n; i++) s++;");
    assert_eq!(fix(&exam, "a.c", &c("n++\nprintf(\"%d\", n);"))["after"], "n++;");
    assert_eq!(fix(&exam, "a.py", "print(int(input()) - 1)")["cause"], "`-` for `+`");
    assert_eq!(fix(&exam, "a.py", "n = int(input()\nprint(n + 1)")["after"], "n = int(input())");
}

/// `next` with a solver, and a generator whose one large input the exam's seed happens to miss.
fn with_generator() -> Exam {
    let exam = Exam::next("");
    let generator = "import sys\nprint(500 if int(sys.argv[1]) % 16 == 2 else 1)";
    exam.write("problems/next/generator.py", generator);
    exam.write("problems/next/submissions/accepted/a.c", c("printf(\"%d\", n + 1);"));
    exam
}

#[test]
fn an_edit_that_passes_the_cases_but_not_fresh_inputs_is_no_fix() {
    let source = c("printf(\"%d\", n < 99 ? n + 1 : 0);");
    assert!(fix(&Exam::next(""), "a.c", &source).is_object());
    assert_eq!(fix(&with_generator(), "a.c", &source), Value::Null);
}

#[test]
fn an_edit_that_no_case_catches_gets_a_fixture() {
    let exam = with_generator();
    let solution = c("printf(\"%d\", n > 99 ? 1 + n : ++n);");
    exam.write("problems/next/submissions/accepted/a.c", solution);
    exam.judge("check next --mutants --keep").exits(1).says("n > 99 ? 1 - n").says("Kept as");
    exam.judge("check next --mutants").exits(0).says("n >= 99");
}

#[test]
fn a_class_is_grouped_by_behaviour_and_keeps_its_scores() {
    let exam = Exam::next("");
    exam.write("submissions/ann/next.py", "print(int(input()) - 1)");
    exam.write("submissions/bob/next.py", "n = int(input())\nprint(n - 1)");
    exam.write("submissions/cy/next.py", "print([][0])");
    exam.write("submissions/ed/next.py", "n = int(input())\nprint(1 - n)");
    exam.write("submissions/flo/next.py", "print([1][int(input())])");
    exam.write("submissions/di/next.c", c("int a[2] = {0};\nprintf(\"%d\", a[n + 999999]);"));
    let (plain, fixed) = (exam.grade(""), exam.grade("--fixes"));
    assert_eq!(grades(&plain), grades(&fixed));
    let mistakes = fixed["insights"]["mistakes"].as_array().unwrap().iter();
    let mistakes: Vec<_> =
        mistakes.map(|own| format!("{} {}", own["summary"], own["students"])).collect();
    assert_eq!(
        mistakes,
        [
            r#""`-` for `+`" ["ann","bob"]"#,
            r#""a line that uses an index that is out of range" ["cy","flo"]"#,
        ]
    );
}

#[test]
fn three_bugs_that_all_give_wrong_cards_get_an_input_each() {
    let right = shipped("problems/card-flip/submissions/accepted/arrays.c");
    let abouts = |bugs: &[(&str, &str)]| {
        let source = bugs.iter().fold(right.clone(), |source, (old, new)| source.replace(old, new));
        let result = Exam::of(&["card-flip"], "").test("card-flip", "a.c", source);
        let others = result["other_counterexamples"].as_array().into_iter().flatten();
        let about = |example: &Value| example["about"].as_str().unwrap().to_owned();
        BTreeSet::from_iter(others.chain([&result["counterexample"]]).map(about))
    };
    let three = [
        ("turn(&grid[r][right], &grid[r][right - 1])", "grid[r][right].size = 0"),
        ("turn(&grid[top][c], &grid[top + 1][c])", "grid[top][c].size = 0"),
        ("toupper(word[i])", "word[i]"),
    ];
    let expected = ["one 1×1 grid, lower case", "one 1×2 grid, flip R", "one 2×1 grid, flip T"];
    assert_eq!(abouts(&three), expected.map(String::from).into());
    // One bug that spoils every kind of flip is not four.
    assert_eq!(abouts(&[("card.down = !card.down;", "")]).len(), 1);
}

#[test]
fn each_bug_gets_one_input_and_the_dearest_comes_first() {
    let exam = Exam::of(&["card-flip"], "");
    let one = shipped("problems/card-flip/submissions/wrong_answer/top-down.c");
    assert_eq!(exam.test("card-flip", "a.c", &one)["other_counterexamples"], Value::Null);
    let two = one.replace("cards)) return 0;", "cards)) __builtin_trap();");
    let result = exam.test("card-flip", "a.c", &two);
    let input = |example: &Value| example["input"].as_str().unwrap().to_owned();
    let others = result["other_counterexamples"].as_array().unwrap();
    let mut all: Vec<_> = others.iter().chain([&result["counterexample"]]).map(input).collect();
    all.dedup();
    assert_eq!(all.len(), 2, "{all:?}");
    assert_eq!(result["counterexample"]["verdict"], "wrong-answer");
    assert!(others.iter().any(|example| example["verdict"] == "runtime-error"));
}
