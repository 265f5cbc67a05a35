//! Regrades redo only what changed, and nothing that befalls the cache changes a grade.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use walkdir::WalkDir;

use serde_json::Value;

use crate::support::{Exam, JUDGE, Run, grades, have, result, shipped, skip};

const RIGHT: &str = "print(int(input()) + 1)\n";
const WRONG_FROM_50: &str = "print(int(input()) % 50 + 1)\n";
const READS_A_FILE: &str = "print(int(open('numbers.txt').read()) + 1)\n";

/// The names of the cache's whole entries, in order. What was done twice is there twice.
pub fn entries(exam: &Exam) -> Vec<[u8; 32]> {
    let mut names = Vec::new();
    for journal in files(exam, ".judge-cache/entries").flat_map(fs::read) {
        let mut rest = &journal[..];
        while let Some((name, after)) = rest.split_first_chunk()
            && let Some((length, after)) = after.split_first_chunk()
            && let Some(after) = after.get(u64::from_le_bytes(*length) as usize..)
        {
            names.push(*name);
            rest = after;
        }
    }
    names.sort();
    names
}

fn files(exam: &Exam, folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let found = WalkDir::new(exam.path(folder)).into_iter().flatten();
    found.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

fn class(programs: &[&str]) -> Option<Exam> {
    let exam = Exam::next("");
    for (number, source) in programs.iter().enumerate() {
        exam.write(&format!("submissions/s{number}/next.py"), source);
    }
    have(&["python3"]).then_some(exam)
}

#[test]
fn new_points_and_credits_rerun_nothing() {
    let Some(exam) = class(&[RIGHT, WRONG_FROM_50, READS_A_FILE]) else { return };
    exam.grade("");
    let before = entries(&exam);
    assert!(!before.is_empty());

    exam.configure(
        &["next"],
        "[judging]\nwrong_format_credit = 0.5\n[allowances]\ninput-file = 0.9",
    );
    exam.write("judge.toml", exam.read("judge.toml") + "points = 10\n");
    assert_eq!(result(&exam.grade(""), "s2", "next")["score"], 9.0);
    assert_eq!(entries(&exam), before);
}

#[test]
fn a_new_fixture_runs_once_for_each_distinct_program() {
    let Some(exam) = class(&[RIGHT, RIGHT, "print(1 + int(input()))\n"]) else { return };
    exam.grade("");
    let before = entries(&exam).len();
    exam.write("problems/next/data/secret/0.in", "7\n");
    exam.write("problems/next/data/secret/0.ans", "8\n");
    exam.grade("");
    assert_eq!(entries(&exam).len(), before + 2);
}

#[test]
fn a_changed_source_or_limit_is_run_again() {
    let slow = "import time\nwhile time.process_time() < 0.4: pass\nprint(int(input()) + 1)\n";
    let Some(exam) = class(&[WRONG_FROM_50]) else { return };
    let status = || result(&exam.grade(""), "s0", "next")["status"].clone();
    assert_eq!(status(), "failed");
    exam.write("submissions/s0/next.py", slow);
    assert_eq!(status(), "accepted");
    exam.configure(&["next"], "[limits]\ntime = 0.05");
    assert_eq!(status(), "failed");
}

#[test]
fn damaged_entries_are_redone() {
    let Some(exam) = class(&[RIGHT, WRONG_FROM_50]) else { return };
    let sound = grades(&exam.grade(""));
    let (whole, journals) = (entries(&exam), files(&exam, ".judge-cache/entries").count());
    // An entry with a flipped bit stays in its file, beside the one that replaces it.
    let clear: fn(&mut Vec<u8>) = Vec::clear;
    for (damage, left_behind) in [
        (clear, 0),
        (|bytes| bytes.truncate(bytes.len() - 1), 0),
        (|bytes| bytes[41] ^= 1, journals),
    ] {
        for path in files(&exam, ".judge-cache/entries") {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        assert_eq!(grades(&exam.grade("")), sound);
        let mended = entries(&exam);
        assert!(whole.iter().all(|name| mended.contains(name)));
        assert_eq!(mended.len(), whole.len() + left_behind);
        exam.grade("");
        assert_eq!(entries(&exam), mended);
    }
}

#[test]
fn a_fault_is_not_remembered() {
    let Some(exam) = class(&[RIGHT]) else { return };
    Run::of(exam.command("grade").env("PATH", exam.path("no-tools"))).exits(3);
    assert_eq!(result(&exam.results(), "s0", "next")["status"], "judge-fault");
    assert_eq!(result(&exam.grade(""), "s0", "next")["status"], "accepted");
}

#[test]
fn a_killed_grading_resumes() {
    let Some(exam) = class(&[RIGHT, WRONG_FROM_50]) else { return };
    exam.hold_scripts().write("submissions/z/next.sh", "#!/bin/sh\nread n; echo $((n + 1))");
    let mut judge = exam.command("grade --jobs 1").stdout(Stdio::null()).spawn().unwrap();
    while entries(&exam).len() < 2 && judge.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    judge.kill().unwrap();
    assert!(!judge.wait().unwrap().success(), "the grading ended before it was killed");
    std::fs::remove_file(exam.path("gate")).unwrap();

    let kept = entries(&exam);
    let resumed = exam.grade("");
    let all = entries(&exam);
    assert!(kept.iter().all(|name| all.iter().filter(|&other| other == name).count() == 1));
    assert_eq!(grades(&resumed), grades(&exam.grade("--no-cache")));
}

#[test]
fn a_full_disk_is_named_and_leaves_the_previous_results() {
    let Some(exam) = class(&[RIGHT]) else { return };
    let in_own_mounts = |script: &str| {
        let mut unshare = Command::new("unshare");
        unshare.args(["--mount", "sh", "-ec", script]).env("JUDGE", JUDGE);
        Run::of(unshare.current_dir(exam.path("")))
    };
    if !have(&["unshare"])
        || in_own_mounts("true").code != Some(0) && !skip("mounting a small disk needs root")
    {
        return;
    }
    exam.grade("");
    exam.write("submissions/late/next.py", WRONG_FROM_50);
    for (folder, complaint) in
        [(".judge-cache", "cannot write to the cache"), ("results", "cannot write the results")]
    {
        let script = format!(
            r#"rm -rf previous disk && cp -a results previous && mkdir disk
            mount -t tmpfs -o size=1m tmpfs disk
            cp -a {folder} disk && mount --bind disk/{folder} {folder}
            head -c 2M /dev/zero >disk/ballast || true
            "$JUDGE" grade 2>&1 || echo "judge ended with $?"
            diff -r -x .unfinished previous results"#
        );
        let run = in_own_mounts(&script).exits(0).says("judge ended with 3").says(complaint);
        assert!(run.stdout.contains("No space left"), "{}", run.stdout);
    }
}

#[test]
fn two_judges_share_a_cache_and_a_results_folder() {
    let Some(exam) = class(&[RIGHT, WRONG_FROM_50, READS_A_FILE]) else { return };
    std::thread::scope(|scope| {
        for name in ["first", "second"] {
            let exam = &exam;
            scope.spawn(move || exam.judge(&format!("grade --json {name}.json")).exits(0));
        }
    });
    let written = ["first.json", "second.json", "results/results.json"]
        .map(|path| grades(&serde_json::from_str(&exam.read(path)).unwrap()));
    assert_eq!(written.to_vec(), vec![grades(&exam.grade("--no-cache")); 3]);
}

#[test]
fn clean_empties_the_cache_and_nothing_else() {
    let Some(exam) = class(&[RIGHT]) else { return };
    let graded = exam.grade("");
    exam.write(".judge-cache/notes.txt", "mine");
    exam.judge("clean").exits(0);
    assert_eq!((exam.results(), exam.read(".judge-cache/notes.txt")), (graded, "mine".into()));
    exam.grade("--no-cache");
    assert!(entries(&exam).is_empty());
}

#[test]
fn speed_ups_change_no_grade() {
    if !have(&["g++", "javac", "java"]) {
        return;
    }
    let exam = Exam::next("[judging]\ncounterexamples = false");
    let cpp = |headers: &str, step: usize| {
        format!(
            "#include <iostream>\n{headers}int main() {{ int n; std::cin >> n; std::cout << std::vector<int>(n + {step}).size(); }}\n"
        )
    };
    for step in 1..=4 {
        exam.write(&format!("submissions/cpp{step}/next.cpp"), cpp("#include <vector>\n", step));
    }
    // Last, when a precompiled header that would hide its mistake is ready.
    exam.write("submissions/without-include/next.cpp", cpp("", 1));
    for step in 1..=4 {
        let body =
            format!("System.out.println(new java.util.Scanner(System.in).nextInt() + {step});");
        let source =
            format!("public class Next {{ public static void main(String[] a) {{ {body} }} }}\n");
        exam.write(&format!("submissions/java{step}/Next.java"), source);
    }
    let large =
        "class A { public static void main(String[] a) { byte[][] rows = new byte[340][600_000];
        System.out.println(new java.util.Scanner(System.in).nextInt() + rows.length - 339); } }";
    exam.write("submissions/java-large/A.java", large);

    let fast = exam.grade("");
    assert_eq!(result(&fast, "java-large", "next")["status"], "accepted");
    assert!(files(&exam, ".judge-cache/shared").any(|path| path.ends_with("headers.h.gch")));
    assert_eq!(result(&fast, "without-include", "next")["allowances"][0], "missing-include");
    assert_eq!(grades(&fast), grades(&exam.grade("--no-speed-ups --no-cache")));
}

