//! The course's policy: deadlines, penalties, extensions and how problems add up.

use serde_json::Value;

use super::client::{RIGHT, Server, WRONG, exam};
use crate::decisions::review;
use crate::support::{Exam, have, result};

const LATE: &str = "deadline = 2031-03-09T21:00:00+01:00\n\
    [late]\nper_day = '10%'\ncap = '50%'\ngrace_minutes = 5";
/// It passes the sample and one of the two hidden cases.
const HALF: &str = "#!/bin/sh\nread n; echo $((n % 50 + 1))\n";

fn scores<const N: usize>(results: &Value, ids: [&str; N]) -> [f64; N] {
    let students = results["students"].as_array().unwrap();
    ids.map(|id| students.iter().find(|it| it["id"] == id).unwrap()["score"].as_f64().unwrap())
}

/// `time` is the day of March and the hour, in UTC. The deadline is `09T20-00-00`.
fn served(exam: &Exam, student: &str, uploads: &[(&str, &str)]) {
    for (number, (time, source)) in (1..).zip(uploads) {
        let folder = format!("submissions/{student}/next/upload-{number}_2031-03-{time}Z");
        exam.write(&format!("{folder}/main"), source);
    }
}

#[test]
fn each_day_begun_costs_its_share_and_the_better_of_on_time_and_late_counts() {
    let exam = exam(LATE);
    let again = format!("{RIGHT}# tidied");
    served(&exam, "grace", &[("09T20-05-00", RIGHT)]);
    served(&exam, "one", &[("09T20-05-01", RIGHT)]);
    served(&exam, "two", &[("10T20-00-01", RIGHT)]);
    served(&exam, "capped", &[("30T00-00-00", RIGHT)]);
    served(&exam, "mended", &[("09T19-00-00", HALF), ("10T09-00-00", RIGHT)]);
    served(&exam, "tidied", &[("09T19-00-00", RIGHT), ("10T09-00-00", &again)]);
    served(&exam, "resent", &[("09T19-00-00", RIGHT), ("10T09-00-00", RIGHT)]);
    served(&exam, "spoilt", &[("09T19-00-00", HALF), ("10T09-00-00", WRONG)]);
    // On one day the last upload counts, as it does before the deadline: not the best.
    served(&exam, "worse", &[("09T18-00-00", RIGHT), ("09T19-00-00", HALF)]);
    served(&exam, "lately", &[("10T08-00-00", RIGHT), ("10T09-00-00", HALF)]);
    served(&exam, "daily", &[("10T08-00-00", RIGHT), ("12T09-00-00", &again)]);
    let results = exam.grade("");
    assert_eq!(scores(&results, ["grace", "one", "two", "capped"]), [100.0, 90.0, 80.0, 50.0]);
    assert_eq!(
        scores(&results, ["mended", "tidied", "resent", "spoilt"]),
        [90.0, 100.0, 100.0, 50.0]
    );
    assert_eq!(scores(&results, ["worse", "lately", "daily"]), [50.0, 45.0, 90.0]);

    let page = exam.read("results/feedback/two.html");
    assert!(page.contains("2 days late") && page.contains("100 - 20 = 80"), "{page}");
    let page = exam.read("results/feedback/spoilt.html");
    assert!(
        page.contains("An earlier upload counts") && page.contains("in <code>upload-1/"),
        "{page}"
    );
    exam.judge("export csv").says("one,one,90,100,true").says("tidied,tidied,100,100,false");

    // With an extension the last upload counts, for better or worse, and no program is run again.
    exam.judge("extend two spoilt lately --until 2031-03-10T12:00:00+01:00 --reason Ill").exits(0);
    let extended = ["two", "spoilt", "lately", "one"];
    assert_eq!(scores(&exam.results(), extended), [90.0, 0.0, 50.0, 90.0]);
    assert_eq!(scores(&exam.grade(""), extended), [90.0, 0.0, 50.0, 90.0]);
    exam.judge("undo").exits(0);
    assert_eq!(scores(&exam.results(), extended), [80.0, 50.0, 45.0, 90.0]);

    exam.configure(&["next"], &LATE.replace("10%", "20%"));
    exam.judge("export feedback -o feedback.zip").exits(2).says("[late]");
}

