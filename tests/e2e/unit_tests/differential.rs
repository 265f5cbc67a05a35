//! The framework's own runner is the truth: the judge finds the same tests, with the same outcomes.
//!
//! Each test has a key such as `k07` in its name, by which it is known in either's output. The
//! programs are this file's own, so they may run outside the sandbox.

use std::collections::BTreeMap;
use std::process::Command;

use regex::Regex;

use super::{exam, is_installed};
use crate::support::{Exam, Run, have, result};

struct Suite<'s> {
    tests: &'s [(&'s str, &'s str)],
    /// The name and the text of the solution.
    solution: (&'s str, &'s str),
    /// Each makes a wrong program, by putting its second text in the place of its first.
    slips: &'s [(&'s str, &'s str)],
    /// A shell command that prints a line for each test.
    runner: &'s str,
    /// What such a line holds if the test passed, and if it failed.
    signs: [&'s str; 2],
}

impl Suite<'_> {
    fn agrees(&self) {
        let (name, solution) = self.solution;
        let exam = exam(self.tests);
        exam.configure(&["calc"], "");
        exam.write(&format!("problems/calc/submissions/accepted/{name}"), solution);
        let wrong = self.slips.iter().map(|(right, wrong)| solution.replacen(right, wrong, 1));
        let programs: Vec<_> = [solution.to_owned()].into_iter().chain(wrong).collect();
        for (at, program) in programs.iter().enumerate() {
            exam.write(&format!("submissions/s{at}/{name}"), program);
        }
        // Judge and runner need the same tools: another Python may have a pytest without plug-ins.
        let mut grade = exam.command("grade");
        if self.runner.starts_with("/usr/bin/") {
            grade.env("PATH", "/usr/bin:/bin");
        }
        Run::of(&mut grade).exits(0);
        let results = exam.results();
        for (at, program) in programs.iter().enumerate() {
            let cases = result(&results, &format!("s{at}"), "calc")["cases"].as_array().unwrap();
            let judged: BTreeMap<_, _> = cases
                .iter()
                .map(|it| (key(it["name"].as_str().unwrap()).unwrap(), it["passed"] == true))
                .collect();
            assert_eq!(judged.len(), cases.len(), "{cases:#?}");
            assert_eq!(judged, self.by_its_runner(program), "{program}\n{cases:#?}");
            assert_eq!(judged.values().all(|&passed| passed), at == 0, "{program}");
        }
    }

    fn by_its_runner(&self, program: &str) -> BTreeMap<String, bool> {
        let folder = Exam::empty();
        self.tests
            .iter()
            .chain([&(self.solution.0, program)])
            .for_each(|(path, text)| _ = folder.write(path, text));
        let run = Run::of(
            Command::new("sh")
                .args(["-c", &format!("exec 2>&1; {}", self.runner)])
                .current_dir(folder.path("")),
        );
        let [passed, failed] = self.signs.map(|sign| Regex::new(sign).unwrap());
        let mut outcomes = BTreeMap::new();
        for line in run.stdout.lines().filter(|line| passed.is_match(line) || failed.is_match(line))
        {
            if let Some(key) = key(line) {
                *outcomes.entry(key).or_insert(true) &= !failed.is_match(line);
            }
        }
        assert!(!outcomes.is_empty(), "{}", run.stdout);
        outcomes
    }
}

fn key(name: &str) -> Option<String> {
    Some(Regex::new(r"k\d\d").unwrap().find_iter(name).last()?.as_str().to_owned())
}

const PYTHON: (&str, &str) = (
    "calc.py",
    "held = []\ndef double(n):\n    held.append(n)\n    held.pop()\n    return 2 * n\n\
     def root(n):\n    if n < 0: raise ValueError\n    return n ** 0.5\ndef test_k99(): pass\n",
);
const PYTHON_SLIPS: &[(&str, &str)] =
    &[("2 * n", "n * n"), ("ValueError", "KeyError"), ("held.pop()", "pass"), ("** 0.5", "/ 0")];

