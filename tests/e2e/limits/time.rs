//! CPU time, the wall clock, and the cases that are cut short after time-outs.

use super::{assert_fails, is_stopped, room};
use crate::isolation::room::{Room, Way, c_that};
use crate::support::{result, verdicts};

#[test]
fn a_loop_runs_out_of_cpu_time() {
    is_stopped("time = 0.3", "burn(20);", "time-limit", "0.3 s of CPU time");
}

#[test]
fn childrens_time_adds_up() {
    let work = "for (int i = 0; i < 4; i++) { if (!fork()) burn(0.15), _exit(0); wait(0); }";
    is_stopped("time = 0.3", work, "time-limit", "CPU time");
}

#[test]
fn a_sleeper_runs_out_the_wall_clock() {
    is_stopped("time = 0.1", "sleep(60);", "time-limit", "wall clock ran out");
}

#[test]
fn a_child_left_spinning_behind_a_script_is_timed_and_ended() {
    for way in Way::MODES {
        let room = room(way, "time = 0.1");
        let spin = "i=0; while [ $i -lt 20000000 ]; do i=$((i + 1)); done";
        let script =
            format!("#!/bin/sh\nsh -c '{spin}' {} &\nread n; echo $((n + 1))", room.badge());
        assert_fails(&room.result_of("sh", script), "time-limit", "CPU time");
        assert!(room.processes().is_empty());
    }
}

/// The verdicts' initials, for a program that loops `when`, on the sample and inputs 1 to 6.
fn initials(settings: &str, when: &str, jobs: u32) -> String {
    let settings = format!("{}\n{settings}\n[limits]\ntime = 0.3", super::PLAIN);
    let room = Room::new(Way::FULL, &settings);
    for n in 1..=6 {
        room.exam.write(&format!("problems/next/data/secret/{n}.in"), format!("{n}\n"));
        room.exam.write(&format!("problems/next/data/secret/{n}.ans"), format!("{}\n", n + 1));
    }
    room.hand_in("ada", "c", c_that(&format!("if ({when}) burn(20);")));
    let results = room.grade(&format!("--jobs {jobs}"));
    verdicts(result(&results, "ada", "next")).iter().map(|verdict| &verdict[..1]).collect()
}

#[test]
fn time_outs_cost_no_other_case_at_any_number_of_jobs() {
    for jobs in [1, 8] {
        assert_eq!(initials("", "1", jobs), "ttsstst");
        assert_eq!(initials("", "n == 3 || n == 4", jobs), "aaattaa");
        assert_eq!(initials("", "n % 2", jobs), "ttatata");
    }
}

#[test]
fn skipping_can_be_turned_off() {
    assert_eq!(initials("skip_after_timeouts = false", "n != 6", 2), "tttttta");
}
