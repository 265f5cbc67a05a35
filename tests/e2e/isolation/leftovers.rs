//! Nothing of one run is there for the next, or after the grading.

use super::room::{Room, Way, assert_all, c_that};

/// Grades a program that does `work`, and fails if it meets the files of an earlier case.
#[track_caller]
fn leaves_nothing(work: &str, verdict: &str) {
    for way in Way::all() {
        let room = Room::new(way, "strict = true\n[limits]\ntime = 30\ndisk = 64");
        let source = c_that(&format!(
            r#"if (mkdir("mark", 0700) || mkdir("../mark", 0700)) return 1;
            prctl(PR_SET_NAME, "{}"); {work}"#,
            room.badge()
        ));
        assert_all(&room.result_of("c", source), verdict);
        let left = [room.processes(), room.temporary_files()].concat();
        assert!(left.is_empty(), "{left:?}");
    }
}

#[test]
fn a_daemon_ends_with_its_case() {
    leaves_nothing("if (!fork()) { setsid(); if (!fork()) sleep(60); _exit(0); }", "accepted");
}

#[test]
fn locked_folders_are_removed() {
    let work = r#"mkdir("a", 0300); mkdir("a/b", 0); creat("a/file", 0);
        chmod("a", 0); chmod("..", 0); chmod(".", 0);"#;
    leaves_nothing(work, "accepted");
}

#[test]
fn folders_nested_too_deep_to_measure_pass_the_disk_limit_and_are_removed() {
    let work = r#"for (int i = 0; i < 2500; i++) if (mkdir("d", 0300) || chdir("d")) return 2;"#;
    leaves_nothing(work, "output-limit");
}

#[test]
fn links_that_a_program_leaves_are_not_followed() {
    for way in Way::all() {
        let room = Room::new(way, "strict = true");
        let home = room.machine.path("home");
        let work = format!(
            r#"if (rename("../work", "../old") || symlink({home:?}, "../work")) return 1;"#
        );
        assert_all(&room.result_of("c", c_that(&work)), "accepted");
        assert_eq!(room.machine.read("home/diary"), "41\n");
    }
}

#[test]
fn parallel_cases_each_write_their_answer_in_a_fresh_folder() {
    let work = r#"FILE *out = fopen("answer.txt", "wx");
        if (!out) return 1;
        usleep(50000); fprintf(out, "%d\n", n + 1); return 0;"#;
    for way in Way::all() {
        let results = Room::new(way, "").hand_in("ada", "c", c_that(work)).grade("--jobs 8");
        assert_all(crate::support::result(&results, "ada", "next"), "accepted");
    }
}
