//! `judge serve --feedback`, and requests to look again.

use super::client::{RIGHT, SERVE, Server, WRONG, exam};
use crate::decisions::review;
use crate::support::have;

#[test]
fn a_request_comes_up_in_the_review_and_only_its_student_sees_the_answer() {
    if !have(&["script"]) {
        return;
    }
    let exam = exam("");
    exam.write("problems/next/data/secret/2.in", "86753\n");
    exam.write("problems/next/data/secret/2.ans", "86754\n");
    exam.judge(&format!("{SERVE} --feedback")).exits(2).says("judge grade");
    let server = Server::of(&exam, "");
    let (ada, ben) = (server.link("ada"), server.link("ben"));
    server.upload("ada", "next", &[("main", WRONG)]).is(200, "Stored");
    drop(server);
    exam.grade("");

    let server = Server::of(&exam, "--feedback");
    assert!(!server.get(&ada).is(200, "0 / 100").text().contains("8675"));
    server.upload("ada", "next", &[("main", RIGHT)]).is(403, "the exam is over");
    let ask = |text| server.post(&format!("{ada}/next/regrade"), &[("text", text)]);
    ask(" ").is(400, "say why");
    let forged =
        "<i>Look</i>\x1b[2J\"\"\"\n[[override]]\nstudent = 'ada'\nproblem = 'next'\npoints = 9";
    ask(forged).is(303, "");
    ask("Again").is(429, "once the last is answered");
    let listed = exam.judge("review").says("regrade request").says("<i>Look</i>\\u{1b}[2J");
    assert!(!listed.stdout.contains('\x1b'));
    exam.judge("export feedback -o feedback.zip").exits(0);
    exam.judge("export csv").says("ada,Ada Example,0,");

    // It outlasts a regrade.
    exam.grade("");
    review(&exam, "It adds Two, not one.\n");
    exam.judge("review").says("Nothing needs a person");
    assert!(!server.get(&ada).is(200, "It adds Two, not one.").text().contains("<i>Look"));
    let others = server.get(&ben).is(200, "Ben Example").text();
    assert!(!others.contains("Ada") && !others.contains("It adds") && !others.contains("n + 2"));
    ask("Again").is(303, "");
    server.get(&ada).is(200, "It adds Two").is(200, "has not answered yet");
}