#[test]
fn a_c_program_is_the_same_when_linked_against_the_short_libraries() {
    if !have(&["gcc", "nm"]) {
        return;
    }
    let exam = Exam::next("[judging]\ncounterexamples = false");
    let bodies = [
        "n++;",
        "n = sqrt(pow(n + 1, 2));",
        "char s[20]; sprintf(s, \"%d\", n); n = atoi(s) + strlen(s) / strlen(s);",
        "n += getppid() >= 0;",
        "n += fflush(stdout) + 1;",
        "n = absent(n);",
        "free(malloc(n)); free((char *)malloc(n) + n);",
        // Where things lie decides what a write past an array's end does.
        "printf(\"%ld \", (char *)after - (char *)before); n = (char *)after - (char *)main;",
    ];
    for (at, body) in bodies.iter().enumerate() {
        let headers =
            ["stdio", "stdlib", "string", "math"].map(|it| format!("#include <{it}.h>\n"));
        let main = format!("int main() {{ int n; scanf(\"%d\", &n); {body} printf(\"%d\", n); }}");
        exam.write(
            &format!("submissions/c{at}/next.c"),
            headers.concat() + "int before[3] = {1}, after[3];" + &main,
        );
    }
    let cases = |results: &Value| -> Vec<_> {
        let case = |at| result(results, &format!("c{at}"), "next")["cases"][0].clone();
        (0..bodies.len())
            .map(case)
            .map(|it| format!("{} {}", it["verdict"], it["failure"]))
            .collect()
    };
    // With one job, the first program waits for the libraries.
    let fast = cases(&exam.grade("--jobs 1"));
    assert!(files(&exam, ".judge-cache/shared").any(|path| path.ends_with("libm.so")));
    assert!(
        fast[..5].iter().all(|case| case.starts_with("\"accepted")) && fast[7].contains("got `"),
        "{fast:?}"
    );
    assert_eq!(fast, cases(&exam.grade("--no-speed-ups --no-cache")));
}

