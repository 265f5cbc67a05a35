//! Right, wrong or in doubt, on an instructor's own problems and with real programs.

use serde_json::Value;

use crate::support::{Exam, JUDGE, Run, have, result};

/// An exam of one problem `p`, whose first case is the sample.
fn exam(cases: &[(&str, &str)], settings: &str) -> Exam {
    let exam = Exam::of(&["p"], settings);
    for (n, (input, answer)) in cases.iter().enumerate() {
        let name = format!("problems/p/data/{}/{n}", if n == 0 { "sample" } else { "secret" });
        exam.write(&format!("{name}.in"), format!("{input}\n"))
            .write(&format!("{name}.ans"), answer);
    }
    exam
}

/// The score, then the cause of each doubt.
fn outcome(result: &Value) -> String {
    let doubts = result["doubts"].as_array().into_iter().flatten();
    doubts.fold(result["score"].to_string(), |text, doubt| {
        text + " " + doubt["cause"].as_str().unwrap()
    })
}

/// Grades each file, by its name and text, as a student's hand-in.
#[track_caller]
fn assert_outcomes(exam: &Exam, class: &[(&str, &str, &str)]) {
    for (student, (name, source, _)) in class.iter().enumerate() {
        exam.write(&format!("submissions/{student}/{name}"), source);
    }
    let results = exam.grade("");
    for (student, (_, source, expected)) in class.iter().enumerate() {
        let result = result(&results, &student.to_string(), "p");
        assert_eq!(outcome(result), *expected, "{source}\n{result}");
    }
}

const MEDIANS: &[(&str, &str)] = &[("1 5 9", "5"), ("8 2 4", "4"), ("3 9 1", "3")];
const SUMS: &[(&str, &str)] = &[("1\n2", "3"), ("5\n6", "11"), ("0\n-4", "-4")];

fn median(prompt: &str, rest: &str) -> String {
    format!("a = list(map(int, input('{prompt}').split()))\nlow, m, high = sorted(a)\n{rest}\n")
}

#[test]
fn wording_costs_the_format_credit_and_hides_no_mistake() {
    let class = [
        ("Enter 3 numbers (1-9): ", "print(f'The median is {m}.')", "80.0"),
        ("Enter 3 numbers: ", "print('Median:', 0 if m == 5 else m)", "80.0"),
        ("Enter 3 numbers: ", "if m != 3: print('Median:', m)", "40.0"),
        ("Enter 3 numbers: ", "print('The median is', high)", "0.0"),
        ("", "print(m, end=', \\b\\b')", "100.0"),
        ("", "print('Of', len(a), 'it is', m)\ninput('Press Enter')", "0.0 extra-output"),
        ("", "print('debug:', m)\nprint('The median is', high)", "0.0 extra-output"),
        ("", "open('log', 'w').write(str(m))\nprint(high)", "0.0 extra-output"),
    ];
    let class = class.map(|(prompt, rest, outcome)| (median(prompt, rest), outcome));
    assert_outcomes(
        &exam(MEDIANS, ""),
        &class.each_ref().map(|(source, outcome)| ("p.py", &**source, *outcome)),
    );
}

#[test]
fn prompts_in_the_answers_are_wording_too() {
    let answers = [5, 4, 3].map(|median| format!("Type 3 numbers > {median} is the median"));
    let cases: Vec<_> =
        MEDIANS.iter().zip(&answers).map(|(case, answer)| (case.0, &**answer)).collect();
    assert_outcomes(
        &exam(&cases, ""),
        &[
            ("p.py", &median("Type 3 numbers > ", "print(m, 'is the median')"), "100.0"),
            ("p.py", &median("Tipe 3 numbers > ", "print(m, 'is the median')"), "80.0"),
            ("p.py", &median("Type 3 numbers > ", "print(high, 'is the median')"), "0.0"),
        ],
    );
}

