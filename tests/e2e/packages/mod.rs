//! Problems that are folders: an instructor's own, and published packages.

mod authoring;
mod cards;
mod checkers;
mod interactive;
mod layout;
mod scoring;
mod testlib;
mod warnings;

use serde_json::Value;

use crate::support::Exam;

const MODERN: &str = "problem_format_version: 2025-09\n";
const NEXT: &str = "read n; echo $((n + 1))";
const QUICK: &str = "[judging]\ncounterexamples = false";

/// An exam whose one problem, `p`, is these files.
fn package(files: &[(&str, &str)]) -> Exam {
    with(Exam::of(&["p"], QUICK), files)
}

/// Like [`package`], with the cases 1 and 2, whose answers are 2 and 3.
fn package_with_cases(files: &[(&str, &str)]) -> Exam {
    let exam = package(&[]);
    add_cases(&exam, &[("secret/1", 1), ("secret/2", 2)]);
    with(exam, files)
}

fn with(exam: Exam, files: &[(&str, &str)]) -> Exam {
    for (path, text) in files {
        exam.write(&format!("problems/p/{path}"), text);
    }
    exam
}

/// Cases that [`NEXT`] passes.
fn add_cases(exam: &Exam, cases: &[(&str, u32)]) {
    for (name, number) in cases {
        exam.write(&format!("problems/p/data/{name}.in"), format!("{number}\n"));
        exam.write(&format!("problems/p/data/{name}.ans"), format!("{}\n", number + 1));
    }
}

/// A shell script, which is the quickest kind of program to build and run.
fn sh(commands: &str) -> String {
    format!("#!/bin/sh\n{commands}\n")
}

#[track_caller]
fn submit(exam: &Exam, commands: &str) -> Value {
    exam.test("p", "answer.sh", sh(commands))
}
