//! From the roster to the grades.

use std::process::Command;

use super::client::{RIGHT, SERVE, Server, WRONG, ask, exam, form};
use crate::support::{Exam, Run, have, result};

#[test]
fn an_upload_by_curl_gets_what_the_kit_prints_and_the_last_one_is_graded() {
    if !have(&["curl", "python3"]) {
        return;
    }
    let exam = exam("");
    let server = Server::of(&exam, "");
    let curl = |source: &str| {
        let link = format!("http://{}{}/next", server.host, server.link("ada"));
        let mut curl = Command::new("curl");
        exam.write("mine.py", source);
        curl.args(["-sS", "--noproxy", "*", "-F", "file=@mine.py", &link])
            .current_dir(exam.path(""));
        Run::of(&mut curl).exits(0).says("Stored as upload").stdout
    };
    assert!(curl("print(int(input()) + 1)").contains("not your grade"));
    let reply = curl("print(int(input()) + 2)");
    exam.judge("kit kit").exits(0);
    let in_kit = exam.judge("--config kit/judge.toml test next mine.py").exits(1).says("got `43`");
    let measures = regex::Regex::new(r" +\d+ (ms|MiB)").unwrap();
    let tested = reply.split_once("\n\n").unwrap().1;
    assert_eq!(measures.replace_all(tested, ""), measures.replace_all(&in_kit.stdout, ""));

    let link = server.link("ada");
    server.get(&link).is(200, &format!("{link}/next/uploads/2/mine.py"));
    server.get(&format!("{link}/next/uploads/1/mine.py")).is(200, "+ 1)");
    server.upload("007", "next", &[("a", WRONG)]).is(200, "FAIL");
    server.upload("007", "next", &[("b", RIGHT)]).is(200, "Passed");

    let results = exam.grade("");
    let outcome = |id| result(&results, id, "next")["status"].clone();
    assert_eq!(["ada", "ben", "007"].map(outcome), ["failed", "missing", "accepted"]);
    assert_eq!(results["students"][0]["name"], "Cleo Example");
    assert_eq!(results["stray_files"].as_array().unwrap().len(), 0);
    exam.write("book.csv", "id,name,Quiz\n007,Cleo Example,\n");
    exam.judge("export gradebook --into book.csv --column Quiz").says("Cleo Example,100");
}

#[test]
fn an_upload_counts_for_its_problem_whatever_it_is_called() {
    let exam = exam("");
    exam.configure(&["next", "skip"], "");
    for name in ["sample/1", "secret/1"] {
        exam.write(&format!("problems/skip/data/{name}.in"), "5\n");
        exam.write(&format!("problems/skip/data/{name}.ans"), "7\n");
    }
    exam.write(
        "class.csv",
        "id,name\nada,Ada Example\nben,Ben Example\ncy,Cy Example\n../x/y,Odd Example\n",
    );
    let server = Server::of(&exam, "");
    server.upload("ada", "next", &[("skip", RIGHT)]).is(200, "Passed");
    server.upload("ada", "skip", &[("next", WRONG)]).is(200, "Passed");
    // It would pass the other problem, but was not handed in for that.
    server.upload("ben", "skip", &[("main", RIGHT)]).is(200, "FAIL");
    // This one is also named after it, and that problem has no upload.
    server.upload("cy", "skip", &[("next", RIGHT)]).is(200, "FAIL");
    server.upload("../x/y", "next", &[("../../main", RIGHT)]).is(200, ": main");

    let results = exam.grade("");
    let outcomes =
        |id| ["next", "skip"].map(|problem| result(&results, id, problem)["status"].clone());
    assert_eq!(outcomes("ada"), ["accepted", "accepted"]);
    assert_eq!(outcomes("ben"), ["missing", "failed"]);
    assert_eq!(outcomes("cy"), ["accepted", "failed"]);
    assert_eq!(outcomes("../x/y"), ["accepted", "missing"]);

    // Work by mail may be earlier or later, so a person chooses.
    exam.write("mail/ada/next", "#!/bin/sh\necho 42");
    assert_eq!(result(&exam.grade("submissions mail"), "ada", "next")["status"], "unresolved");
}

#[test]
fn the_grading_repeats_no_build_of_the_queue() {
    if !have(&["gcc"]) {
        return;
    }
    let exam = exam("");
    let server = Server::of(&exam, "");
    // Each build of it prints another time.
    let source = "#include <stdio.h>\nint main() { puts(\"at \" __TIME__); }";
    let reply = server.upload("ada", "next", &[("clock.c", source)]).is(200, "FAIL").text();
    let built_at = regex::Regex::new(r"\+ (at \d\d:\d\d:\d\d)").unwrap().captures(&reply).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(1100));
    let graded = exam.grade("");
    let hidden = result(&graded, "ada", "next")["cases"][2].to_string();
    assert!(hidden.contains(&built_at[1]), "{reply}\n{hidden}");
}

#[test]
fn a_pasted_program_is_stored_and_an_empty_upload_replaces_nothing() {
    let exam = exam("");
    let server = Server::of(&exam, "");
    let path = format!("{}/next", server.link("ada"));
    let pasted = [("name", "mine"), ("text", &*RIGHT.replace('\n', "\r\n"))];
    let page = ask(&server.host, form(&path, "Accept: text/html\r\n", &pasted)).unwrap();
    page.is(200, "This counts.");
    assert_eq!(server.get(&format!("{path}/uploads/1/mine")).text(), RIGHT);

    server.upload("ada", "next", &[("mine.py", "")]).is(400, "the file is empty");
    server.upload("ada", "next", &[]).is(400, "no file");
    server.post(&path, &[("file", RIGHT)]).is(400, "has no name");
    server.post(&path, &[("name", "mine"), ("text", "print(1)")]).is(400, "such as main.py");
    server.upload("ada", "nxet", &[("a", RIGHT)]).is(404, "one of: next");
    server.get(&path).is(200, "upload 1 for next").is(200, "Passed");
}

#[test]
fn the_deadline_closes_the_room_unless_late_work_is_taken() {
    let exam = exam("deadline = 2999-01-01T00:00:00Z");
    let server = Server::of(&exam, "");
    server.get(&server.link("ada")).is(200, " left<");
    server.upload("ada", "next", &[("a", RIGHT)]).is(200, "Stored");

    exam.configure(&["next"], "deadline = 2001-01-01T12:00:00+01:00");
    server.upload("ada", "next", &[("a", WRONG)]).is(403, "was 2001-01-01 12:00:00 +01:00");
    // A slip of the editor must neither open the room nor stop it.
    exam.configure(&["next"], "deadline = ");
    server.upload("ada", "next", &[("a", WRONG)]).is(403, "Nothing was stored");
    exam.configure(&["next"], "deadline = 2001-01-01\n[late]\nper_day = '10%'\ncap = '50%'");
    server.upload("ada", "next", &[("a", RIGHT)]).is(200, "upload 2").is(200, "costs 50%");
}

#[test]
fn it_refuses_to_start_unsafely_or_twice() {
    let exam = exam("");
    exam.judge(&format!("{SERVE} --sandbox none")).exits(2).says("--sandbox none");
    exam.judge("serve --roster class.csv --listen 0.0.0.0:0").exits(2).says("--plain-http");
    exam.judge(&format!("{SERVE} --cert class.csv --key class.csv"))
        .exits(2)
        .says("no certificate");
    assert!(!exam.path("links.csv").exists());
    let _first = Server::of(&exam, "");
    exam.judge(SERVE).exits(2).says("another `judge serve`");
    Exam::next("").judge(SERVE).exits(2).says("cannot read the roster");
}