#[test]
fn the_space_after_a_prompt_is_free_even_where_prompts_are_all_that_varies() {
    let asking = |prompt: &str| format!("while input('{prompt}') != 'q': pass\nprint('Done')");
    let cases = [("q", "More? Done"), ("a\nq", "More? More? Done")];
    let exam = exam(&cases, "");
    exam.write("problems/p/submissions/accepted/p.py", asking("More? "));
    assert_outcomes(
        &exam,
        &[("p.py", &asking("More?"), "100.0"), ("p.py", "input('More?')\nprint('Done')", "0.0")],
    );
}

#[test]
fn words_that_are_the_answer_count() {
    let says = |yes: &str, no: &str| {
        format!("n = int(input())\nprint('{yes}' if all(n % d for d in range(2, n)) else '{no}')")
    };
    assert_outcomes(
        &exam(&[("7", "prime"), ("2", "prime"), ("9", "not prime")], ""),
        &[
            ("p.py", "print('not prime')", "50.0"),
            ("p.py", &says("not prime", "prime"), "0.0"),
            ("p.py", &says("That is prime!", "That is not prime!"), "80.0"),
            ("p.py", &says("prime", "composite"), "50.0 other-words"),
        ],
    );
}

#[test]
fn a_program_is_run_as_its_author_ran_it_or_a_person_is_asked() {
    if !have(&["javac", "node", "mcs"]) {
        return;
    }
    let java = |body: &str| {
        format!(
            "import java.util.*;\nclass A {{ public static void main(String[] a) {{ {body} }} }}"
        )
    };
    let scanners = |sign: char| {
        java(&format!(
            "System.out.println(new Scanner(System.in).nextInt() {sign} new Scanner(System.in).nextInt());"
        ))
    };
    let node = "const lines = require('readline').createInterface(process.stdin, process.stdout);
        const ask = () => new Promise(answer => lines.question('', answer));
        (async () => { console.log(+await ask() + +await ask()); lines.close(); })();";
    assert_outcomes(
        &exam(SUMS, ""),
        &[
            ("A.java", &scanners('+'), "100.0"),
            ("A.java", &scanners('*'), "0.0"),
            ("p.js", node, "100.0"),
            ("A.java", &java("javax.swing.JOptionPane.showInputDialog(\"a\");"), "0.0 dialog-box"),
            (
                "p.cs",
                "Console.WriteLine(int.Parse(Console.ReadLine()) + int.Parse(Console.ReadLine()));",
                "0.0 newer-syntax",
            ),
            ("p.py", "print(int(input()) + int(input())", "0.0"),
        ],
    );
}

#[test]
fn a_fixture_may_be_read_as_it_was_saved_but_no_other_loses_its_last_line_break() {
    let exam = exam(&[("ab", "2"), ("abc", "3"), ("", "5")], "");
    exam.write("problems/p/data/secret/2.in", "hello");
    assert_outcomes(&exam, &[("p.py", "import sys\nprint(len(sys.stdin.read()))", "50.0")]);
}

#[test]
fn a_variable_that_is_never_set_is_a_doubt_only_if_nothing_else_is_wrong() {
    // `spoil` leaves something other than 0 where `sum` will be.
    let adds = |sign: char| {
        format!(
            r#"#include <stdio.h>
        __attribute__((noipa)) void spoil(void) {{ volatile int junk[64]; for (int i = 0; i < 64; i++) junk[i] = 7; }}
        __attribute__((noipa)) void add(void) {{
            volatile int sum[16]; int n; while (scanf("%d", &n) == 1) sum[8] {sign}= n; printf("%d", sum[8]); }}
        int main(void) {{ spoil(); add(); }}"#
        )
    };
    let only_unoptimised =
        "#include <stdio.h>\n#ifdef __OPTIMIZE__\n#define SLIP 1\n#else\n#define SLIP 0\n#endif
        int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b + SLIP); }";
    assert_outcomes(
        &exam(SUMS, ""),
        &[
            ("p.c", &adds('+'), "0.0 unset-variable"),
            ("p.c", &adds('-'), "0.0"),
            ("p.c", only_unoptimised, "100.0"),
        ],
    );
}

