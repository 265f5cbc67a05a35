//! Checkers and interactors that end as testlib's do.

use super::{NEXT, QUICK, package_with_cases, sh, submit};
use crate::support::{Exam, verdicts};

fn testlib(files: &[(&str, &str)]) -> Exam {
    let exam = package_with_cases(files);
    exam.write("judge.toml", format!("seed = 7\n{QUICK}\n[[problems]]\nid = 'p'\ntestlib = true"));
    exam
}

#[test]
fn testlib_conventions_are_a_setting() {
    let checker = "read given < $2 || exit 2; read answer < $3; [ $given = 9 ] && exit 3\n[ $given = $answer ]";
    let exam = testlib(&[
        ("output_validator/check.sh", &sh(checker)),
        ("input_validators/validate.sh", &sh("read n; [ $n -le 2 ] || exit 3")),
    ]);
    assert_eq!(verdicts(&submit(&exam, "echo 2")), ["accepted", "wrong-answer"]);
    assert_eq!(verdicts(&submit(&exam, "true")), ["wrong-answer"; 2]);
    assert_eq!(submit(&exam, "echo 9")["status"], "judge-fault");
    exam.judge("check p").exits(0).says("all valid");
}

#[test]
fn no_points_is_wrong_and_an_unknown_share_is_no_grade() {
    let rows = [
        ("partially correct (0) none", 0, "failed", Some(0.0)),
        ("partially correct (0) none", 50, "failed", Some(0.0)),
        ("partially correct (1) some", 1, "judge-fault", None),
        ("points 0.0 none", 7, "failed", Some(0.0)),
        ("debug 1\npoints 0.25 some", 7, "accepted", Some(25.0)),
        ("ok found partially correct (0)", 0, "accepted", Some(100.0)),
    ];
    for (words, code, status, score) in rows {
        let checker = sh(&format!("[ -s $2 ] || exit 1; echo '{words}' >&2; exit {code}"));
        let result = submit(&testlib(&[("output_validator/check.sh", &checker)]), NEXT);
        assert_eq!(
            (result["status"].as_str(), result["score"].as_f64()),
            (Some(status), score),
            "{words}"
        );
    }
}

#[test]
fn what_an_interactor_writes_goes_to_the_checker() {
    let manifest = ("problem.yaml", "validation: custom interactive");
    let interactor = sh("cat $1; read given; echo $given > $2");
    let interactor = ("output_validators/interactor.sh", &*interactor);
    let exam =
        testlib(&[manifest, interactor, ("output_validators/check.sh", &sh("cmp -s $2 $3"))]);
    assert_eq!(verdicts(&submit(&exam, "read n; echo 2")), ["accepted", "wrong-answer"]);

    assert_eq!(submit(&testlib(&[manifest, interactor]), NEXT)["status"], "judge-fault");
    let source = ("output_validators/talk.cpp", "int main() { tout << ouf.readInt(); }");
    testlib(&[manifest, source]).judge("check p").exits(2).says("writes `tout` for a checker");
}
