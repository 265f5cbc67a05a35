mod exports;
mod nothing_lost;
mod released;

use crate::support::{Exam, Run, result, shipped};

#[test]
fn a_new_exam_grades_a_student_and_takes_a_dropped_in_fixture() {
    let exam = Exam::empty();
    exam.judge("grade").exits(2).says("judge init");
    exam.judge("init midterm").exits(0);
    let settings = exam.read("midterm/judge.toml");
    exam.judge("init midterm").exits(2).says("already exists");
    exam.judge("init final").exits(0);
    assert_eq!(exam.read("midterm/judge.toml"), settings);
    assert_ne!(exam.read("final/judge.toml"), settings);

    exam.write(
        "midterm/submissions/ada/card-flip.c",
        shipped("problems/card-flip/submissions/accepted/arrays.c"),
    );
    exam.write("midterm/problems/card-flip/data/secret/mine.in", "1 2 fc2 UC3 L 0 0");
    exam.judge("grade --config midterm/judge.toml --json copy.json").exits(0).says("ada");
    assert_eq!(exam.read("copy.json"), exam.read("midterm/results/results.json"));
    let results = serde_json::from_str(&exam.read("copy.json")).unwrap();
    let flip = result(&results, "ada", "card-flip");
    assert!(
        flip["score"] == 100.0
            && flip["cases"].as_array().unwrap().iter().any(|case| case["name"] == "secret/mine")
    );
    assert_eq!(result(&results, "ada", "magic-cards")["status"], "missing");
}

#[test]
fn a_bad_fixture_or_setting_stops_the_grading_by_name() {
    let exam = Exam::of(&["card-combinations"], "");
    exam.write("submissions/ada/a.py", "");
    exam.write("problems/card-combinations/data/secret/a.in", "10\n0\n-1\n-1\n")
        .judge("grade")
        .exits(2)
        .says("a.in: line 2");
    exam.write("problems/card-combinations/data/secret/a.in", "10\n1\n-1\n7\n");
    exam.write("problems/card-combinations/data/secret/a.ans", "0\n")
        .judge("grade")
        .exits(2)
        .says("differs from the reference");
    exam.configure(&["card-combinations"], "[limits]\nmemory = 1");
    exam.judge("grade").exits(2).says("line 4");
    assert!(!exam.path("results").exists());
}

#[test]
fn gen_solve_and_validate_agree_with_no_exam_at_hand() {
    let exam = Exam::empty();
    for problem in ["magic-cards", "card-flip", "card-combinations"] {
        exam.judge(&format!("gen {problem} --seed 5 --count 2 --out {problem}-cases")).exits(0);
        let case = format!("{problem}-cases/seed-0006");
        assert_eq!(
            exam.judge(&format!("gen {problem} --seed 6")).exits(0).stdout,
            exam.read(&format!("{case}.in"))
        );
        let stdin = std::fs::File::open(exam.path(&format!("{case}.in"))).unwrap();
        assert_eq!(
            Run::of(exam.command(&format!("solve {problem}")).stdin(stdin)).exits(0).stdout,
            exam.read(&format!("{case}.ans"))
        );
        exam.judge(&format!("validate {problem} {case}.in")).exits(0);
        exam.judge(&format!("validate {problem} {case}.in {case}.ans")).exits(1).says("line 1");
        exam.judge(&format!("solve {problem} {case}.ans")).exits(2);
    }
    exam.judge("gen card-flip --group huge").exits(2).says("lower-case");
    exam.judge("gen poker").exits(2).says("card-flip");
    exam.judge("validate card-flip absent.in").exits(2).says("absent.in");
    exam.judge("test card-flip absent.c").exits(2).says("absent.c");
}

#[test]
fn check_confirms_every_known_program_and_finds_a_misfiled_one() {
    let exam = Exam::empty();
    exam.judge("init .").exits(0);
    let run = exam.judge("check").exits(0).says("Sandbox: ").says("wrong-answer in two-moves");
    // A group of magic-cards has one answer for every trick, and a seed's cases may not change.
    let weak: Vec<_> = run.stdout.lines().filter(|line| line.contains("weak")).collect();
    assert_eq!(weak, ["  weak  one answer on every line earns 12.5%"]);
    exam.write(
        "problems/card-flip/submissions/wrong_answer/right.c",
        shipped("problems/card-flip/submissions/accepted/arrays.c"),
    );
    exam.judge("check card-flip").exits(1).says("FAIL  wrong_answer/right.c");
}

#[test]
fn there_is_help_a_man_page_and_completions() {
    let exam = Exam::empty();
    exam.judge("--help").exits(0).says("Examples:");
    exam.judge("man").exits(0).says(".SH JUDGE GRADE").says("shard");
    exam.judge("completions bash").exits(0).says("--no-cache");
    exam.judge("grade --jobs 0").exits(2);
}

#[test]
fn colour_goes_only_to_a_terminal_that_wants_it() {
    let exam = Exam::next("");
    exam.write("a.py", "print(42)");
    assert!(!exam.judge("test next a.py").stdout.contains('\x1b'));
    if crate::support::have(&["script"]) {
        let on_terminal = |no_color| {
            let mut script = std::process::Command::new("script");
            script.args([
                "-qc",
                &format!("{} test next a.py 2>/dev/null", crate::support::JUDGE),
                "/dev/null",
            ]);
            Run::of(
                script.current_dir(exam.path("")).env("TERM", "xterm").env("NO_COLOR", no_color),
            )
            .stdout
        };
        assert!(on_terminal("").contains("\x1b[31m"));
        assert!(!on_terminal("1").contains('\x1b'));
    }
}