#[test]
fn downloads_that_state_a_time_are_charged_by_it() {
    let exam = exam(LATE);
    exam.write("bb/Quiz_ann_attempt_2031-03-09-20-59-00_next", HALF);
    exam.write("bb/Quiz_ann_attempt_2031-03-09-21-06-00_next", RIGHT);
    exam.write("bb/Quiz_bob_attempt_2031-03-09-21-00-00_next", RIGHT);
    assert_eq!(scores(&exam.grade("bb"), ["ann", "bob"]), [90.0, 100.0]);

    exam.write("d2l/31-8 - Ann Example - Mar 11, 2031 904 AM - next", RIGHT);
    exam.write("d2l/32-8 - Bob Example - 9 marraskuuta 2031 2104 - next", RIGHT);
    assert_eq!(scores(&exam.grade("d2l"), ["31", "32"]), [80.0, 100.0]);
    exam.judge("review").says("does not say when").says("32 (Bob Example)");

    let metadata = "submission_1:\n  :submitters:\n  - :name: Ann Example\n    :sid: '7'\n  \
        :created_at: 2031-03-09 20:30:00.123456000 Z\n";
    exam.write("gs/submission_metadata.yml", metadata).write("gs/submission_1/next", RIGHT);
    assert_eq!(scores(&exam.grade("gs"), ["7"]), [90.0]);

    // The file itself is newer than this deadline.
    exam.configure(&["next"], &LATE.replace("2031", "2001"));
    exam.write("plain/ann/next", RIGHT).judge("grade plain").says("none counts as late");
    assert_eq!(scores(&exam.results(), ["ann"]), [100.0]);
}

#[test]
fn a_download_that_only_says_late_is_asked_about() {
    if !have(&["script"]) {
        return;
    }
    let exam = exam(LATE);
    exam.write("canvas/exampleann_LATE_4401_880001_next", RIGHT);
    exam.write("canvas/examplebob_LATE_4402_880002_next", RIGHT);
    exam.write("canvas/examplecy_4403_880003_next", RIGHT);
    assert_eq!(scores(&exam.grade("canvas"), ["4401", "4402", "4403"]), [100.0; 3]);
    exam.judge("export feedback -o feedback.zip").exits(2).says("(4401, 4402)");

    review(&exam, "2\nsoon\n2031-03-09 21:03 +01:00\n").says("2 days late");
    assert_eq!(scores(&exam.grade("canvas"), ["4401", "4402", "4403"]), [80.0, 100.0, 100.0]);
    exam.judge("export feedback -o feedback.zip").exits(0);
}

#[test]
fn an_extension_opens_the_room_to_its_students_at_once() {
    let exam = exam("deadline = 2001-01-01");
    let server = Server::of(&exam, "");
    server.upload("ada", "next", &[("a", RIGHT)]).is(403, "deadline");
    exam.judge("extend nobody --until 2999-01-01 --reason Ill").exits(2).says("no student");
    exam.judge("extend ada --until 2000-01-01 --reason Ill").exits(2).says("before");
    exam.judge("extend 'Ada Example' --until 2999-01-01 --reason Ill").exits(0);
    server.upload("ada", "next", &[("a", RIGHT)]).is(200, "Stored");
    exam.judge("extend ben --until 2999-01-01 --reason Slip").exits(0);
    exam.judge("undo").exits(0).says("Undone");
    server.upload("ben", "next", &[("a", RIGHT)]).is(403, "deadline");
    server.get(&server.link("ada")).is(200, "Due 2999-01-01 23:59:59");
    exam.configure(&["next"], "deadline = 3000-01-01");
    server.get(&server.link("ada")).is(200, "Due 3000-01-01");
    exam.grade("");
    exam.judge("export csv").says("ada,Ada Example,100,100,false");
}

#[test]
fn the_best_problems_a_bonus_and_all_or_nothing_make_the_total() {
    let exam = exam("");
    let problem = |id, more| format!("[[problems]]\nid = '{id}'\npath = 'problems/next'\n{more}\n");
    let problems = [
        problem("alpha", ""),
        problem("bravo", ""),
        problem("charlie", "all_or_nothing = true"),
        problem("delta", "bonus = true\npoints = 10"),
    ];
    exam.write("judge.toml", format!("seed = 7\nbest = 2\n{}", problems.concat()));
    for (student, answers) in
        [("ann", [HALF, RIGHT, RIGHT, RIGHT]), ("bob", [HALF, WRONG, HALF, HALF])]
    {
        for (problem, source) in ["alpha", "bravo", "charlie", "delta"].into_iter().zip(answers) {
            let folder = format!("submissions/{student}/{problem}/upload-1_2031-03-09T19-00-00Z");
            exam.write(&format!("{folder}/main"), source);
        }
    }
    exam.write("submissions/cy/notes.md", "");
    let results = exam.grade("");
    assert_eq!(scores(&results, ["ann", "bob"]), [210.0, 55.0]);
    assert_eq!(results["students"][0]["max_score"], 200.0);
    assert_eq!(result(&results, "bob", "charlie")["score"], 0.0);
    let page = exam.read("results/feedback/ann.html");
    assert!(page.contains("alpha is not among the best 2") && page.contains("250 - 50 + 10 = 210"));

    exam.write("book.csv", "id,Quiz [Total Pts: 200 Score] |1\nann,\n");
    exam.judge("export gradebook --into book.csv --column Quiz --skip-ungraded").says("ann,210");
    exam.judge("adjust ann --by=-10% --reason Copied").exits(0);
    assert_eq!(scores(&exam.results(), ["ann"]), [189.0]);

    let cases = exam.judge("export cases").exits(0).stdout;
    assert!(cases.starts_with("id,name,alpha/sample/1,alpha/secret/1,alpha/secret/2,bravo/"));
    assert!(cases.contains("\nbob,bob,accepted,accepted,wrong-answer,wrong-answer,"), "{cases}");
    assert!(cases.lines().all(|row| row.split(',').count() == 14), "{cases}");
}

