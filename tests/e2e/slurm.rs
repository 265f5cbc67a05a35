//! A class shared out: by hand with `--shard`, and through a real Slurm cluster.

use std::path::Path;
use std::process::Command;

use crate::cache::entries;
use crate::support::{Exam, JUDGE, REPOSITORY, Run, grades, have, skip};

const SETTINGS: &str = "[slurm]\ntasks = 3\noptions = ['--partition=exams']";

/// Shell functions for the scripts below.
const WAITS: &str = r#"
running() { squeue --noheader --states=RUNNING --format=%i | grep -m1 .; }
wait_for_a_task() { until running; do sleep 0.1; done; }
wait_for_an_empty_queue() { while squeue --noheader | grep -q .; do sleep 0.1; done; }
"#;

/// Four students, of whom one is right. Each task waits until the file `gate` is removed.
fn class(settings: &str) -> Exam {
    let exam = Exam::next(settings);
    for (student, answer) in
        [("ada", "n + 1"), ("ben", "42"), ("cleo", "n % 50 + 1"), ("dev", "1 / 0")]
    {
        exam.write(
            &format!("submissions/{student}/next.sh"),
            format!("#!/bin/sh\nread n; echo $(({answer}))\n"),
        );
    }
    exam.hold_scripts();
    exam
}

fn can_start_slurm() -> bool {
    let can_unshare = || {
        let unshare = Command::new("unshare")
            .args(["--net", "--pid", "--mount-proc", "--fork", "true"])
            .output();
        unshare.is_ok_and(|output| output.status.success())
    };
    have(&["slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare"])
        && (can_unshare() || skip("a private Slurm cluster needs root"))
}

/// Runs `script` in the exam's folder, beside a cluster that ends with it.
fn on_cluster(exam: &Exam, script: &str) -> Run {
    Run::of(
        Command::new(Path::new(REPOSITORY).join("tests/slurm/with-cluster.sh"))
            .args(["cluster", "timeout", "180", "bash", "-ec", &format!("{WAITS}{script}")])
            .env("JUDGE", JUDGE)
            .current_dir(exam.path("")),
    )
}

fn tasks_that_ended(exam: &Exam, state: &str) -> usize {
    exam.read("cluster/jobs").matches(&format!("JobState={state}")).count()
}

#[test]
fn a_cancelled_task_is_redone_and_the_grades_are_those_of_a_local_run() {
    if !can_start_slurm() {
        return;
    }
    let exam = class(SETTINGS);
    let script = r#"
        "$JUDGE" grade --slurm &
        scancel "$(wait_for_a_task)"
        rm gate
        wait $!
        wait_for_an_empty_queue"#;
    let run = on_cluster(&exam, script).exits(0);
    assert!(!run.stderr.contains("did not finish"), "{}", run.stderr);
    assert_eq!(["CANCELLED", "COMPLETED"].map(|state| tasks_that_ended(&exam, state)), [1, 3]);
    assert_eq!(grades(&exam.results()), grades(&exam.grade("--no-cache")));
}

#[test]
fn a_task_uses_its_whole_node_hides_the_seed_and_is_followed_despite_the_users_filters() {
    if !can_start_slurm() {
        return;
    }
    let exam = class("[slurm]\ntasks = 1\noptions = ['--partition=exams', '--exclusive']");
    let script = r#"
        SQUEUE_NAMES=other SQUEUE_STATES=SUSPENDED "$JUDGE" grade --slurm --seed 918273 &
        until cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\0' ' ' | grep -o -- '--confi[g]=.* --shard 1/1 --jobs [0-9][0-9]*' >task
        do sleep 0.05; done
        rm gate
        wait $!
        wait_for_an_empty_queue"#;
    let run = on_cluster(&exam, script).exits(0);
    assert!(!run.stderr.contains("did not finish"), "{}", run.stderr);
    assert_eq!(tasks_that_ended(&exam, "COMPLETED"), 1);
    let task = exam.read("task");
    assert!(task.contains("--jobs 2") && !task.contains("918273"), "{task}");
}

#[test]
fn ctrl_c_cancels_the_job() {
    if !can_start_slurm() {
        return;
    }
    let exam = class(SETTINGS);
    let script = r#"
        "$JUDGE" grade --slurm &
        wait_for_a_task
        kill -INT $!
        wait $! || echo "judge ended with $?"
        wait_for_an_empty_queue"#;
    on_cluster(&exam, script).exits(0).says("judge ended with 130");
    assert!(tasks_that_ended(&exam, "CANCELLED") > 0);
    assert_eq!(tasks_that_ended(&exam, "COMPLETED"), 0);
    assert!(!exam.path("results").exists());

    exam.judge("clean").exits(0);
    assert!(!exam.path(".judge-cache/logs").exists());
}

#[test]
fn a_refused_job_is_an_error_in_slurms_words() {
    if !can_start_slurm() {
        return;
    }
    let exam = class("[slurm]\noptions = ['--partition=absent']");
    on_cluster(&exam, r#""$JUDGE" grade --slurm"#).exits(3).says("invalid partition");
    assert!(!exam.path("results").exists());
}

#[test]
fn shards_leave_nothing_for_the_grading_that_assembles_them() {
    let exam = class(SETTINGS);
    std::fs::remove_file(exam.path("gate")).unwrap();
    for (shard, share) in [("1/3", "2 students"), ("2/3", "1 student"), ("3/3", "1 student")] {
        exam.judge(&format!("grade --shard {shard}")).exits(0).says(share);
    }
    assert!(!exam.path("results").exists());

    let done = entries(&exam);
    let assembled = exam.grade("");
    assert_eq!(entries(&exam), done);
    assert_eq!(grades(&assembled), grades(&exam.grade("--no-cache")));
    exam.judge("grade --shard 0/3").exits(2).says("from 1 to N");
}
