//! A package's own output validators.

use super::{MODERN, NEXT, QUICK, package_with_cases, sh, submit};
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
fn testlib_conventions_are_a_setting() {
    let checker = "read given < $2 || exit 2; read answer < $3; [ $given = 9 ] && exit 3\n[ $given = $answer ]";
    let exam = package_with_cases(&[
        ("output_validator/check.sh", &sh(checker)),
        ("input_validators/validate.sh", &sh("read n; [ $n -le 2 ] || exit 3")),
    ]);
    exam.write("judge.toml", format!("seed = 7\n{QUICK}\n[[problems]]\nid = 'p'\ntestlib = true"));
    assert_eq!(verdicts(&submit(&exam, "echo 2")), ["accepted", "wrong-answer"]);
    assert_eq!(verdicts(&submit(&exam, "true")), ["wrong-answer"; 2]);
    assert_eq!(submit(&exam, "echo 9")["status"], "judge-fault");
    exam.judge("check p").exits(0).says("all valid");
}
