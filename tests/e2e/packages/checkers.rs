//! A package's own output validators.

use super::{MODERN, NEXT, add_cases, package_with_cases, sh, submit};
use crate::support::{have, result, verdicts};

/// Accepts any number above the input.
const ABOVE: &str = r#"read n < $1; read given; [ "$given" -gt $n ] && exit 42
echo too small > $3judgemessage.txt; exit 43"#;

#[test]
fn a_checker_decides_and_says_why() {
    let layouts = [
        ("validation: custom", "output_validators/above.sh"),
        (MODERN, "output_validator/above.sh"),
    ];
    for (manifest, path) in layouts {
        let exam = package_with_cases(&[
            ("problem.yaml", manifest),
            (path, &sh(ABOVE)),
            ("output_validators/README.md", "Not a checker."),
        ]);
        let result = submit(&exam, "echo 2");
        assert_eq!(verdicts(&result), ["accepted", "wrong-answer"]);
        assert!(result["cases"][1].to_string().contains("too small"), "{result}");
    }
}

#[test]
fn a_checker_may_bring_scripts_to_build_and_run_it() {
    if !have(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\nint main() { return getchar() == '7' ? 42 : 43; }";
    let (compile, run) = (sh("gcc -o seven seven.c"), sh("exec ./seven \"$@\""));
    let scripts: [&[(&str, &str)]; 2] = [
        &[("output_validator/build", &compile), ("output_validator/run", &run)],
        &[("output_validator/build", &sh("gcc -o run seven.c"))],
    ];
    for scripts in scripts {
        let exam = package_with_cases(&[scripts, &[("output_validator/seven.c", source)]].concat());
        assert_eq!(
            verdicts(&submit(&exam, "read n; echo $((n + 6))")),
            ["accepted", "wrong-answer"]
        );
    }
}

#[test]
fn a_broken_checker_is_the_judges_fault() {
    for checker in ["kill -SEGV $$", "exit 0", "echo 51 > $3score.txt; exit 42"] {
        let exam = package_with_cases(&[
            ("problem.yaml", &format!("{MODERN}type: scoring")),
            ("output_validator/check.sh", &sh(checker)),
        ]);
        exam.write("submissions/ada/p.sh", sh(NEXT));
        exam.judge("grade").exits(3);
        let results = exam.results();
        let result = result(&results, "ada", "p");
        assert_eq!(result["status"], "judge-fault", "{checker}");
        assert!(result["score"].is_null());
    }
}

#[test]
fn check_finds_a_checker_that_fails_on_no_output() {
    let exam = package_with_cases(&[("output_validator/check.sh", &sh("read n && exit 42"))]);
    exam.judge("check p").exits(1).says("FAIL  trivial outputs");
}

#[test]
fn students_get_the_team_message_and_never_the_judges() {
    let checker = "echo key-is-7 > $3judgemessage.txt; echo try-again > $3teammessage.txt; exit 43";
    let exam = package_with_cases(&[
        ("output_validator/check.sh", &sh(checker)),
        ("submissions/accepted/next.sh", &sh(NEXT)),
    ]);
    exam.configure(&["p"], "");
    add_cases(&exam, &[("sample/1", 9)]);
    exam.write("submissions/ada/p.sh", sh("echo 0"));
    exam.grade("");
    let gradescope = exam.judge("export gradescope").exits(0).stdout;
    for seen in [exam.read("results/feedback/ada.html"), gradescope] {
        assert!(seen.contains("try-again") && !seen.contains("key-is-7"), "{seen}");
    }
    assert!(exam.read("results/report.html").contains("key-is-7"));
}

#[test]
fn a_capital_c_is_cpp() {
    if have(&["g++"]) {
        let source = "#include <cstdio>\nint main() { return std::getchar() == EOF ? 43 : 42; }";
        let exam = package_with_cases(&[("output_validator/check.C", source)]);
        assert_eq!(submit(&exam, NEXT)["status"], "accepted");
    }
}
