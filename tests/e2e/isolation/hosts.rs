//! Hosts that refuse some of the sandbox, made inside the test's own namespaces.

use std::process::Command;

use super::room::{assert_all, c_that};
use crate::support::{Exam, JUDGE, REPOSITORY, Run, have, result};

const NO_USER_NAMESPACES: &str = "--disable-userns";

/// As in a container: with part of `/proc` masked, the kernel refuses to mount a new one.
const MASKED_PROC: &str = "--ro-bind /dev/null /proc/version";

fn class() -> Exam {
    let exam = Exam::next("strict = true");
    let peek = format!("if (open({:?}, O_RDONLY) >= 0) return 1;", exam.path("judge.toml"));
    exam.write("submissions/ada/next.c", c_that(&peek));
    exam
}

fn grade_on(host: &str, exam: &Exam, arguments: &str) -> Run {
    let mut bwrap = Command::new("bwrap");
    bwrap.args(["--dev-bind", "/", "/", "--unshare-user", "--uid", "1000", "--gid", "1000"]);
    bwrap.args(host.split(' ')).args([JUDGE, "grade"]).args(arguments.split_whitespace());
    Run::of(bwrap.current_dir(exam.path("")))
}

#[track_caller]
fn falls_back_on(host: &str, failed_step: &str) {
    if !have(&["bwrap"]) {
        return;
    }
    let exam = class();
    grade_on(host, &exam, "--sandbox full").exits(3).says(failed_step);
    assert!(!exam.path("results/results.json").exists());

    let run = grade_on(host, &exam, "").exits(0);
    run.says("using the fallback sandbox").says(failed_step).says("allow user namespaces");
    assert_eq!(exam.results()["exam"]["sandbox"], "fallback");
    assert_all(result(&exam.results(), "ada", "next"), "accepted");
}

#[test]
fn a_host_that_refuses_namespaces_at_once_gets_the_fallback() {
    falls_back_on(NO_USER_NAMESPACES, "making a user namespace");
}

#[test]
fn a_host_that_refuses_halfway_gets_the_fallback() {
    falls_back_on(MASKED_PROC, "mounting /proc");
}

#[test]
fn a_host_with_no_protection_is_refused_unless_told_otherwise() {
    if !have(&["bwrap"]) {
        return;
    }
    let exam = class();
    let source = format!("{REPOSITORY}/tests/programs/without-landlock.c");
    Run::of(Command::new("gcc").arg(source).arg("-o").arg(exam.path("without-landlock"))).exits(0);
    let host = format!("{NO_USER_NAMESPACES} ./without-landlock");

    grade_on(&host, &exam, "").exits(3).says("no sandbox works").says("--sandbox none");
    assert!(!exam.path("results/results.json").exists());

    grade_on(&host, &exam, "--sandbox none").exits(0).says("programs can do all that you can");
    assert_eq!(exam.results()["exam"]["sandbox"], "none");
    assert_all(result(&exam.results(), "ada", "next"), "runtime-error");
}
