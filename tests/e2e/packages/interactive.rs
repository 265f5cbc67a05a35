//! Problems whose output validator talks to the program.

use super::{NEXT, package, sh, submit};
use crate::support::{Exam, have, verdicts};

fn interactive(name: &str, interactor: &str) -> Exam {
    package(&[
        ("problem.yaml", "validation: custom interactive\nlimits: {time_limit: 0.5}"),
        ("data/secret/1.in", "41\n"),
        (&format!("output_validators/{name}"), interactor),
    ])
}

#[test]
fn whoever_ends_first_decides() {
    let interactor =
        r#"read n < $1; echo $n; read given; [ "$given" = $((n + 1)) ] && exit 42; exit 43"#;
    let exam = interactive("ask.sh", &sh(interactor));
    let rows = [
        (NEXT, "accepted"),
        ("read n; echo 0; read more || exit 1", "wrong-answer"),
        ("read n; echo 42; read more || exit 1", "runtime-error"),
        ("read n; read more", "time-limit"),
        ("exec yes 0", "wrong-answer"),
    ];
    for (program, verdict) in rows {
        assert_eq!(verdicts(&submit(&exam, program)), [verdict], "{program}");
    }
}

#[test]
fn a_program_that_talks_forever_and_never_reads_runs_out_of_time() {
    let exam = interactive("echo.sh", &sh("while read line; do echo $line; done; exit 43"));
    let result = submit(&exam, "exec yes 0123456789012345678901234567890123456789");
    assert_eq!(verdicts(&result), ["time-limit"], "{result}");
}

#[test]
fn a_program_that_leaves_early_does_not_break_the_interactor() {
    let exam = interactive("late.sh", &sh("read nothing; echo late; exit 43"));
    assert_eq!(verdicts(&submit(&exam, "true")), ["wrong-answer"]);
}

#[test]
fn an_interactor_that_checks_its_writes_outlives_the_program() {
    if have(&["python3"]) {
        let interactor = "import sys\nsys.stdin.read()\nprint('late', flush=True)\nsys.exit(43)";
        assert_eq!(
            verdicts(&submit(&interactive("late.py", interactor), "true")),
            ["wrong-answer"]
        );
    }
}
