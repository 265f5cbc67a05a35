//! A judge that is stopped leaves no program running, and the last results whole.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use super::room;
use crate::isolation::room::{Owned, Way, c_that, eventually};

fn stopping_leaves_nothing(signal: Signal) {
    for way in Way::all() {
        // Neither the limit nor the sleep ends the program before the test gives up on it.
        let room = room(way, "time = 60");
        room.result_of("c", c_that(""));
        let results = || {
            ["results.json", "report.html"].map(|file| room.exam.read(&format!("results/{file}")))
        };
        let before = results();

        let linger =
            format!(r#"prctl(PR_SET_NAME, "{}"); if (!fork()) setsid(); sleep(90);"#, room.badge());
        let mut command = room.hand_in("ben", "c", c_that(&linger)).judge("grade --no-speed-ups");
        let mut judge = Owned(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        eventually("the program and its child run", || room.processes().len() == 2);
        kill_process(Pid::from_child(&judge.0), signal).unwrap();

        assert_eq!(judge.0.wait().unwrap().signal(), Some(signal.as_raw()));
        eventually("they have gone", || room.processes().is_empty());
        eventually("their folders have gone", || room.temporary_files().is_empty());
        assert_eq!(results(), before);
    }
}

#[test]
fn ctrl_c_leaves_nothing() {
    stopping_leaves_nothing(Signal::INT);
}

#[test]
fn sigterm_leaves_nothing() {
    stopping_leaves_nothing(Signal::TERM);
}

#[test]
fn sigkill_leaves_nothing() {
    stopping_leaves_nothing(Signal::KILL);
}
