//! The instructor's unit tests as a problem's cases, on the real frameworks.

mod cpp;
mod differential;
mod java;
mod javascript;
mod python;

use std::path::Path;

use serde_json::Value;

use crate::support::{Exam, result, skip};

/// An exam of one problem, `calc`, with these files in its folder.
fn exam(files: &[(&str, &str)]) -> Exam {
    let exam = Exam::of(&["calc"], "[limits]\ntime = 0.5");
    for (path, text) in files {
        exam.write(&format!("problems/calc/{path}"), text);
    }
    exam
}

fn is_installed(path: &str) -> bool {
    Path::new(path).exists() || skip(&format!("{path} is not installed"))
}

/// Each case that did not pass, as its name within its file and its verdict.
fn failures(result: &Value) -> Vec<String> {
    let cases = result["cases"].as_array().unwrap();
    assert!(!cases.is_empty(), "{result}");
    let describe = |case: &Value| {
        let name = case["name"].as_str().unwrap().rsplit('/').next().unwrap();
        format!("{name} {}", case["verdict"].as_str().unwrap())
    };
    let mut failed: Vec<_> =
        cases.iter().filter(|case| case["passed"] == false).map(describe).collect();
    failed.sort();
    failed
}

/// What the tests give now, and what more is at stake.
fn earned(results: &Value, student: &str) -> (f64, f64) {
    let result = result(results, student, "calc");
    let doubts = result["doubts"].as_array().into_iter().flatten();
    (result["score"].as_f64().unwrap(), doubts.map(|it| it["at_stake"].as_f64().unwrap()).sum())
}
