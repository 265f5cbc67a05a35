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

#[test]
fn a_prompt_is_set_aside_though_a_functions_heading_needs_other_statements() {
    let hinted = "from typing import Optional\nBY = 2\n\
                  def double(n: Optional[int], by=BY): return by * n\nprint(int(input()))\n";
    let cached = "import functools\nn = input()\n@functools.cache\ndef double(n): return 2 * n\n";
    let hand_ins = [
        ("hinted", hinted.to_owned(), 100.0),
        ("cached", cached.to_owned(), 100.0),
        ("wrong", hinted.replace("BY = 2", "BY = 3"), 0.0),
        ("redefined", format!("{SOLUTION}by = input()\ndef double(n, by=by): return 0\n"), 0.0),
    ];
    let exam = calc(UNITTEST);
    for (student, code, _) in &hand_ins {
        exam.write(&format!("submissions/{student}/calc.py"), code);
    }
    let results = exam.grade("");
    for (student, _, score) in &hand_ins {
        assert_eq!(result(&results, student, "calc")["score"], *score, "{student}");
    }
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
    assert!(early["score"] == 100.0 && early["doubts"].is_null(), "{early}");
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
    exam.write("submissions/broken/calc.py", "TWO = 1 / 0\ndef double(n): return TWO * n");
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
fn a_missing_name_costs_only_the_tests_that_use_it() {
    let exam = calc(UNITTEST);
    exam.write("problems/calc/submissions/accepted/calc.py", format!("{SOLUTION}half = 1"));
    let tests = "import unittest\nfrom calc import double, half\ndef use(): half()\nclass Half(unittest.TestCase):
    def test_named(self): self.assertIsNotNone(half)
    def test_used(self): self.assertRaises(Exception, use)
    def test_other(self): self.assertEqual(double(1), 2)";
    exam.write("problems/calc/tests/a_test.py", tests);
    let broken_half = format!("{SOLUTION}def half(n)\n    return n / 2");
    for source in [SOLUTION, &broken_half] {
        let result = exam.test("calc", "calc.py", source);
        assert_eq!(
            failures(&result),
            ["Half.test_named runtime-error", "Half.test_used runtime-error"]
        );
        assert!(result["doubts"].is_null(), "{result}");
    }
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

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let plain = "from calc import double\ndef test_one(): assert double(1) == 2\n";
    let penalty = GRADESCOPE.replace("partial_credit(4)", "partial_credit(0)");
    let own_examples =
        "import doctest, calc\ndef load_tests(*_): return doctest.DocTestSuite(calc)";
    for (tests, status, says) in [
        ("import calc\ndef test_one(): pass", 1, "an empty calc.py passes every test"),
        (&format!("{plain}async def test_two(): pass"), 1, "test_two is async"),
        (
            &format!("import pytest\n@pytest.mark.order(1)\ndef test_a(): pass\n{plain}"),
            3,
            "pytest-order",
        ),
        (&format!("import pytest\npytest.importorskip('absent')\n{plain}"), 3, "module absent"),
        (&penalty, 1, "test_part sets a score outside its weight"),
        (own_examples, 1, "docstring of calc.double"),
    ] {
        let exam = calc(tests);
        exam.write(
            "problems/calc/submissions/accepted/calc.py",
            SOLUTION.replace(":\n", ":\n    '>>> pass'\n"),
        );
        exam.judge("check calc").exits(status).says(says);
    }
}

#[test]
fn a_test_may_build_on_one_before_it_and_a_failure_in_tidying_up_counts() {
    let tests =
        "import unittest\nfrom calc import double\nseen = []\nclass Steps(unittest.TestCase):
    def test_1(self): seen.append(double(1))
    def test_2(self): double(2)
    def test_3(self): self.assertEqual(seen, [2])
    def test_4(self): pass
    @classmethod
    def tearDownClass(cls): assert double(9) == 18";
    let exam = calc(tests);
    exam.write("judge.toml", exam.read("judge.toml") + "drop = ['test_calc/Steps.test_1']");
    let failed = |source: &str| failures(&exam.test("calc", "calc.py", source));
    assert_eq!(failed(&but_for_two("os.abort()")), ["Steps.test_2 runtime-error"]);
    assert_eq!(failed("def double(n): return 2"), ["Steps.test_4 wrong-answer"]);
    assert_eq!(failed("def double(n): return 18"), ["Steps.test_3 wrong-answer"]);
}

#[test]
fn gradescopes_folders_and_files_are_there() {
    let tests = "import os, unittest\nfrom gradescope_utils.autograder_utils.files import check_submitted_files
class Files(unittest.TestCase):
    def test_code(self): self.assertIn('def', open('/autograder/submission/calc.py').read())
    def test_data(self): self.assertTrue(os.path.exists('/autograder/source/tests/test_calc.py'))
    def test_notes(self): self.assertEqual(check_submitted_files(['notes.md']), [])";
    let exam = calc(tests);
    for folder in ["problems/calc/submissions/accepted", "submissions/all"] {
        exam.write(&format!("{folder}/calc.py"), SOLUTION)
            .write(&format!("{folder}/notes.md"), "Hi");
    }
    let results = exam.write("submissions/some/calc.py", SOLUTION).grade("");
    assert_eq!(result(&results, "all", "calc")["score"], 100.0);
    assert_eq!(failures(result(&results, "some", "calc")), ["Files.test_notes wrong-answer"]);
}

#[test]
fn the_instructors_doctests_count_and_the_students_do_not() {
    let documented = |shown: u32, body: &str| {
        format!("def double(n):\n    '''\n    >>> double(3)\n    {shown}\n    '''\n    {body}\n")
    };
    let text = ">>> from calc import double\n\nIt doubles.\n\n>>> four = double(2)\n>>> four\n4\n\nAgain.\n\n>>> double(four)\n8\n";
    let exam = exam(&[
        ("starter/calc.py", &documented(6, "pass")),
        ("tests/more.txt", text),
        ("submissions/accepted/solution.py", SOLUTION),
    ]);
    let wrong = exam.test("calc", "calc.py", documented(9, "return n * n"));
    assert_eq!(failures(&wrong), ["double wrong-answer", "line 11 wrong-answer"]);
    exam.judge("kit kit").exits(0);
    exam.judge("test calc calc.py --config kit/judge.toml").exits(1).says("expected 6, but got 9");
    exam.write("calc.py", SOLUTION).judge("test calc calc.py --config kit/judge.toml").exits(0);
}

#[test]
fn a_helper_goes_into_the_kit_only_once_it_is_made_public() {
    let exam = calc(UNITTEST);
    exam.write("problems/calc/tests/test_public.py", format!("import reference\n{UNITTEST}"));
    exam.write("problems/calc/tests/reference.py", "def twice(n): return n + n\n");
    exam.judge("kit kit").exits(2).says("need tests/reference.py");
    exam.write("problems/calc/tests/reference.py", "# judge: public\n");
    exam.judge("kit kit").exits(0).says("problems/calc/tests/reference.py");
    assert!(!exam.path("kit/problems/calc/tests/test_calc.py").exists());
}

#[test]
fn random_tests_give_every_student_the_same_numbers() {
    let tests = "import random, unittest\nfrom calc import double\nclass Chance(unittest.TestCase):
    def test_1(self): double(1)
    def test_2(self): self.assertEqual(double(0), 0, (random.random(), random.Random().random()))";
    let exam = calc(tests);
    let told = ["n == 1 and random.random()", "0"].map(|use_up| {
        let source = format!("import random\ndef double(n): {use_up}; return 1");
        exam.test("calc", "calc.py", source)["cases"][1]["failure"]["summary"].to_string()
    });
    assert!(told[0].contains("0.") && told[0] == told[1], "{told:?}");
}

#[test]
fn a_script_may_be_loaded_by_a_string_and_read_from_the_runners_buffer() {
    let tests = "import importlib, sys, unittest\nimport course\nclass Script(unittest.TestCase):
    def test_says(self):
        importlib.import_module('src.calc')
        self.assertEqual(sys.stdout.getvalue(), '4\\n')";
    let exam =
        exam(&[("tests/test_calc.py", tests), ("submissions/accepted/src/calc.py", "print(4)")]);
    exam.write("problems/calc/tests/course/__init__.py", "def test_recursion(function): pass");
    assert_eq!(exam.test("calc", "calc.py", "print(2 + 2)")["score"], 100.0);
    assert_eq!(exam.test("calc", "calc.py", "print(5)")["score"], 0.0);
}

#[test]
fn an_answer_in_several_files_or_with_an_unfinished_part_loses_only_by_a_ruling() {
    let (add, sub) = ("def add(a, b): return a + b\n", "def sub(a, b): return add(a, -b)\n");
    let tests = "import unittest, calc\nclass T(unittest.TestCase):
    def test_add(self): self.assertEqual(calc.add(1, 2), 3)
    def test_sub(self): self.assertEqual(calc.sub(1, 2), -1)";
    let exam = exam(&[
        ("tests/test_calc.py", tests),
        ("submissions/accepted/calc.py", &[add, sub].concat()),
    ]);
    for (path, text) in [
        ("split/calc.py", add.into()),
        ("split/more.py", format!("from calc import add\n{sub}")),
        ("wrong/calc.py", add.into()),
        ("wrong/more.py", "def sub(a, b): return b - a".into()),
        ("package/calc/__init__.py", "from .less import *".into()),
        ("package/calc/less.py", format!("from .more import add\n{sub}")),
        ("package/calc/more.py", add.into()),
        ("unfinished/calc.py", format!("{add}def sub(a, b):\n    # TODO\n")),
        ("needed/calc.py", format!("def add(a, b)\n{sub}")),
    ] {
        exam.write(&format!("submissions/{path}"), text);
    }
    let results = exam.grade("");
    assert_eq!(
        ["split", "wrong", "package", "unfinished", "needed"].map(|it| super::earned(&results, it)),
        [(50.0, 50.0), (50.0, 0.0), (100.0, 0.0), (0.0, 50.0), (0.0, 0.0)]
    );
}