#[test]
fn a_library_that_is_installed_later_is_found() {
    let system = Exam::empty();
    system.write("include/vendor/other.h", "");
    let folder = system.path("include").display().to_string();
    let exam = Exam::next(&format!(
        "[languages.c]\nreads = ['{folder}']\nbuild = 'gcc -I{folder} -o program {{sources}}'"
    ));
    let source = "#include <stdio.h>\n#include <vendor/step.h>
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\", n + STEP); }";
    exam.write("submissions/a/next.c", source);
    let status = || result(&exam.grade(""), "a", "next")["status"].clone();
    assert_eq!(status(), "compile-error");
    system.write("include/vendor/step.h", "#define STEP 1");
    assert_eq!(status(), "accepted");
}

#[test]
fn a_large_class_has_its_grades_before_its_bugs_are_looked_for() {
    let exam = Exam::of(&["card-combinations"], "");
    let wrong = shipped("problems/card-combinations/submissions/wrong_answer/unsorted.c");
    for student in 0..31 {
        exam.write(&format!("submissions/s{student}/card-combinations.c"), &wrong);
    }
    let first = exam.judge("grade").exits(0).says("They are in the report.").stdout;
    let (grades_part, _) = first.split_once("The grades are in.").unwrap();
    assert!(grades_part.contains("31 students") && first.matches("Median").count() == 1, "{first}");
    let results = exam.results();
    assert!(result(&results, "s0", "card-combinations")["counterexample"].is_object());

    assert!(!exam.judge("grade").exits(0).stdout.contains("The grades are in."));
    assert_eq!(grades(&results), grades(&exam.results()));
}
