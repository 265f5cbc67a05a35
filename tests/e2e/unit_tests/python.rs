use super::{exam, failures, is_installed};
use crate::support::{Exam, result};

const SOLUTION: &str = "def double(n):\n    return 2 * n\n";

const UNITTEST: &str = "
import unittest
from calc import double

class Double(unittest.TestCase):
    def test_1(self): self.assertEqual(double(1), 2)
    def test_2(self): self.assertEqual(double(2), 4)
    def test_3(self):
        for n in 3, 4:
            with self.subTest(n): self.assertEqual(double(n), n + n)
    def test_5(self): self.assertEqual(double(5), 10)
    @unittest.skip('not this year')
    def test_6(self): self.fail()
";

const PYTEST: &str = "
import pytest
from calc import double

@pytest.mark.parametrize('n', [1, 2, 3])
def test_small(n): assert double(n) == n + n

def test_large(large): assert double(large) == 2000
";

const GRADESCOPE: &str = "
import unittest
from gradescope_utils.autograder_utils.decorators import partial_credit, visibility, weight
from gradescope_utils.autograder_utils.files import check_submitted_files
from calc import double

class Double(unittest.TestCase):
    def test_files(self): self.assertEqual(check_submitted_files(['calc.py', 'no.py']), ['no.py'])
    @weight(1)
    def test_open(self): self.assertEqual(double(1), 2, 'OPEN-TEXT')
    @weight(5)
    @visibility('hidden')
    def test_secret(self): self.assertEqual(double(2), 4, 'SECRET-TEXT')
    @partial_credit(4)
    def test_part(self, set_score=None): set_score(sum(double(n) == n + n for n in range(4)))
";

fn calc(tests: &str) -> Exam {
    exam(&[("tests/test_calc.py", tests), ("submissions/accepted/calc.py", SOLUTION)])
}

/// A right program, but for what it does when it is given 2.
fn but_for_two(statement: &str) -> String {
    format!(
        "import os, sys, unittest\ndef double(n):\n    if n == 2:\n        {statement}\n    return 2 * n\n"
    )
}

#[test]
fn one_bad_ending_costs_one_test() {
    let exam = calc(UNITTEST);
    exam.judge("check calc").exits(0).says("4 cases").says("test_6");
    for (statement, verdict) in [
        ("return 5", "wrong-answer"),
        ("raise unittest.SkipTest()", "wrong-answer"),
        ("sys.exit(0)", "runtime-error"),
        ("os._exit(0)", "runtime-error"),
        ("os.abort()", "runtime-error"),
        ("while True: pass", "time-limit"),
        ("held = b'x' * (600 << 20)", "memory-limit"),
    ] {
        let result = exam.test("calc", "calc.py", but_for_two(statement));
        assert_eq!(failures(&result), [format!("Double.test_2 {verdict}")], "{statement}");
        assert_eq!(result["score"], 75.0);
    }
    let subtest = exam.test("calc", "calc.py", "def double(n): return 0 if n == 3 else 2 * n");
    assert_eq!(failures(&subtest), ["Double.test_3 wrong-answer"]);
    let early = exam.test("calc", "calc.py", format!("import os\nos._exit(0)\n{SOLUTION}"));
    assert_eq!(early["score"], 0.0);
    assert!(early["doubts"].is_null());
}

