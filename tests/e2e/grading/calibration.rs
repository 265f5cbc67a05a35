//! What the judge learns of an exam from its answers and its solution, with no setting made.

use super::cases::{assert_scores, exam, score, typed};
use crate::support::{Exam, have};

#[test]
fn letter_case_and_spacing_count_only_where_they_are_the_answer() {
    if !have(&["python3"]) {
        return;
    }
    let shout = exam("print('Loud:', input().upper())", &typed(&["hi", "Tea", "mixed Up"]));
    assert_scores(
        &shout,
        &[("print('loud: ', input().upper())", "100"), ("print('Loud:', input())", "0")],
    );
    shout.judge("check p").exits(0).says("letter case counts");
    shout.write("judge.toml", shout.read("judge.toml") + "compare = 'words'");
    assert_scores(&shout, &[("print('Loud:', input())", "100")]);

    let rows = |prompt: &str, row: &str| {
        format!("n = int(input({prompt:?}))\nfor i in range(1, n + 1): print({row})")
    };
    let stairs = exam(&rows("Height: ", "('#' * i).rjust(n)"), &typed(&["2", "3", "4"]));
    assert_scores(
        &stairs,
        &[
            (&rows("Height: ", "('#' * i).rjust(n) + ' '"), "100"),
            (&rows("Height:", "('#' * i).rjust(n)"), "100"),
            (&rows("", "('#' * i).rjust(n)"), "80"),
            (&rows("Rows?", "('#' * i).rjust(n)"), "80"),
            (&rows("Height: ", "'#' * i"), "0"),
            (&rows("Rows: ", "('#' * i).rjust(n + 1)"), "0"),
        ],
    );

    for (solution, inputs) in [
        ("for line in open(0): print(line.rstrip())", ["a \n", "b  \nc\n", "d e \n"]),
        (
            "for line in open(0):\n    if line.strip(): print(line, end='')",
            ["a\n\nb\n", "c\n\n\nd\n", "1\n\n2\n"],
        ),
    ] {
        assert_scores(
            &exam(solution, &typed(&inputs)),
            &[(solution, "100"), ("print(open(0).read(), end='')", "0")],
        );
    }

    let hex = exam("print(f'{int(input()):X}')", &typed(&["255", "171", "3054"]));
    assert_scores(&hex, &[("print(f'{int(input()):x}')", "0?")]);
}

#[test]
fn a_menu_is_learnt_from_the_solution_or_from_the_answers_and_reaches_the_kit() {
    if !have(&["python3"]) {
        return;
    }
    let till = |menu: &str, sign: &str| {
        format!(
            "total = 0\nwhile True:\n    print({menu:?})\n    if input('Function: ') == '0': break\n    \
             total {sign}= int(input('Amount: '))\n    print('Total now', total)\n"
        )
    };
    let exam = exam(
        &till("1 - add a sum, 0 - quit", "+"),
        &typed(&["1\n5\n0", "1\n7\n1\n8\n0", "1\n9\n0"]),
    );
    let (other, bare) = (
        till("(1) deposit (0) leave", "+"),
        "t = 0\nwhile input() != '0':\n    t += int(input())\n    print(t)",
    );
    let programs = [(&*other, "80"), (bare, "80"), (&till("1 - add a sum, 0 - quit", "-"), "0")];
    assert_scores(&exam, &programs);

    exam.judge("kit kit").exits(0);
    exam.write("p.py", &other)
        .judge("test --config kit/judge.toml p p.py")
        .exits(1)
        .says("wrong-format");

    for name in ["1", "2", "3"] {
        let answer = exam.judge(&format!("solve p --case {name}")).exits(0).stdout;
        let listed = exam.read("problems/p/cases.toml");
        let at = listed.match_indices("stdin =").nth(name.parse::<usize>().unwrap() - 1).unwrap().0;
        exam.write(
            "problems/p/cases.toml",
            format!("{}stdout = {answer:?}\n{}", &listed[..at], &listed[at..]),
        );
    }
    std::fs::remove_dir_all(exam.path("problems/p/submissions")).unwrap();
    assert_scores(&exam, &programs);
}

#[test]
fn a_shared_line_is_checked_and_junk_earns_nothing() {
    if !have(&["python3"]) {
        return;
    }
    let launch =
        |last: &str| format!("for i in range(int(input()), 0, -1): print(i)\nprint({last:?})");
    let exam = exam(&launch("You win!"), &typed(&["2", "3", "1"]));
    let junk = "print('<img src=x onerror=alert(1)>')";
    assert_scores(
        &exam,
        &[(&launch("Well done"), "80"), (&launch("You lose!"), "0?"), (junk, "0")],
    );
    exam.write("judge.toml", exam.read("judge.toml") + "wrong_format_credit = 1");
    assert_scores(&exam, &[(&launch("So, you win."), "100"), (&launch("Game over"), "0?")]);
}

#[test]
fn an_exam_that_tests_nothing_is_refused() {
    if !have(&["python3"]) {
        return;
    }
    for (solution, cause) in [
        ("def double(n): return 2 * n", "an empty program passes"),
        ("input('Number: ')", "an empty program passes"),
        ("import random\nprint(random.random())", "change from run to run"),
        ("raise SystemExit('usage')", "failing status on every case"),
    ] {
        let exam = exam(solution, &typed(&["1", "2", "3"]));
        exam.write("submissions/a/p.py", "pass");
        exam.judge("check p").exits(1).says(cause);
        exam.judge("grade").exits(2).says(cause);
    }
}

