//! No command writes on a hand-in or on the exam's own files.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use walkdir::WalkDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Exam, JUDGE, Run, have, skip};

pub const RIGHT: &str = "#!/bin/sh\nread n; echo $((n + 1))\n";

/// A graded exam of one student, `ada`, with one override.
pub fn decided() -> Exam {
    let exam = Exam::next("");
    exam.write("submissions/ada/next.sh", RIGHT).grade("");
    exam.judge("override ada next 90 --reason Style").exits(0);
    exam
}

fn contents(exam: &Exam) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = WalkDir::new(exam.path("")).into_iter();
    let entries = entries.filter_entry(|entry| entry.file_name() != ".judge-cache").flatten();
    entries.map(|entry| (entry.path().into(), fs::read(entry.path()).ok())).collect()
}

#[track_caller]
fn refuses(exam: &Exam, command: &str) {
    let before = contents(exam);
    let run = exam.judge(command);
    assert!(
        run.code == Some(2) && run.stderr.contains("somewhere else"),
        "{command}: {}",
        run.stderr
    );
    assert!(contents(exam) == before, "{command}");
}

#[test]
fn no_spelling_of_an_output_reaches_the_exam_or_a_hand_in() {
    let exam = decided();
    exam.write("elsewhere/ben/next.sh", RIGHT);
    for (target, link) in [
        ("decisions.toml", "soft"),
        ("submissions", "class"),
        ("submissions/ada/new.csv", "dangling"),
        ("../elsewhere/ben", "submissions/ben"),
    ] {
        symlink(target, exam.path(link)).unwrap();
    }
    fs::hard_link(exam.path("submissions/ada/next.sh"), exam.path("hard")).unwrap();
    let absolute = exam.path("judge.toml").display().to_string();
    for path in [
        "decisions.toml",
        &absolute,
        "results/../judge.toml",
        "submissions/ada/next.sh",
        "submissions/grades.csv",
        "problems/next/data/secret/1.ans",
        "results/feedback/ada.html",
        "soft",
        "class/ada/next.sh",
        "dangling",
        "hard",
        "elsewhere/ben/next.sh",
    ] {
        for command in ["export csv -o", "grade --json", "test next submissions/ada --json"] {
            refuses(&exam, &format!("{command} {path}"));
        }
    }
    refuses(&exam, "export csv -o results/results.json");
    refuses(&exam, "test next submissions/ada --json results/results.json");
    exam.judge("grade --json results/results.json").exits(0);
    for path in ["grades.csv", "grades.csv", "results/grades.csv", "/dev/null"] {
        exam.judge(&format!("export csv -o {path}")).exits(0);
    }
}

#[test]
fn what_a_command_reads_is_never_its_output() {
    let exam = Exam::next("");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("ada/next.sh", SimpleFileOptions::default()).unwrap();
    zip.write_all(RIGHT.as_bytes()).unwrap();
    exam.write("download", zip.finish().unwrap().into_inner()).write("mine.sh", RIGHT);
    exam.write("spare/data/secret/1.in", "1").write("spare/data/secret/1.ans", "2");
    exam.write("other.toml", exam.read("judge.toml"));
    refuses(&exam, "grade download --json download");
    refuses(&exam, "grade download --json decisions.toml");
    refuses(&exam, "grade download --config other.toml --json other.toml");
    refuses(&exam, "test next mine.sh --json ./mine.sh");
    refuses(&exam, "test ./spare mine.sh --json spare/data/secret/1.ans");
    exam.grade("download --json copy.json");
    refuses(&exam, "export csv -o download");
    refuses(&exam, "export csv --results copy.json -o copy.json");
}

#[test]
fn a_test_may_write_its_results_in_the_folder_that_it_tests() {
    let exam = Exam::next("");
    exam.write("mine/next.sh", RIGHT).write("mine/settings.json", "{}");
    for _ in 0..2 {
        exam.judge("test next mine --json mine/out.json").exits(0);
    }
    refuses(&exam, "test next mine --json mine/next.sh");
    refuses(&exam, "test next mine --json mine/settings.json");
}

#[test]
fn cases_and_folders_may_be_added_to_problems_but_replace_nothing() {
    let exam = decided();
    for command in [
        "gen card-flip --out submissions/ada",
        "gen card-flip --out new/../submissions/practice",
        "gen card-flip --out results/feedback",
        "package card-flip submissions",
        "new submissions/largest",
        "init submissions/ada",
    ] {
        refuses(&exam, command);
    }
    exam.judge("gen card-flip --seed 2 --out problems/next/data/secret").exits(0);
    refuses(&exam, "gen magic-cards --seed 1 --count 2 --out problems/next/data/secret");
    exam.judge("new problems/largest").exits(0);

    exam.write("submissions/logs/next.sh", RIGHT).configure(&["next"], "cache = 'submissions'");
    refuses(&exam, "clean");
}

#[test]
fn decisions_in_another_encoding_are_refused_and_kept() {
    let exam = decided();
    let saved = [exam.read("decisions.toml").as_bytes(), b"# Ren\xe9e's appeal\n"].concat();
    exam.write("decisions.toml", &saved);
    exam.judge("override ada next 80 --reason Late").exits(2).says("Save the file as UTF-8");
    assert_eq!(fs::read(exam.path("decisions.toml")).unwrap(), saved);
}

#[test]
fn drafts_in_the_cache_are_removed_unless_another_judge_is_at_work() {
    let exam = decided();
    let draft = ".judge-cache/shared/.tmpAb12Cd/header.gch";
    let other_judge = fs::File::open(exam.path(".judge-cache/shared")).unwrap();
    other_judge.lock_shared().unwrap();
    exam.write(draft, "").grade("");
    assert!(exam.path(draft).exists());
    other_judge.unlock().unwrap();
    exam.grade("");
    assert!(!exam.path(draft).parent().unwrap().exists());
}

/// Runs `script` where its mounts are seen by nobody else. `None` if the test must skip.
fn in_own_mounts(exam: &Exam, script: &str) -> Option<Run> {
    let run = |script| {
        let mut unshare = Command::new("unshare");
        unshare.args(["--mount", "sh", "-ec", script]).env("JUDGE", JUDGE);
        Run::of(unshare.current_dir(exam.path("")))
    };
    let can_mount =
        have(&["unshare"]) && (run("true").code == Some(0) || skip("mounting needs root"));
    can_mount.then(|| run(script))
}

#[test]
fn an_override_on_a_full_disk_says_that_it_was_saved() {
    let exam = decided();
    let script = r#"mkdir disk && mount -t tmpfs -o size=1m tmpfs disk
        cp -a results disk && mount --bind disk/results results
        head -c 2M /dev/zero >disk/ballast || true
        "$JUDGE" override ada next 70 --reason Late"#;
    let Some(run) = in_own_mounts(&exam, script) else { return };
    run.exits(3).says("the decision is saved").says("No space left");
    exam.judge("export csv").exits(0).says("ada,70,");
}

#[test]
fn a_read_only_exam_can_test_a_program() {
    let script = r#"mount --bind -o ro . . && cd "$PWD"
        "$JUDGE" test next submissions/ada/next.sh
        "$JUDGE" grade --shard 1/1 || echo "the shard ended with $?""#;
    let exam = Exam::next("");
    exam.write("submissions/ada/next.sh", RIGHT);
    let Some(run) = in_own_mounts(&exam, script) else { return };
    run.exits(0).says("nothing is cached").says("the shard ended with 3");
}