#[test]
fn under_all_or_nothing_a_person_can_pass_a_right_program_but_not_a_wrong_one() {
    if !have(&["script"]) {
        return;
    }
    let exam = exam("");
    exam.write("judge.toml", exam.read("judge.toml") + "all_or_nothing = true\n");
    for (student, prints) in [
        ("unclear", "$n $((n + 1)) $((n + 2))"),
        ("wordy", "The next number is $((n + 1))"),
        ("wrong", "The next number is $((n % 50 + 1))"),
    ] {
        exam.write(
            &format!("submissions/{student}/next"),
            format!("#!/bin/sh\nread n; echo {prints}"),
        );
    }
    let class = ["unclear", "wordy", "wrong"];
    assert_eq!(scores(&exam.grade(""), class), [0.0; 3]);
    exam.judge("export feedback -o feedback.zip").exits(2).says("wrongly written (wordy)");
    review(&exam, "y\na\n100\nq\n").says("100 points at stake").says("`all_or_nothing` leaves 0");
    assert_eq!(scores(&exam.results(), class), [100.0, 100.0, 0.0]);
    exam.judge("export feedback -o feedback.zip").exits(0);
    exam.judge("check next").says("the best constant earns 0%");
}

#[test]
fn what_is_open_on_an_earlier_upload_is_asked_at_its_price() {
    if !have(&["script"]) {
        return;
    }
    let exam = exam(LATE);
    exam.write("judge.toml", exam.read("judge.toml") + "all_or_nothing = true\n");
    let printing = |text| format!("#!/bin/sh\nread n; echo {text}");
    served(
        &exam,
        "mended",
        &[("09T19-00-00", &printing("Next: $((n + 1))")), ("10T09-00-00", RIGHT)],
    );
    served(&exam, "unclear", &[("10T09-00-00", &printing("$n $((n + 1)) $((n + 2))"))]);
    exam.grade("");
    review(&exam, "y\n100\nq\n").says("90 points at stake").says("`all_or_nothing` leaves 0");
    assert_eq!(scores(&exam.results(), ["mended", "unclear"]), [100.0, 90.0]);
}

#[test]
fn an_answer_in_another_problems_upload_or_under_an_old_id_is_graded() {
    let exam = exam("");
    let problem = |id| format!("[[problems]]\nid = '{id}'\npath = 'problems/next'\n");
    exam.write("judge.toml", format!("seed = 7\n{}{}", problem("alpha"), problem("bravo")));
    let again = format!("{RIGHT}# bravo");
    for (student, address, name, source) in [
        ("both", "alpha", "alpha.sh", RIGHT),
        ("both", "alpha", "bravo.sh", &again),
        ("one", "alpha", "main.sh", RIGHT),
        ("own", "alpha", "alpha.sh", RIGHT),
        ("own", "alpha", "bravo.sh", &again),
        ("own", "bravo", "main.sh", WRONG),
        ("renamed", "alpha", "alpha.sh", RIGHT),
        ("renamed", "old", "old.sh", &again),
        ("unclear", "old", "old.sh", WRONG),
    ] {
        exam.write(
            &format!("submissions/{student}/{address}/upload-1_2031-03-09T19-00-00Z/{name}"),
            source,
        );
    }
    exam.judge("grade");
    let results = exam.results();
    let status = ["both", "one", "own", "renamed", "unclear"]
        .map(|it| &result(&results, it, "bravo")["status"]);
    assert_eq!(status, ["accepted", "missing", "failed", "accepted", "unresolved"]);
    assert!(exam.read("results/feedback/own.html").contains("it was uploaded for alpha"));
}

#[test]
fn a_policy_that_cannot_be_meant_is_refused_by_its_line() {
    for (settings, says) in [
        ("[late]\nper_day = '10%'", "needs a `deadline`"),
        ("deadline = 2031-03-09\n[late]\nper_day = 10", "in quotes"),
        ("deadline = '09/03/2031'", "such as 2031-03-09"),
        ("best = 2", "more than the number of problems"),
    ] {
        exam(settings).judge("grade").exits(2).says("line ").says(says);
    }
}