#[test]
fn flushing_the_input_drops_the_rest_of_a_line_as_on_windows() {
    let source = |sign: char| {
        format!(
            r#"#include <stdio.h>
        #include <stdlib.h>
        int main(void) {{ int a; char b[9]; scanf("%d", &a); fflush(stdin); fgets(b, 9, stdin); printf("%d", a {sign} atoi(b)); }}"#
        )
    };
    assert_outcomes(
        &exam(SUMS, ""),
        &[("p.c", &source('+'), "100.0"), ("p.c", &source('*'), "0.0")],
    );
}

#[test]
fn a_cap_on_address_space_that_stops_a_runtime_is_no_grade() {
    if have(&["node"]) {
        let exam = exam(SUMS, "");
        exam.write("p.js", "console.log(3)");
        let mut capped = std::process::Command::new("sh");
        capped.args(["-c", "ulimit -v 600000; exec \"$0\" test p p.js --jobs 1", JUDGE]);
        Run::of(capped.current_dir(exam.path(""))).exits(3).says("ulimit -v");
    }
}

#[test]
fn a_priced_allowance_never_scores_less_than_none() {
    let source = "n = int(input()) + int(input())\nprint(n)\nexit(n == 11)";
    assert_outcomes(&exam(SUMS, "[allowances]\nexit-status = 0.5"), &[("p.py", source, "75.0")]);
}

#[test]
fn a_case_that_no_program_could_pass_stops_the_grading() {
    let exam = exam(&[("1", "*"), ("2", &"*".repeat(1 << 21))], "[limits]\noutput = 1");
    exam.write("submissions/a/p.py", "")
        .judge("grade")
        .exits(2)
        .says("no program can pass secret/1");
}

#[test]
fn a_second_version_is_a_doubt_in_every_export_until_a_person_decides() {
    let exam = Exam::next("");
    let (right, old) = ("print(int(input()) + 1)", "print(int(input()) % 50 + 1)");
    exam.write("submissions/a/backup/next.py", right).write("submissions/a/next_v2.py", old);
    exam.write("submissions/b/next.py", right)
        .write("submissions/b/next_v2.py", format!("{right} # again"));
    let results = exam.grade("");
    assert_eq!(
        ["a", "b"].map(|id| outcome(result(&results, id, "next"))),
        ["50.0 other-file", "100.0"]
    );
    assert_eq!(result(&results, "a", "next")["doubts"][0]["at_stake"], 50.0);
    assert_eq!(results["students"][0]["other_files"][0]["path"], "backup/next.py");
    assert_eq!(results["students"][0]["other_files"][1], Value::Null);
    for command in ["review", "export csv", "export junit", "export gradescope --student a"] {
        exam.judge(command).exits(0).says("backup/next.py may have been meant");
    }
    assert!(exam.read("results/report.html").contains("Another file does better"));

    exam.write(
        "decisions.toml",
        "format = 1\n[[ruling]]\nstudent = 'a'\nproblem = 'next'\ncause = 'other-file'\ncredit = 1",
    );
    assert_eq!(outcome(result(&exam.grade(""), "a", "next")), "100.0");
}

#[test]
fn two_programs_under_each_others_names_are_both_graded() {
    let exam = exam(SUMS, "");
    exam.configure(&["p", "next"], "");
    for (name, n) in [("sample/1", 41), ("secret/1", 1)] {
        exam.write(&format!("problems/next/data/{name}.in"), format!("{n}\n"));
        exam.write(&format!("problems/next/data/{name}.ans"), format!("{}\n", n + 1));
    }
    exam.write("submissions/a/p.py", "print(int(input()) + 1)");
    exam.write("submissions/a/next.py", "print(int(input()) + int(input()))");
    assert_eq!(exam.grade("")["students"][0]["score"], 200.0);
}

#[test]
fn a_program_that_needs_a_socket_for_its_own_workers_goes_to_a_person() {
    if !have(&["python3"]) {
        return;
    }
    let source = "import multiprocessing\nif __name__ == '__main__':\n    \
                  shared = multiprocessing.Manager().list([int(input())])\n    print(shared[0] + 1)";
    let result = Exam::next("").test("next", "next.py", source);
    assert!(result["doubts"][0]["summary"].as_str().unwrap().contains("Manager"), "{result}");
}