#[test]
fn pytest() {
    if !is_installed("/usr/lib/python3/dist-packages/pytest_asyncio") {
        return;
    }
    let tests = "import random, unittest, pytest, calc
from base import TestBase as Base
random.seed(5)
def test_k01(): assert calc.double(random.randrange(99)) == 158
@pytest.mark.parametrize('n', [2, 3], ids=['k02', 'k03'])
def test_double(n, tidy): assert calc.double(n) == n + n
@pytest.mark.asyncio
async def test_k04(): assert calc.root(9) == 3
@pytest.mark.slow
def test_k05(): assert False
@pytest.mark.skip
def test_k06(): pass
def test_k07(capsys, tmp_path):
    with pytest.raises(ValueError): calc.root(-1)
class Old(unittest.TestCase):
    def test_k08(self): self.assertEqual(calc.double(4), 8)
class TestDerived(Base): n = 5
del Base";
    let fixtures =
        "import pytest, calc\n@pytest.fixture\ndef tidy():\n    yield\n    assert not calc.held";
    Suite {
        tests: &[
            ("tests/test_calc.py", tests),
            ("tests/base.py", "import calc\nclass TestBase:\n    def test_k09(self): assert calc.double(self.n) == 10"),
            ("tests/conftest.py", fixtures),
            ("tests/pytest.ini", "[pytest]\naddopts = -x -m 'not slow'\nmarkers = slow"),
            ("tests/test_k10.txt", ">>> import calc\n>>> calc.double(3)\n6\n"),
        ],
        solution: PYTHON,
        slips: PYTHON_SLIPS,
        runner: "/usr/bin/python3 -m pytest -vv --maxfail=0 --tb=no -rN tests",
        signs: ["PASSED", "FAILED|ERROR"],
    }
    .agrees();
}

#[test]
fn unittest() {
    let tests = "import unittest, calc
steps = []
class Calc(unittest.TestCase):
    def setUp(self): self.four = calc.double(2)
    def test_k01(self): steps.append(self.four)
    def test_k02(self): self.assertEqual(steps, [4])
    def test_k03(self):
        for n in 2, 3:
            with self.subTest(): self.assertEqual(calc.double(n), n + n)
    def test_k04(self): self.assertRaises(ValueError, calc.root, -1)
    def test_k05(self): self.addCleanup(lambda: self.assertFalse(calc.held))
    @unittest.skip('later')
    def test_k06(self): pass
class Waits(unittest.IsolatedAsyncioTestCase):
    async def test_k07(self): self.assertEqual(calc.root(9), 3)
setattr(Calc, 'test_k08', lambda self: self.assertEqual(calc.root(4), 2))";
    Suite {
        tests: &[("tests/test_calc.py", tests)],
        solution: PYTHON,
        slips: PYTHON_SLIPS,
        runner: "python3 -m unittest discover -v -s tests",
        signs: [r"\.\.\. ok", "^(FAIL|ERROR):"],
    }
    .agrees();
}

#[test]
fn junit() {
    if !is_installed("/usr/share/java/junit-platform-console.jar") {
        return;
    }
    let five = "import static org.junit.jupiter.api.Assertions.*; import org.junit.jupiter.api.*;
    @TestMethodOrder(MethodOrderer.OrderAnnotation.class) class FiveTest {
      static int seen;
      @Test @Order(2) void k01() { assertEquals(6, seen); }
      @Test @Order(1) void k02() { seen = Calc.twice(3); }
      @Test @Disabled void k03() {}
      @Nested class Inner { @Test void k04() { assertThrows(ArithmeticException.class, () -> Calc.part(0)); } }
    }";
    let four = "import org.junit.*; public class FourTest {
      @Test(expected = ArithmeticException.class) public void k05() { Calc.part(0); }
      @Test public void k06() { Assert.assertEquals(4, Calc.twice(2)); }
    }";
    Suite {
        tests: &[("tests/FiveTest.java", five), ("tests/FourTest.java", four)],
        solution: ("Calc.java", "class Calc { static int twice(int n) { return 2 * n; } static int part(int n) { return 8 / n; } }"),
        slips: &[("2 * n", "n * n"), ("8 / n", "0")],
        runner: "p=$(ls /usr/share/java/junit[-4]*[a-z4].jar /usr/share/java/opentest4j*[a-z].jar \
                 /usr/share/java/picocli.jar /usr/share/java/hamcrest.jar /usr/share/java/opentest4j.jar | tr '\\n' :). ; \
                 javac -cp $p -d . Calc.java tests/*.java && java -cp $p org.junit.platform.console.ConsoleLauncher \
                 --scan-classpath . --disable-ansi-colors --details-theme=ascii",
        signs: [r"\[OK\]", r"\[X\]"],
    }
    .agrees();
}

const CPP: (&str, &str) = (
    "calc.h",
    "inline int twice(int n) { return 2 * n; }\ninline int root(int n) { if (n < 0) throw n; return 1; }",
);
const CPP_SLIPS: &[(&str, &str)] = &[(
    "2 * n; }\ninline int root(int n) { if (n < 0)",
    "n * n; }\ninline int root(int n) { if (n)",
)];

