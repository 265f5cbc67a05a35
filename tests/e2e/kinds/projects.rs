use super::{example, marks};
use crate::support::{Exam, Run, have, result};

/// Hands in the solution's files in `folder`, as `change` leaves each.
fn hand_in(exam: &Exam, folder: &str, change: impl Fn(String) -> String) {
    let solution = "problems/p/submissions/accepted/solution";
    for entry in exam.path(solution).read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        exam.write(
            &format!("submissions/{folder}/{name}"),
            change(exam.read(&format!("{solution}/{name}"))),
        );
    }
}

#[test]
fn a_project_is_built_anew_by_its_own_makefile() {
    if !have(&["make", "gcc"]) {
        return;
    }
    let exam = example("make");
    hand_in(&exam, "windows/final version", |text| text.replace('\n', "\r\n"));
    hand_in(&exam, "stale", |text| text.replace("count++", "count += 2"));
    exam.write("submissions/stale/count", "#!/bin/sh\necho 3");
    hand_in(&exam, "broken", |text| text.replace("return count;", "return total;"));
    hand_in(&exam, "misnamed", |text| text.replace("-o count", "-o main"));
    exam.write("submissions/broken/notes.py", "print(1)");
    let results = exam.grade("");
    assert!(results.to_string().contains(r#""path":"notes.py""#), "it is no part of the project");
    let marks = ["windows", "stale", "broken", "misnamed"].map(|student| marks(&results, student));
    assert_eq!(marks, ["aaaa", "wwaa", "compile-error", "compile-error"]);
    assert_eq!(result(&results, "broken", "p")["diagnosis"]["file"], "words.c");
}

#[test]
fn right_code_with_a_wrong_build_file_goes_to_a_person() {
    if !have(&["make", "gcc"]) {
        return;
    }
    let exam = example("make");
    let misnamed = |text: String| text.replace("count:", "main:").replace("-o count", "-o main");
    hand_in(&exam, "misnamed", |text| misnamed(text).replace("words.c", "lib.c"));
    let path = |path| exam.path(&format!("submissions/{path}"));
    std::fs::rename(path("misnamed/words.c"), path("misnamed/lib.c")).unwrap();
    hand_in(&exam, "unlinked", |text| text.replace("main.c words.c\n", "main.c\n"));
    hand_in(&exam, "missing/src", |text| text);
    hand_in(&exam, "wrong", |text| text.replace("return count;", "return total;"));
    for file in ["missing/src/Makefile", "wrong/Makefile"] {
        std::fs::remove_file(path(file)).unwrap();
    }
    let results = exam.grade("");
    let doubt = |student| {
        assert_eq!(marks(&results, student), "compile-error");
        result(&results, student, "p")["doubts"][0]["summary"].as_str()
    };
    let renamed = "With its program named `count` in place of `main`, it passes 4 of 4 cases.";
    let replaced = "With the solution's Makefile, it passes 4 of 4 cases.";
    assert_eq!(
        ["misnamed", "unlinked", "missing", "wrong"].map(doubt),
        [Some(renamed), Some(replaced), Some(replaced), None]
    );
}

#[test]
fn commands_are_refused_where_they_would_not_be_run() {
    if !have(&["python3"]) {
        return;
    }
    for kind in ["function", "unit-tests", "sql"] {
        let exam = example(kind);
        exam.write("judge.toml", exam.read("judge.toml") + "build = 'make'\nrun = './p'\n");
        exam.write("submissions/ann/p.py", "");
        for command in ["grade", "kit kit"] {
            exam.judge(command).exits(2).says("`build` and `run` do not work with");
        }
    }
}

#[test]
fn the_instructors_files_replace_the_students_and_leaks_are_found() {
    if !have(&["make", "cmake", "gcc"]) {
        return;
    }
    let exam = example("cmake");
    exam.write("judge.toml", exam.read("judge.toml") + "memory_errors = true\n");
    hand_in(&exam, "right/count", |text| text);
    exam.write("submissions/right/count/CMakeLists.txt", "nonsense(");
    exam.write("submissions/leaks/tests/Makefile", "check: check.c");
    exam.write("submissions/leaks/tests/check.c", "int main(void) {}");
    hand_in(&exam, "leaks", |text| {
        text.replace("int count = 0;", "int count = !__builtin_malloc(8);")
    });
    let results = exam.grade("");
    assert_eq!(["right", "leaks"].map(|student| marks(&results, student)), ["aaaa", "rrra"]);
}

#[test]
fn memory_is_checked_however_the_makefile_calls_the_compiler() {
    if !have(&["make", "gcc"]) {
        return;
    }
    let exam = example("make");
    exam.write("judge.toml", exam.read("judge.toml") + "memory_errors = true\n");
    let compilers = ["gcc -fsanitize=address", "/usr/bin/gcc", "gcc -static"];
    for (at, compiler) in compilers.iter().enumerate() {
        for (kind, start) in [("right", "0"), ("leaks", "!__builtin_malloc(8)")] {
            hand_in(&exam, &format!("{kind}{at}"), |text| {
                text.replace("count = 0;", &format!("count = {start};"))
            });
            exam.write(
                &format!("submissions/{kind}{at}/Makefile"),
                format!("count:\n\t{compiler} *.c -o count"),
            );
        }
    }
    let results = exam.grade("");
    for (at, compiler) in compilers.iter().enumerate() {
        let marks = ["right", "leaks"].map(|kind| marks(&results, &format!("{kind}{at}")));
        assert_eq!(marks, ["aaaa", "rrra"], "{compiler}");
    }
    assert!(!exam.read("results/report.html").contains("Output line"));
}

#[test]
fn a_missing_tool_is_named_and_is_nobodys_grade() {
    if !have(&["gcc"]) {
        return;
    }
    let exam = example("cmake");
    hand_in(&exam, "right", |text| text);
    exam.write("submissions/other/p.rb", "puts 3");
    std::fs::create_dir(exam.path("bin")).unwrap();
    std::os::unix::fs::symlink("/usr/bin/gcc", exam.path("bin/gcc")).unwrap();
    let judge = |command| Run::of(exam.command(command).env("PATH", exam.path("bin")));
    judge("check").exits(1).says("sudo apt-get install cmake make ruby\n");
    judge("grade").says("install the package make");
    let results = exam.results();
    assert_eq!(marks(&results, "right"), "judge-fault");
    assert!(result(&results, "right", "p")["score"].is_null());
}
