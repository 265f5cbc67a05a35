//! `judge mark`, driven in real browsers by `tests/browser/mark.js`, and the fixes that it shows.

use std::path::Path;
use std::process::Command;

use crate::support::{Exam, JUDGE, REPOSITORY, Run, have, result, skip};

fn mark_in(browser: &str) {
    let folder = Path::new(REPOSITORY).join("tests/browser");
    let has_driver =
        || folder.join("node_modules").exists() || skip("run `npm ci` in tests/browser");
    if have(&["node", "python3", browser]) && has_driver() {
        let mut script = Command::new("node");
        script.arg(folder.join("mark.js")).args([JUDGE, browser]);
        Run::of(&mut script).exits(0).says("ok marking");
    }
}

#[test]
fn a_class_is_marked_from_start_to_finish_in_chromium() {
    mark_in("chromium");
}

#[test]
fn a_class_is_marked_from_start_to_finish_in_firefox() {
    mark_in("firefox-esr");
}

#[test]
fn a_fix_is_kept_until_the_program_or_its_cases_change() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::next("");
    exam.write("submissions/ann/next.py", "print(int(input()) - 1)");
    exam.write("submissions/bob/next.py", "n = int(input())\nprint(1 - n)");
    let has_fix = |id| result(&exam.results(), id, "next")["fix"].is_object();
    let found = exam.grade("--fixes");
    assert_eq!(exam.judge("export csv").exits(0).stderr, "");
    assert_eq!(exam.grade("")["insights"]["mistakes"], found["insights"]["mistakes"]);
    assert_eq!(["ann", "bob"].map(has_fix), [true, true]);

    exam.write("submissions/bob/next.py", "n = int(input())\nprint(2 - n)").grade("");
    assert_eq!(["ann", "bob"].map(has_fix), [true, false]);
    exam.write("problems/next/data/secret/2.ans", "0\n");
    exam.judge("grade").exits(0).says("the fix for 1 program is dropped");
    assert!(!has_fix("ann"));
}
