//! Cases that are whole commands: arguments, files, a status, and what the solution supplies.

use serde_json::Value;

use crate::support::{Exam, have, result, verdicts};

/// The problem `p`, with this solution and `cases.toml`.
pub fn exam(solution: &str, cases: &str) -> Exam {
    let exam = Exam::of(&["p"], "");
    exam.write("problems/p/cases.toml", cases);
    if !solution.is_empty() {
        exam.write("problems/p/submissions/accepted/p.py", solution);
    }
    exam
}

/// One case for each input. The first is the sample.
pub fn typed(inputs: &[&str]) -> String {
    let case = |(n, input)| format!("[[case]]\nsample = {}\nstdin = {input:?}\n", n == 0);
    inputs.iter().enumerate().map(case).collect()
}

/// The score, with a `?` if it is in doubt.
pub fn score(result: &Value) -> String {
    let doubt = if result["doubts"].is_null() { "" } else { "?" };
    format!("{}{doubt}", result["score"].as_f64().unwrap())
}

#[track_caller]
pub fn assert_scores(exam: &Exam, programs: &[(&str, &str)]) {
    for (program, wanted) in programs {
        let result = exam.test("p", "p.py", program);
        assert_eq!(score(&result), *wanted, "{program}\n{result:#}");
    }
}

const COUNT: &str = r#"
[[case]]
sample = true
args = ["a.txt"]
files = { "a.txt" = "x\n" }

[[case]]
args = ["a.txt"]
files = { "a.txt" = "SECRET\nwords\nhere\n" }
points = 3

[[case]]
args = ["absent.txt"]
hint = "What if <it> is not there?"
"#;
const COUNTS: &str =
    "import sys\ntry: print(len(open(sys.argv[1]).readlines()))\nexcept OSError: print(0)";

#[test]
fn no_allowance_supplies_a_file_that_must_be_absent() {
    if !have(&["python3"]) {
        return;
    }
    let exam = exam(COUNTS, COUNT);
    assert_scores(
        &exam,
        &[
            (COUNTS, "100"),
            ("import sys\nprint(len(open(sys.argv[1]).readlines()))", "75"),
            ("print(len(open('data.txt').readlines()))", "0"),
            ("print(len(open('C:\\\\Users\\\\me\\\\A.txt').readlines()))", "75"),
        ],
    );
    exam.write("submissions/a/p.py", "import sys\nopen('absent.txt')\nprint(0)");
    exam.write("submissions/a/absent.txt", "");
    assert_eq!(result(&exam.grade(""), "a", "p")["score"], 0.0);
}

#[test]
fn a_student_gets_the_hint_and_only_the_instructor_the_hidden_command() {
    if !have(&["python3"]) {
        return;
    }
    let exam = exam(COUNTS, COUNT);
    exam.write("submissions/a/p.py", "print(1)").grade("");
    let page = exam.read("results/feedback/a.html");
    assert!(page.contains("is not there?") && !page.contains("<it>"));
    assert!(!page.contains("SECRET") && !page.contains("absent.txt"));
    exam.judge("explain a").exits(0).says("[arguments]");

    exam.judge("kit kit").exits(0);
    let listed = exam.read("kit/problems/p/cases.toml");
    assert!(listed.contains("a.txt") && !listed.contains("SECRET") && !listed.contains("absent"));
    exam.write("right.py", COUNTS).write("wrong.py", "print(2)");
    exam.judge("test --config kit/judge.toml p right.py").exits(0);
    exam.judge("test --config kit/judge.toml p wrong.py").exits(1);
}

#[test]
fn a_failing_status_is_an_answer_and_a_crash_is_not() {
    if !have(&["python3"]) {
        return;
    }
    let body =
        |stop: &str| format!("import sys\nn = int(input())\nif n < 0: {stop}\nprint(n * n)\n");
    let exam = exam(&body("print('Too small'); sys.exit(1)"), &typed(&["3", "4", "-1"]));
    assert_scores(
        &exam,
        &[
            (&body("print('Too small'); sys.exit(2)"), "100"),
            (&body("sys.exit('Error: no negative numbers')"), "90"),
            (&body("print('Too small'); sys.exit(0)"), "50"),
            (&body("print('Too small'); raise ValueError"), "50"),
            (&(body("print('Too small'); sys.exit(1)") + "sys.exit(1)"), "50"),
        ],
    );
    exam.write(
        "problems/p/cases.toml",
        "[[case]]\nstdin = '-1'\nstatus = 1\nstderr = 'no'\nstdout = ''",
    );
    assert_scores(
        &exam,
        &[
            ("raise SystemExit('no')", "100"),
            ("raise SystemExit('yes')", "0"),
            ("import sys\nsys.stderr.write('no')\nsys.exit(2)", "0"),
        ],
    );
}

#[test]
fn a_file_that_the_solution_writes_or_changes_is_the_answer() {
    if !have(&["python3"]) {
        return;
    }
    let append = |what: &str| format!("word = input()\nopen('log.txt', 'a').write({what} + '\\n')");
    let case = |word| format!("[[case]]\nstdin = '{word}'\nfiles = {{ 'log.txt' = \"old\\n\" }}\n");
    let exam = exam(&append("word"), &(case("Tea") + &case("milk")));
    assert_scores(
        &exam,
        &[
            (&append("word"), "100"),
            (&(append("word") + "\nprint('Done')"), "80"),
            (&append("word.upper()"), "0"),
            (&append("word").replace("'a'", "'w'"), "0"),
            ("print('old', input())", "0"),
            ("pass", "0"),
        ],
    );
}

