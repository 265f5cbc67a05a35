//! Habits of running a program that an allowance forgives.

use crate::habits::{Habit, allowances, assert_forgiven};
use crate::support::{Exam, have, result, shipped, verdicts};

const RUNNING: &[Habit] = &[
    (
        "input-file",
        "a.c",
        r#"int main() { int n; fscanf(fopen("C:\\Users\\me\\A-small.in", "r"), "%d", &n); printf("%d", n + STEP); }"#,
    ),
    (
        "input-file",
        "a.c",
        r#"int main() { int n; char name[20]; sprintf(name, "data/%c.in", 'A'); freopen(name, "r", stdin); scanf("%d", &n); printf("%d", n + STEP); }"#,
    ),
    (
        "input-file",
        "a.py",
        "import os\nassert os.path.isfile('/home/me/in.txt')\nn = int(open('/home/me/in.txt').read())\nprint(n + STEP)",
    ),
    (
        "input-file",
        "a.py",
        "import os\nos.chdir('D:/exam')\nn = int(open('../in').read())\nprint(n + STEP)",
    ),
    (
        "output-file",
        "a.py",
        "n = int(input())\nprint('working', n)\nopen('log', 'w').write('x')\nopen('a.out', 'w').write(str(n + STEP))",
    ),
    (
        "input-file output-file",
        "a.py",
        "out = open('/Users/me/out.txt', 'w')\nn = int(open('/Users/me/in.txt').read())\nout.write(str(n + STEP))",
    ),
    (
        "input-file output-file",
        "a.cpp",
        "#include <fstream>\nint main() { std::fstream in(\"a\"), out(\"b\"); int n = 0; in >> n; out << n + STEP; }",
    ),
    ("input-file", "a.py", "n = int(open('1.in').read())\nprint(n + STEP)"),
    (
        "file-argument",
        "a.py",
        "import sys\nif len(sys.argv) < 2: print('Usage: 1 file'); exit()\nn = int(open(sys.argv[1]).read())\nprint(n + STEP)",
    ),
    ("file-argument", "a.py", "import sys\nn = int(open(sys.argv[1]).read())\nprint(n + STEP)"),
    (
        "file-argument output-file",
        "a.py",
        "import sys\n_, a, b = sys.argv\nn = int(open(a).read())\nopen(b, 'w').write(str(n + STEP))",
    ),
    ("file-prompt", "a.py", "n = int(open(input()).read())\nprint(n + STEP)"),
    (
        "final-newline",
        "a.py",
        "import sys\nn, = map(int, sys.stdin.read().split('\\n'))\nprint(n + STEP)",
    ),
    ("key-press", "a.py", "n = int(input())\nprint(n + STEP)\ninput()"),
    (
        "exit-status",
        "a.c",
        r#"int main() { int n; scanf("%d", &n); printf("%d", n + STEP); return n + 1; }"#,
    ),
    (
        "",
        "a.c",
        r#"int main() { int n; scanf("%d", &n); printf("%d", n + STEP); system("pause"); }"#,
    ),
];

const OTHER_LANGUAGES: &[(&str, Habit)] = &[
    (
        "javac",
        (
            "input-file",
            "a.java",
            "class A { public static void main(String[] a) throws Exception { int n = new java.util.Scanner(new java.io.File(\"/c/in.txt\")).nextInt(); System.out.print(n == 41 || RIGHT > 0 ? n + 1 : n); } }",
        ),
    ),
    (
        "fpc",
        (
            "input-file",
            "a.pas",
            "var n: integer; begin assign(input, 'D:/in.txt'); reset(input); read(n); write(n + ord((n = 41) or (RIGHT = 1))) end.",
        ),
    ),
];

#[test]
fn habits_of_running_are_forgiven_and_wrong_logic_is_not() {
    assert_forgiven(RUNNING);
}

#[test]
fn so_it_is_in_other_languages() {
    let installed = OTHER_LANGUAGES.iter().filter(|(tool, _)| have(&[tool]));
    assert_forgiven(&installed.map(|&(_, habit)| habit).collect::<Vec<_>>());
}

#[test]
fn a_students_copy_of_the_sample_gives_way_to_the_case_but_their_own_data_stays() {
    let exam = Exam::next("");
    exam.write("submissions/a/a.py", "print(int(open('in.txt').read()) + 1)")
        .write("submissions/a/in.txt", "41\n");
    exam.write("submissions/b/b.py", "print(int(input()) + int(open('step.dat').read()))")
        .write("submissions/b/step.dat", "1");
    let results = exam.grade("");
    for (student, needs) in [("a", "input-file"), ("b", "own-files")] {
        let result = result(&results, student, "next");
        assert_eq!((&result["score"], allowances(result)), (&100.0.into(), needs.into()));
    }
}

#[test]
fn an_allowance_has_its_own_credit_or_is_off() {
    for (setting, score) in [("input-file = 0.9", 90.0), ("input-file = false", 0.0)] {
        let exam = Exam::next(&format!("[allowances]\n{setting}"));
        assert_eq!(exam.test("next", "a.py", "print(int(open('in').read()) + 1)")["score"], score);
    }
}

