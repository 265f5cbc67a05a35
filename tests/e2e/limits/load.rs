//! Verdicts do not depend on what else is running.

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use super::room;
use crate::isolation::room::{Way, assert_all, c_that};
use crate::support::{grades, result, verdicts};

/// Confines this test, and all that it starts, to one core.
fn keep_to_one_core() {
    let mut cores = CpuSet::new();
    cores.set(sched_getcpu());
    sched_setaffinity(None, &cores).unwrap();
}

#[test]
fn right_programs_build_and_pass_on_an_overloaded_machine() {
    keep_to_one_core();
    // Together they need longer than the wall limit of each.
    let room = room(Way::FULL, "time = 0.8");
    let students: Vec<_> = (0..12).map(|n| format!("student-{n}")).collect();
    for student in &students {
        room.hand_in(
            student,
            "c",
            c_that(&format!(r#"fputs("{student}", stderr); if (n == 41) burn(0.3);"#)),
        );
    }
    let results = room.grade("--jobs 12");
    for student in &students {
        assert_all(result(&results, student, "next"), "accepted");
    }
}

#[test]
fn every_verdict_is_the_same_at_one_job_and_at_eight() {
    let class = [
        ("accepted", ""),
        ("wrong-answer", "n++;"),
        ("runtime-error", "abort();"),
        // Within the room that crowded runs are given, so only the run alone can tell.
        ("time-limit", "burn(0.36);"),
        ("memory-limit", "for (int i = 0; i < 30000; i++) *(volatile char *)malloc(4096) = 1;"),
        ("output-limit", r#"for (int i = 0; i < 2000; i++) printf("%1000d", i);"#),
    ];
    let room = room(Way::FULL, "time = 0.3\nmemory = 32\noutput = 1");
    for (student, work) in class {
        room.hand_in(student, "c", c_that(&format!("if (n == 1) {{ {work} }}")));
    }
    let [alone, crowded] = [1, 8].map(|jobs| room.grade(&format!("--no-cache --jobs {jobs}")));
    assert_eq!(grades(&alone), grades(&crowded));
    for (student, _) in class {
        assert_eq!(verdicts(result(&crowded, student, "next")), ["accepted", student, "accepted"]);
    }
}
