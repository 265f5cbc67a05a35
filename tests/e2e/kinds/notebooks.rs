use serde_json::json;

use super::{example, marks};
use crate::support::{Exam, have, result, verdicts};

/// Its stored outputs claim the right answer, and make it larger than any small file.
fn notebook(cells: &[&str]) -> String {
    let output = json!({"output_type": "stream", "text": "42\n".repeat(30_000)});
    let cell =
        |source: &&str| json!({"cell_type": "code", "source": [source], "outputs": [output]});
    let mut all = vec![json!({"cell_type": "markdown", "source": "print(42)"})];
    all.extend(cells.iter().map(cell));
    json!({"cells": all, "nbformat": 4}).to_string()
}

#[test]
fn a_function_is_found_among_the_cells_under_any_name() {
    if !have(&["python3"]) {
        return;
    }
    let exam = example("notebook");
    let right = "def spread(numbers):\n    return max(numbers) - min(numbers)";
    let cells = [
        "%matplotlib inline\n!pip install x",
        "def spread(n): pass",
        right,
        "display(spread([1]))",
    ];
    exam.write("submissions/right/Untitled.ipynb", notebook(&cells));
    exam.write("submissions/renamed/p.py", notebook(&cells));
    exam.write(
        "submissions/crash/p.ipynb",
        notebook(&["x = 1", "def spread(n):\n    return n[9]"]),
    );
    let results = exam.grade("");
    let marks = ["right", "renamed", "crash"].map(|student| marks(&results, student));
    assert_eq!(marks, ["aaaa", "aaaa", "rrrr"]);
    let summary = result(&results, "crash", "p")["diagnosis"]["summary"].as_str().unwrap();
    assert!(summary.starts_with("cell 3, line 2 "), "{summary}");
}

#[test]
fn a_program_is_run_and_its_stored_output_is_not_read() {
    if have(&["python3"]) {
        let exam = Exam::next("");
        let test = |cells| exam.test("next", "next.ipynb", notebook(cells));
        assert_eq!(test(&["n = int(input())", "%time print(n + 1)"])["status"], "accepted");
        assert_eq!(verdicts(&test(&["n = int(input())"])), ["wrong-answer"; 3]);
    }
}

#[test]
fn unit_tests_import_a_notebook_and_the_solution_may_be_one() {
    if have(&["python3"]) {
        let exam = Exam::of(&["p"], "");
        let tests = "import unittest\nfrom index import *\n\
                     class T(unittest.TestCase):\n  def test_total(self): self.assertEqual(total, 3)";
        exam.write("problems/p/tests/test_index.py", tests);
        exam.write("problems/p/submissions/accepted/index.ipynb", notebook(&["total = 3"]));
        let status = |cells| exam.test("p", "index.ipynb", notebook(cells))["status"].clone();
        assert_eq!(status(&["total = 1", "total += 2"]), "accepted");
        assert_eq!(status(&["total = 1"]), "failed");
    }
}

#[test]
fn a_starter_notebook_that_is_the_solution_stays_out_of_the_kit() {
    if have(&["python3"]) {
        let exam = example("notebook");
        let solution = exam.read("problems/p/submissions/accepted/spread.ipynb");
        exam.write("problems/p/starter/copy.ipynb", solution).judge("kit kit").exits(0);
        let is_there = |name| exam.path(&format!("kit/problems/p/starter/{name}.ipynb")).exists();
        assert!(is_there("spread") && !is_there("copy"));
    }
}
