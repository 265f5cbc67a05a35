//! What a program prints, and the files that it writes.

use std::fs;

use walkdir::WalkDir;

use super::{assert_fails, is_accepted, is_stopped, room};
use crate::isolation::room::{Way, assert_all, c_that};
use crate::support::{Exam, Run, result};

fn reports(exam: &Exam) -> Vec<Vec<u8>> {
    let entries = WalkDir::new(exam.path("results")).into_iter().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| fs::read(entry.path()).unwrap())
        .collect()
}

#[test]
fn a_flood_on_either_stream_is_cut_and_its_start_shown() {
    for (way, stream) in Way::MODES.into_iter().flat_map(|way| [(way, "stdout"), (way, "stderr")]) {
        let room = room(way, "");
        let flood = format!(
            r#"static char block[100000]; memset(block, 'x', sizeof block);
            fputs("it began so\n", {stream});
            for (int i = 0; i < 1000; i++) fwrite(block, 1, sizeof block, {stream});"#
        );
        let result = room.result_of("c", c_that(&flood));
        assert_fails(&result, "output-limit", "printed more than 8 MiB");
        assert!(
            result["cases"][0]["failure"]["detail"].as_str().unwrap().starts_with("it began so")
        );
        assert!(reports(&room.exam).concat().len() < 500_000);
    }
}

#[test]
fn raw_bytes_spoil_no_report_and_drive_no_terminal() {
    let room = room(Way::FULL, "");
    let print = |stream| {
        format!(r#"fwrite("\xff\xfe\x80\0\033]0;title\a\033[2J\xc2\x9b\n", 1, 21, {stream});"#)
    };
    room.hand_in("ada", "c", c_that(&format!("putchar('x'); {}", print("stdout"))));
    room.hand_in("ben", "c", c_that(&format!("putchar('x'); {} abort();", print("stderr"))));
    // Forced colour stops escapes from being stripped only because this is no terminal.
    let shown = ["grade", "explain ada", "explain ben"]
        .map(|command| Run::of(room.judge(command).env("CLICOLOR_FORCE", "1")).exits(0).stdout);

    assert_all(result(&room.exam.results(), "ada", "next"), "wrong-answer");
    assert_all(result(&room.exam.results(), "ben", "next"), "runtime-error");
    let reports = reports(&room.exam).into_iter().map(|bytes| String::from_utf8(bytes).unwrap());
    for text in reports.chain(shown) {
        for raw in ["\0", "\x07", "\x1b]", "\x1b[2J"] {
            assert!(!text.contains(raw), "{raw:?} in {text}");
        }
    }
}

/// C that writes so many KiB to each of so many files, opened by the expression `open`.
fn writing(files: u32, kib: u32, open: &str) -> String {
    format!(
        r#"for (int i = 0; i < {files}; i++) {{
            static char name[32], block[1024];
            sprintf(name, "%d", i);
            int file = {open};
            for (int k = 0; k < {kib}; k++) write(file, block, sizeof block);
        }}"#
    )
}

const CREATE: &str = "creat(name, 0600)";

#[test]
fn files_within_the_disk_limit_are_fine() {
    is_accepted("disk = 1", &c_that(&writing(3, 300, CREATE)));
}

#[test]
fn one_large_file_or_many_small_ones_pass_the_disk_limit() {
    for work in [writing(1, 20_000, CREATE), writing(900, 0, CREATE)] {
        is_stopped("disk = 1", &work, "output-limit", "1 MiB of files");
    }
}

#[test]
fn a_file_with_no_name_passes_the_disk_limit_too() {
    let work = writing(1, 20_000, &format!("{CREATE}; unlink(name)"));
    is_stopped("disk = 1", &work, "output-limit", "1 MiB of files");
}

#[test]
fn an_unreadable_folder_hides_nothing_from_the_disk_limit() {
    let work = format!(r#"mkdir("den", 0300); chdir("den"); {}"#, writing(8, 500, CREATE));
    for way in Way::all() {
        assert_all(&room(way, "disk = 1").result_of("c", c_that(&work)), "output-limit");
    }
}

#[test]
fn reserving_space_does_not_get_round_the_disk_limit() {
    let work = r#"int fallocate(int, int, off_t, off_t), keep_size = 1;
        if (fallocate(creat("room", 0600), keep_size, 0, 32 << 20) == 0) return 1;"#;
    is_accepted("disk = 1", &c_that(work));
}