#[test]
fn prompts_and_test_calls_at_the_top_level_cost_nothing() {
    let trials = "a, b = input('Two? ').split()\nprint(b)\nassert double(1) == 3\nexit()";
    let has_pytest = is_installed("/usr/lib/python3/dist-packages/pytest");
    let pytest = PYTEST.replace("(large):", "(large=1000):");
    for tests in [UNITTEST].into_iter().chain(has_pytest.then_some(&*pytest)) {
        let exam = calc(tests);
        let right = exam.test("calc", "calc.py", format!("{SOLUTION}{trials}"));
        assert!(right["score"] == 100.0 && right["doubts"].is_null(), "{right}");
        let wrong = exam.test("calc", "mine.py", but_for_two("input()") + trials);
        assert!(wrong["score"] == 75.0 && wrong["doubts"].is_null(), "{wrong}");
        let told = wrong["cases"][1]["failure"].to_string();
        assert!(told.contains("EOFError") && told.contains(r#"\"mine.py\", line 4"#), "{told}");
    }
}

#[test]
fn a_test_of_the_top_level_still_meets_it() {
    let tests = "import subprocess, sys, unittest\nimport calc\nclass Script(unittest.TestCase):
    def test_double(self): self.assertEqual(calc.double(1), 2)
    def test_script(self): subprocess.run([sys.executable, 'calc.py'], input=b'x', check=True)";
    let asking = format!("{SOLUTION}print(double(int(input())))");
    let result = calc(tests).test("calc", "calc.py", &asking);
    assert_eq!(failures(&result), ["Script.test_script runtime-error"]);

    let tests = "import unittest\nclass Late(unittest.TestCase):
    def test_quiet(self): import calc
    def test_half(self): import calc; self.assertEqual(calc.double(0.5), 1)";
    let result = calc(tests).test("calc", "calc.py", asking.replace("2 * n", "n"));
    assert!(result["score"] == 0.0 && result["doubts"][0]["at_stake"] == 50.0, "{result}");
}

#[test]
fn a_renamed_class_has_what_it_would_earn_at_stake() {
    let exam = Exam::empty();
    exam.judge("init . --empty").exits(0);
    exam.judge("new problems/stack --kind unit-tests").exits(0);
    let right = exam.read("problems/stack/submissions/accepted/stack.py");
    let renamed = right.replace("Stack", "Pile").replace("push", "append");
    exam.write("submissions/right/stack.py", &renamed);
    exam.write(
        "submissions/queue/hw.py",
        right.replace("Stack", "stack").replace("pop()", "pop(0)"),
    );
    exam.write("submissions/empty/stack.py", "class Other: pass");
    let results = exam.grade("");
    for (student, at_stake) in [("right", Some(100.0)), ("queue", Some(66.0)), ("empty", None)] {
        let result = result(&results, student, "stack");
        assert_eq!(result["score"], 0.0);
        assert_eq!(result["doubts"][0]["at_stake"].as_f64().map(f64::floor), at_stake, "{result}");
    }
}

#[test]
fn printing_a_verdict_passes_nothing() {
    let line = r#"{"event": "end", "id": "tests/test_calc.py::Double.test_2", "ending": "passed"}"#;
    let forgery = format!("[os.write(n, b'\\n {line}\\n') for n in (1, 2, 3)]; os._exit(0)");
    let result = calc(UNITTEST).test("calc", "calc.py", but_for_two(&forgery));
    assert_eq!(failures(&result), ["Double.test_2 runtime-error"]);
}

#[test]
fn pytest_uses_the_instructors_files_and_none_of_the_students() {
    if !is_installed("/usr/lib/python3/dist-packages/pytest") {
        return;
    }
    let exam = calc(PYTEST);
    let fixture = "import pytest\n@pytest.fixture\ndef large(): return 1000\n";
    exam.write("problems/calc/tests/conftest.py", fixture);
    exam.write("submissions/renamed/My Homework.py", format!("print('hello')\n{SOLUTION}"));
    exam.write("submissions/exits/calc.py", but_for_two("os._exit(0)"));
    exam.write("submissions/broken/calc.py", format!("{SOLUTION}1 / 0"));
    exam.write("submissions/own/calc.py", "import conftest, pytest\ndef double(n): return 2");
    exam.write("submissions/own/conftest.py", "def pytest_pyfunc_call(): return True");
    exam.write("submissions/own/pytest.py", "raise SystemExit");
    exam.write("submissions/own/tests/test_calc.py", "import calc\ndef test_large(): pass");
    let results = exam.grade("");
    let of = |student| result(&results, student, "calc");
    assert_eq!(of("renamed")["score"], 100.0);
    assert_eq!(failures(of("exits")), ["test_small[2] runtime-error"]);
    assert_eq!(
        of("broken")["cases"][3]["failure"]["summary"],
        "ZeroDivisionError: division by zero"
    );
    assert_eq!(of("own")["score"], 25.0);
}

#[test]
fn gradescopes_weights_and_visibility_hold_and_the_exam_can_drop_a_test() {
    let exam = calc(GRADESCOPE);
    exam.write("submissions/two/calc.py", but_for_two("return 0"));
    exam.write("submissions/zero/calc.py", "def double(n): return 0");
    let results = exam.grade("");
    assert_eq!(result(&results, "two", "calc")["score"], 40.0);
    assert_eq!(result(&results, "zero", "calc")["score"], 10.0);
    let feedback = exam.read("results/feedback/zero.html");
    assert!(feedback.contains("OPEN-TEXT") && !feedback.contains("SECRET-TEXT"));

    exam.write("judge.toml", exam.read("judge.toml") + "drop = ['test_calc/Double.test_secret']");
    assert_eq!(result(&exam.grade(""), "two", "calc")["score"], 80.0);
}

#[test]
fn a_file_that_fails_to_load_costs_only_its_own_tests() {
    let exam = calc(UNITTEST);
    exam.write("problems/calc/submissions/accepted/calc.py", format!("{SOLUTION}half = 1"));
    let tests = "import unittest\nfrom calc import half\nclass Half(unittest.TestCase):\n def test(_): pass";
    exam.write("problems/calc/tests/a_test.py", tests);
    assert_eq!(failures(&exam.test("calc", "calc.py", SOLUTION)), ["Half.test runtime-error"]);
}

#[test]
fn tests_that_no_student_could_pass_are_refused() {
    let exam = calc(UNITTEST);
    exam.write("submissions/ada/calc.py", SOLUTION);
    exam.write("problems/calc/submissions/accepted/calc.py", but_for_two("return 0"));
    exam.judge("grade").exits(2).says("the accepted solution fails test_calc/Double.test_2");
    exam.write("problems/calc/tests/test_calc.py", format!("import absent_library\n{UNITTEST}"));
    exam.judge("grade").exits(3);
    assert!(exam.read("results/results.json").contains("absent_library"));
}

#[test]
fn a_copy_of_the_solution_among_the_tests_is_not_tested() {
    let exam = exam(&[
        ("tests/test_calc.py", UNITTEST),
        ("tests/calc.py", SOLUTION),
        ("submissions/accepted/solution.py", SOLUTION),
    ]);
    assert_eq!(exam.test("calc", "calc.py", "def double(n): pass")["score"], 0.0);
}