#[test]
fn a_file_with_the_right_values_in_other_wording_is_a_doubt() {
    if !have(&["python3"]) {
        return;
    }
    let writes = |line: &str| {
        format!(
            "out = open('out.txt', 'w')\nfor row in open('in.csv').read().split():\n    \
             item, n = row.split(',')\n    n = int(n)\n    print(f'{line}', file=out)"
        )
    };
    let case = |rows| format!("[[case]]\nfiles = {{ 'in.csv' = {rows:?} }}\n");
    let cases = ["tea,3\nbun,8\n", "jam,14\n", "pie,5\nfig,21\nrye,9\n"].map(case).concat();
    assert_scores(
        &exam(&writes("{item} {n * 2}"), &cases),
        &[
            (&writes("{item}: {n * 2}"), "0?"),
            (&writes("{item} costs {n * 2} euros"), "0?"),
            (&writes("{item}: {n + 2}"), "0"),
            (&writes("{item}: -{n * 2}"), "0"),
            (&writes("{n * 2}"), "0"),
        ],
    );
    // Where the form is the whole task, a copy has done nothing.
    assert_scores(&exam(&writes("{item};{n}"), &cases), &[(&writes("{row}"), "0")]);
}

#[test]
fn a_tool_may_say_more_but_spoil_no_file() {
    if !have(&["python3"]) {
        return;
    }
    let cases = r#"
        [[case]]
        args = ["new.txt", "log.txt"]
        files = { "new.txt" = "b\n", "log.txt" = "a\n" }
        [[case]]
        args = ["gone.txt", "log.txt"]
        files = { "log.txt" = "a\n" }
        stderr = "add: cannot open gone.txt\n""#;
    let solution = "import sys, os\n_, new, log = sys.argv\n\
        if not os.path.exists(new): sys.exit('add: cannot open ' + new)\n\
        open(log, 'a').write(open(new).read())\n";
    let with = |old, new| solution.replace(old, new);
    assert_scores(
        &exam(solution, cases),
        &[
            (&with("if not", "old = open(log).read(); open(log, 'w').write(old)\nif not"), "100"),
            (&with("(new): ", "(new): open(log, 'w'); "), "50"),
            (&format!("{solution}open(new, 'w')"), "50"),
            (&with(".read())", ".read().strip())"), "90"),
            (&format!("{solution}print('Added', 1, 'line')"), "90"),
            (&format!("{solution}print(1)"), "50"),
            (&with("'add:", "'./add.py: error:"), "90"),
            (&with("' + new)", "' + log)"), "50"),
        ],
    );
}

#[test]
fn bytes_and_held_texts_need_no_solution() {
    if !have(&["python3"]) {
        return;
    }
    let exam = exam(
        "",
        "[[case]]\nargs = [1]\nstdout = [255, 0]\n[[case]]\nargs = [2]\ncontains = ['Sum', '5']",
    );
    let body = |bytes: &str, text: &str| {
        format!("import sys\nsys.stdout.buffer.write({bytes} if sys.argv[1] == '1' else {text})")
    };
    assert_scores(
        &exam,
        &[
            (&body("b'\\xff\\0'", "b'The sum is 5.'"), "100"),
            (&body("b'\\xfe\\0'", "b'Sum: 15'"), "0"),
        ],
    );
    exam.write("problems/p/cases.toml", "[[case]]\nstdout = '1'\n\n[[case]]\nargs = ['x']");
    exam.judge("check p").exits(1).says("line 4").says("nothing to check");
}

#[test]
fn a_key_press_does_not_stand_in_for_the_end_of_the_input() {
    if !have(&["python3"]) {
        return;
    }
    let exam =
        exam("import sys\nprint(sum(map(int, sys.stdin)))", &typed(&["1\n2\n", "3\n4\n", "5\n"]));
    assert_scores(&exam, &[("print(sum(map(int, iter(input, ''))))", "0")]);
}

#[test]
fn a_failing_command_is_shrunk_and_kept_whole() {
    if !have(&["python3"]) {
        return;
    }
    let exam = exam(
        "import sys\nprint(int(sys.argv[1]) * 2)",
        "[[case]]\nsample = true\nargs = [1]\n[[case]]\nargs = [9000]",
    );
    exam.write("problems/p/input_validators/any.py", "raise SystemExit(42)");
    let result = exam.test("p", "p.py", "import sys\nprint(min(int(sys.argv[1]), 5) * 2)");
    assert_eq!(verdicts(&result), ["accepted", "wrong-answer"]);
    assert_eq!(result["counterexample"]["input"], "[arguments]\n6\n");
    assert_eq!(exam.judge("solve p -- 21").exits(0).stdout, "42\n");
}

#[test]
fn the_example_in_a_new_problem_works() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::of(&[], "");
    exam.judge("new problems/p").exits(0);
    exam.write(
        "problems/p/cases.toml",
        exam.read("problems/p/cases.toml").replace("\n# ", "\n## ").replace("\n#", "\n"),
    );
    let result =
        exam.test("p", "p.py", "input()\nprint(max(map(int, input().split()[1:] or [0])))");
    assert!(result.to_string().contains("Do you look at the first number too?"));
}

#[test]
fn a_crash_on_a_hidden_case_names_nothing_of_it() {
    if !have(&["python3"]) {
        return;
    }
    let exam = exam("print(len(input()))", &typed(&["os", "hidden_word"]));
    exam.write("submissions/a/p.py", "print(len(__import__(input()).__name__))").grade("");
    assert!(!exam.read("results/feedback/a.html").contains("hidden_word"));
}
