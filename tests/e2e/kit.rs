//! Starting an exam, and handing students their part of it.

use crate::rules::exam;
use crate::support::{Exam, have};

#[test]
fn a_kit_holds_nothing_secret_and_judges_as_the_exam_does() {
    if !have(&["python3"]) {
        return;
    }
    let rules = "tolerance = 0.01  # SECRET\nforbid = ['eval']\ndrop = ['SECRET2']\n[[problems]]\nid = 'card-flip'";
    let exam = exam(rules, &[("secret/SECRET", "7", "SECRET"), ("secret/SECRET2", "8", "SECRET")]);
    let solution = "print(int(input()) / 3)  # SECRET";
    for (path, text) in [
        ("data/sample/1.in", "1\n"),
        ("submissions/accepted/a.py", solution),
        ("starter/forgotten.py", solution),
        ("starter/solution.py", "# Yours"),
        ("statement/problem.md", "# A third"),
        ("statement/solution.tex", "SECRET"),
        ("notes.md", "SECRET"),
    ] {
        exam.write(&format!("problems/p/{path}"), text);
    }
    exam.judge("kit problems/p/kit").exits(2);
    exam.judge("kit kit").exits(0).says("starter/forgotten.py is left out");
    exam.judge("kit kit").exits(2).says("not empty");

    for entry in walkdir::WalkDir::new(exam.path("kit")).into_iter().flatten() {
        let path = entry.path().display().to_string();
        let all = path.clone() + &std::fs::read_to_string(&path).unwrap_or_default();
        assert!(
            !["SECRET", "918273", "/secret", "/submissions"].iter().any(|it| all.contains(it)),
            "{path}"
        );
    }
    assert_eq!(exam.read("kit/problems/p/starter/solution.py"), "# Yours");
    assert_eq!(exam.read("kit/problems/p/statement/problem.md"), "# A third");
    let test = |problem: &str, source: &str| {
        exam.write("a.py", source).judge(&format!("test {problem} a.py --config kit/judge.toml"))
    };
    test("p", "print(0.333)").exits(0);
    test("p", "print(0.4)").exits(1);
    test("p", "print(eval('1/3'))").exits(1).says("forbidden");
    let answer = exam.read("kit/problems/card-flip/data/sample/1.ans");
    test("card-flip", &format!("print({answer:?}, end='')")).exits(0);
}

#[test]
fn a_new_problem_joins_the_exam_once() {
    let exam = Exam::empty();
    exam.judge("init . --empty").exits(0);
    exam.judge("grade").exits(2).says("judge new");
    let before = exam.read("judge.toml");
    exam.judge("new elsewhere/second --kind function").exits(0);
    let added = "\n[[problems]]  # A later table for this id replaces this one.\nid = \"second\"\npath = \"./elsewhere/second\"\npoints = 100\ninput = \"call\"\n";
    assert_eq!(exam.read("judge.toml"), before.clone() + added);

    exam.judge("new problems/Second").exits(2).says("another name");
    assert!(!exam.path("problems/Second").exists());
    assert_eq!(exam.read("judge.toml"), before + added);
}

#[test]
fn what_is_left_of_an_example_is_named() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::empty();
    exam.judge("init final-exam --empty").exits(0);
    assert!(exam.read("final-exam/judge.toml").contains("title = \"Final exam\"\n"));
    exam.judge("init . --empty").exits(0);
    exam.judge("new problems/half --kind function").exits(0);
    assert!(!exam.judge("kit first").exits(0).stderr.contains("example"));

    exam.write("problems/half/submissions/accepted/solution.py", "def half(n): return n / 2");
    for case in ["sample/1", "secret/ties", "secret/empty"] {
        exam.write(&format!("problems/half/data/{case}.in"), "half(8)");
    }
    exam.judge("check half").exits(1).says("problems/half/generator.py: generated case");
    std::fs::remove_file(exam.path("problems/half/generator.py")).unwrap();
    exam.judge("kit second").exits(0).says("starter/second_largest.py");
}
