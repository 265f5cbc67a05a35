//! `judge mark`, driven in real browsers by the scripts in `tests/browser/`, and the fixes that it shows.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{Exam, JUDGE, REPOSITORY, Run, have, result, skip};

#[track_caller]
fn drive(script: &str, browser: &str) {
    let folder = Path::new(REPOSITORY).join("tests/browser");
    let has_driver =
        || folder.join("node_modules").exists() || skip("run `npm ci` in tests/browser");
    if have(&["node", "python3", "pdftotext", browser]) && has_driver() {
        let mut node = Command::new("node");
        Run::of(node.arg(folder.join(script)).args([JUDGE, browser])).exits(0).says("ok ");
    }
}

#[test]
fn a_class_is_marked_from_start_to_finish_in_chromium() {
    drive("mark.js", "chromium");
}

#[test]
fn a_class_is_marked_from_start_to_finish_in_firefox() {
    drive("mark.js", "firefox-esr");
}

#[test]
fn each_key_and_button_does_what_it_says() {
    drive("controls.js", "chromium");
}

#[test]
fn forty_students_marked_by_keyboard_get_the_grades_that_were_meant() {
    drive("forty.js", "chromium");
}

#[test]
fn the_report_and_the_feedback_say_what_is_so() {
    drive("pages.js", "chromium");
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

/// The page with which `judge mark` opens.
fn first_page(exam: &Exam) -> String {
    let mut server =
        exam.command("mark --no-open --port 0").stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let (host, path) = line.split_once("http://").unwrap().1.split_once('/').unwrap();
    let page = TcpStream::connect(host).and_then(|mut stream| {
        write!(stream, "GET /{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")?;
        std::io::read_to_string(stream)
    });
    server.kill().and_then(|()| server.wait()).unwrap();
    page.unwrap()
}

#[test]
fn an_answer_with_two_flags_of_one_kind_is_queued_once() {
    let exam = Exam::next("");
    for n in 100..140 {
        exam.write(&format!("problems/next/data/secret/{n}.in"), format!("{n}\n"));
        exam.write(&format!("problems/next/data/secret/{n}.ans"), format!("{}\n", n.min(137) + 1));
    }
    for student in ["ann", "bob", "cy"] {
        exam.write(&format!("submissions/{student}/next"), "#!/bin/sh\nread n; echo $((n + 1))");
    }
    assert_eq!(exam.grade("")["insights"]["flags"].as_array().unwrap().len(), 2);
    let page = first_page(&exam);
    let address = page.split("data-address=\"").nth(1).unwrap().split('"').next().unwrap();
    assert!(
        page.contains(r#"data-key="j""#) && !page.contains(&format!(r#"{address}" data-key="j""#))
    );
}