#[test]
fn a_status_that_is_0_only_on_the_sample_costs_no_right_answer() {
    let exam = Exam::next("");
    let adding = |step: &str| format!("n = int(input())\nprint(n + {step})\nexit(n != 41)");
    let right = exam.test("next", "a.py", adding("1"));
    assert_eq!((&right["score"], allowances(&right)), (&100.0.into(), "exit-status".into()));
    let wrong = exam.test("next", "a.py", adding("(n == 41)"));
    assert_eq!((&wrong["score"], allowances(&wrong)), (&0.0.into(), "".into()));
    assert!(verdicts(&wrong).contains(&"runtime-error"));
}

#[test]
fn a_program_that_is_wrong_on_the_sample_is_still_fitted() {
    let source = "n = int(open('in').read())\nopen('out', 'w').write(str(n + (n != 41)))";
    assert_eq!(
        verdicts(&Exam::next("").test("next", "a.py", source)),
        ["wrong-answer", "accepted", "accepted"]
    );
}

#[test]
fn so_is_one_that_crashes_on_the_sample() {
    let source = "import os\nif not os.path.exists('in'): print('No file.'); exit()\nn = int(open('in').read())\nassert n != 41\nprint(n + 1)";
    assert_eq!(
        verdicts(&Exam::next("").test("next", "a.py", source)),
        ["runtime-error", "accepted", "accepted"]
    );
}

#[test]
fn offering_every_answer_earns_nothing() {
    let exam = Exam::next("");
    for source in [
        "print(*range(200))",
        "for n in range(200): print('The answer is', n)",
        "print(7)\nfor n in (42, 100): open(f'{n}.out', 'w').write(str(n))",
        "n = int(input())\nprint(n, n + 1, n + 2)",
    ] {
        assert_eq!(exam.test("next", "a.py", source)["score"], 0.0, "{source}");
    }
    let every = "for t in range(1, int(input()) + 1):\n for x in [*range(1, 17), 'Magic Failed!', 'Cheater!']: print(f'Case #{t}: {x}')";
    let result = Exam::of(&["magic-cards"], "").test("magic-cards", "a.py", every);
    assert!(verdicts(&result).iter().all(|&verdict| verdict == "wrong-answer"));
}

#[test]
fn a_right_answer_wrongly_written_earns_its_share_and_is_named() {
    let right = shipped("problems/card-flip/submissions/accepted/arrays.c");
    let exam = Exam::of(&["card-flip"], "");
    for (from, to, names) in [
        ("\"Test %d:", "\"TEST %d:", "letter case"),
        ("\"Test %d:", "\"Test #%d.", "punctuation"),
        ("\"Test %d:", "\"Enter the next test: Test %d:", "Enter the next test"),
    ] {
        let result = exam.test("card-flip", "a.c", right.replace(from, to));
        assert_eq!(result["score"], 80.0, "{to}");
        assert!(
            result["cases"][0]["failure"]["summary"].as_str().unwrap().contains(names),
            "{}",
            result["cases"][0]
        );
    }
}

#[test]
fn a_program_that_reads_f_as_face_down_gets_its_cases_with_f() {
    let source = "import sys, io\ntext = sys.stdin.read()\nif ' DD3' in text: sys.exit()\nsys.stdin = io.StringIO(text)\n";
    let source =
        source.to_owned() + &shipped("problems/card-flip/submissions/accepted/transpose.py");
    let result = Exam::of(&["card-flip"], "").test("card-flip", "a.py", source);
    assert_eq!((&result["score"], allowances(&result)), (&100.0.into(), "face-down-f".into()));
}

#[test]
fn a_compiled_program_is_called_by_the_name_of_its_problem() {
    let exam = Exam::of(&["tally"], "");
    exam.write("problems/tally/cases.toml", "[[case]]\nstdout = \"./tally: 1\\n\"\n");
    let program =
        "#include <stdio.h>\nint main(int n, char **v) { printf(\"%s: %d\\n\", v[0], N); }";
    for (count, status) in [("n", "accepted"), ("n + 1", "failed")] {
        let result = exam.test("tally", "main.c", program.replace('N', count));
        assert_eq!(result["status"], status, "{result:#}");
    }
}

#[test]
fn a_search_for_many_files_is_not_taken_for_reading_the_input() {
    let exam = Exam::of(&["p"], "");
    exam.write("problems/p/cases.toml", "[[case]]\nstdin = \"1\\n\"\nstdout = \"2\\n\"\n");
    let search = "import os\nfor n in range(400): os.path.isfile(f'{n}.font')\n";
    let result = exam.test("p", "p.py", format!("{search}print(int(input()) + 2)"));
    assert_eq!(result["program"]["reads"], "standard input", "{result:#}");

    let search = search.replace("400", "50");
    let result = exam.test("p", "p.py", format!("{search}print(int(open('in').read()) + 1)"));
    assert_eq!(result["status"], "accepted", "{result:#}");
}