#[test]
fn googletest() {
    let tests = "#include <gtest/gtest.h>\n#include \"calc.h\"\nint three;
struct Calc : testing::Test { void TearDown() override { EXPECT_EQ(twice(2), 4); } };
TEST_F(Calc, k01) { EXPECT_EQ(twice(three), 6); }
TEST_F(Calc, k02) { EXPECT_THROW(root(-1), int); }
TEST_F(Calc, k03) { root(1); }
TEST_F(Calc, DISABLED_k04) {}
int main(int n, char** v) { three = 3; testing::InitGoogleTest(&n, v); return RUN_ALL_TESTS(); }";
    if is_installed("/usr/include/gtest/gtest.h") {
        let runner = "c++ -I. tests/*.cpp -lgtest && ./a.out";
        let signs = [r" OK \]", "FAILED"];
        Suite { tests: &[("tests/a.cpp", tests)], solution: CPP, slips: CPP_SLIPS, runner, signs }
            .agrees();
    }
}

#[test]
fn catch2() {
    let tests = "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n#include \"calc.h\"
TEST_CASE(\"k01\") { SECTION(\"a\") { CHECK(twice(2) == 4); } SECTION(\"b\") { CHECK(twice(3) == 6); } }
TEST_CASE(\"k02\") { REQUIRE_THROWS(root(-1)); }
TEST_CASE(\"k03\") { root(GENERATE(0, 1)); }
TEST_CASE(\"k04\", \"[.]\") { FAIL(); }";
    if is_installed("/usr/include/catch2/catch.hpp") {
        let runner = "c++ -I. tests/*.cpp && for k in $(./a.out --list-test-names-only); do \
                      ./a.out $k >/dev/null && echo $k good || echo $k bad; done";
        let signs = ["good", "bad"];
        Suite { tests: &[("tests/a.cpp", tests)], solution: CPP, slips: CPP_SLIPS, runner, signs }
            .agrees();
    }
}

const JAVASCRIPT: (&str, &str) = (
    "calc.js",
    "exports.twice = (n) => 2 * n;\nexports.root = async (n) => { if (n < 0) throw new RangeError(); return 3; };",
);
const JAVASCRIPT_SLIPS: &[(&str, &str)] =
    &[("2 * n", "n * n"), ("n < 0", "n > 0"), ("2 * n", "n.a.b")];

#[test]
fn node_test() {
    let tests = "import test, { describe, it, beforeEach, afterEach } from 'node:test';
import assert from 'node:assert/strict';
import { twice, root } from '../calc.js';
test('k01', () => assert.equal(twice(3), 6));
test('k02', (t, done) => void root(9).then(() => done(), done));
test('k03', async (t) => { await t.test('part', () => assert.equal(twice(4), 8)); });
test('k04', { skip: true }, () => {});
describe('outer', () => {
  let four;
  beforeEach(() => { four = twice(2); });
  it('k05', () => assert.equal(four, 4));
  describe('inner', () => {
    afterEach(() => assert.equal(twice(1), 2));
    it('k06', () => assert.rejects(root(-1), RangeError));
    it.skip('k07', () => {});
  });
});";
    if have(&["node"]) {
        let (runner, signs) =
            ("node --test --test-reporter=tap tests/a.test.mjs", [r"^ *ok [^#]*$", "^ *not ok"]);
        Suite {
            tests: &[("tests/a.test.mjs", tests)],
            solution: JAVASCRIPT,
            slips: JAVASCRIPT_SLIPS,
            runner,
            signs,
        }
        .agrees();
    }
}

#[test]
fn jest() {
    let tests = "const { twice, root } = require('../calc');
test.each([['k01', 2], ['k02', 3]])('%s', (_, n) => expect(twice(n)).toBe(n + n));
test('k03', () => expect(root(-1)).rejects.toThrow(RangeError));
xtest('k04', () => {});
describe('outer', () => {
  afterEach(() => expect(twice(1)).toBe(2));
  it('k05', async () => { expect.assertions(2); await root(9).then((n) => expect(n).toBe(3), () => {}); });
  it('k06', () => { jest.useFakeTimers(); expect(global.two).toBe(2); });
});";
    let tests = [
        ("tests/a.test.js", tests),
        ("tests/jest.config.js", "module.exports = { setupFiles: ['<rootDir>/prepare.js'] };"),
        ("tests/prepare.js", "global.two = 2;"),
    ];
    if have(&["jest"]) {
        let (runner, signs) = ("cd tests && jest --verbose --no-cache", ["✓", "✕"]);
        Suite { tests: &tests, solution: JAVASCRIPT, slips: JAVASCRIPT_SLIPS, runner, signs }
            .agrees();
    }
}