#[test]
fn luck_is_no_grade() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::next("");
    // It stands in for chance, so that the test itself has no luck in it.
    let fickle = "import os, random\nprint(int(input()) + 1 + ('JUDGE_REPEAT' in os.environ))";
    let result = exam.test("next", "next.py", fickle);
    assert_eq!((score(&result), &result["doubts"][0]["cause"]), ("0?".into(), &"chance".into()));
    let steady = "import random\nprint(int(input()) + random.randint(1, 1))";
    assert_eq!(score(&exam.test("next", "next.py", steady)), "100");
}

#[test]
fn a_case_that_was_cut_short_is_run_in_full_or_in_doubt() {
    if !have(&["python3"]) {
        return;
    }
    let numbers: Vec<_> = (10..26).map(|n| n.to_string()).collect();
    let exam =
        exam("print(input())", &typed(&numbers.iter().map(String::as_str).collect::<Vec<_>>()));
    exam.configure(&["p"], "[limits]\ntime = 0.15\n[judging]\ncounterexamples = false");
    let loops_from = |first: u32| format!("n = int(input())\nwhile n >= {first}: pass\nprint(n)");
    assert_scores(&exam, &[(&loops_from(20), "60"), (&loops_from(0), "0")]);
    assert_eq!(exam.test("p", "p.py", loops_from(11))["doubts"][0]["cause"], "cut-short");
}

#[test]
fn an_error_case_leaves_labels_free_and_its_message_to_a_person() {
    if !have(&["python3"]) {
        return;
    }
    let program = |error: &str, results: &str| {
        format!(
            "a, b = int(input('a: ')), int(input('b: '))\nif b == 0: {error}\nelse: print({results})"
        )
    };
    let (error, results) =
        ("print('Cannot divide by zero')", "'Quotient:', a // b, '\\nRemainder:', a % b");
    let inputs = ["7\n2\n", "19\n5\n", "100\n7\n", "4\n9\n", "5\n0\n"];
    assert_scores(
        &exam(&program(error, results), &typed(&inputs)),
        &[
            (&program(error, "'Divided by it:', a // b, 'and left over:', a % b"), "85"),
            (&program("print('Error! The second number must not be 0.')", results), "75?"),
            (&program("pass", results), "75"),
            (&program("print('Quotient: 0')", results), "75"),
            (&program(error, "a % b, a // b"), "25"),
            (&program(error, "'Remainder:', a // b, 'Quotient:', a % b"), "25"),
            (&program(error, "'Cannot divide by zero', a // b, a % b"), "25"),
        ],
    );

    let asks = |again: &str| {
        format!(
            "n = int(input('Age: '))\nwhile n < 0:\n    {again}\nprint('Child' if n < 13 else 'Adult')"
        )
    };
    let inputs = ["-4\n30\n", "5\n", "20\n", "-1\n-2\n12\n", "13\n"];
    assert_scores(
        &exam(&asks("print('Invalid age'); n = int(input('Age: '))"), &typed(&inputs)),
        &[
            (&asks("print('That is not possible'); n = int(input('Age: '))"), "75?"),
            (&asks("n = int(input('Age: '))"), "75"),
        ],
    );
}

#[test]
fn a_message_may_name_its_range_open_a_prompt_or_take_the_other_stream() {
    if !have(&["python3"]) {
        return;
    }
    let asking = |complaint: &str| {
        format!(
            "import sys\nask = 'Age: '\nwhile not 0 <= (n := int(input(ask))) <= 120:\n    {complaint}\n\
             print('You are', n * 12, 'months old')"
        )
    };
    let solution = asking("print('Out of range')");
    let exam = exam(&solution, &typed(&["200\n20\n", "7\n", "-1\n3\n", "121\n500\n9\n"]));
    let third = |share: f64| ((100.0 + 2.0 * share) / 3.0 * 100.0).round() / 100.0;
    for (program, share) in [
        (asking("print('Out of range (0-120)')"), 80.0),
        (asking("ask = 'Out of range. Age: '"), 80.0),
        (asking("print('Out of range', file=sys.stderr)"), 80.0),
        (asking("pass"), 0.0),
        (asking("print('Out of range', n * 12, '-', 120)"), 0.0),
        (
            asking("print('Out of range (0-120)')").replace("n * 12", "n * (12 if n == 7 else 10)"),
            0.0,
        ),
    ] {
        assert_eq!(exam.test("p", "p.py", &program)["score"], third(share), "{program}");
    }
    let always = asking("pass").replace("'Age: '", "'Out of range is over 120. Age: '");
    assert!(exam.test("p", "p.py", always)["score"].as_f64() < Some(third(0.0)));
}

#[test]
fn punctuation_and_spacing_that_come_from_the_input_count() {
    if !have(&["python3"]) {
        return;
    }
    let shifted = |shown: &str| {
        format!(
            "s = ''.join(chr(ord(c) + 1) if c.isalpha() else c for c in input())\nprint({shown})"
        )
    };
    let inputs = ["Hi, Bob!\n", "abc\n", "one  gap\n", "Wait... what?\n", "a, b\n"];
    assert_scores(
        &exam(&shifted("s"), &typed(&inputs)),
        &[
            (&shifted("'Secret text:', s"), "80"),
            (&shifted("f'It reads \"{s}\".'"), "80"),
            (&shifted("''.join(c for c in s if c.isalpha() or c == ' ')"), "50"),
            (&shifted("' '.join(s.split())"), "75"),
        ],
    );
}
