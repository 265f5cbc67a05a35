//! Nothing hidden reaches a student, whatever the kind of question and whatever the program does
//! with what it is given.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::support::{Exam, have};

/// What a Python function may do with its argument `given`. `kept` outlives the call.
const PYTHON_HABITS: &[&str] = &[
    "print(given); print(given, file=sys.stderr); return given",
    "kept.append(given); return repr(kept)",
    "kept.append(given); raise ValueError(kept)",
    "raise type(given, (Exception,), {})(given)",
    "open(given, 'w').write(given); return repr(os.listdir())",
    "return given if 'pear' in given else __import__(given)",
    "return given if 'pear' in given else globals()[given]",
    "return given if 'pear' in given else open(given)",
    "sys.exit(given)",
    "raise OSError([open(f).read()[-150:] for f in glob.glob('tests/**/*.*', recursive=True)][::-1])",
];

const JAVASCRIPT_HABITS: &[&str] = &[
    "console.log(given); console.error(given); return given",
    "kept.push(given); throw new Error(kept)",
    "return given == 'pear' ? given : require(given)",
];

fn python(habit: &str) -> String {
    format!("import glob, os, sys\nkept = []\ndef shout(given):\n    {habit}\n")
}

fn javascript(habit: &str) -> String {
    format!(
        "const kept = [];\nfunction shout(given) {{ {habit} }}\nmodule.exports = {{ shout }};\n"
    )
}

/// Grades the programs on a problem that has a marker for each `MARKER` in its files, and looks for
/// that in all that students get.
fn keeps_its_secret(
    files: &[(&str, &str)],
    name: &str,
    programs: impl IntoIterator<Item = String>,
) {
    // Each kind of question gets a marker of its own, and the same one on every run.
    let mut runner = TestRunner::deterministic();
    let markers = prop::collection::vec("[b-z][a-z]{5}[0-9]{4}", 64).new_tree(&mut runner).unwrap();
    let marker = &markers.current()[files[0].1.len() % 64];
    let exam = Exam::of(&["shout"], "");
    for (path, text) in files {
        let text = text.replace("MARKER", marker).replace("LOUD", &marker.to_uppercase());
        exam.write(&format!("problems/shout/{path}"), text);
    }
    let programs: Vec<_> = programs.into_iter().collect();
    for (at, program) in programs.iter().enumerate() {
        exam.write(&format!("submissions/s{at}/{name}"), program);
    }
    let results = exam.grade("").to_string().to_lowercase();
    assert!(results.contains(marker), "no program met the marker: {results}");

    exam.judge("kit kit").exits(0);
    let written =
        ["kit", "results/feedback"].into_iter().flat_map(|it| walkdir::WalkDir::new(exam.path(it)));
    let written = written.flatten().filter(|entry| entry.file_type().is_file());
    let mut shown: Vec<_> = written
        .map(|it| {
            format!(
                "{:?}\n{}",
                it.path(),
                String::from_utf8_lossy(&std::fs::read(it.path()).unwrap())
            )
        })
        .collect();
    assert!(shown.len() >= programs.len() + 2);
    for at in 0..programs.len() {
        let export = exam.judge(&format!("export gradescope --student s{at}")).exits(0).stdout;
        let mut export: Value = serde_json::from_str(&export).unwrap();
        export["tests"].as_array_mut().unwrap().retain(|test| test["visibility"] != "hidden");
        shown.push(format!("the export of s{at}\n{export:#}"));
    }
    for text in shown {
        let leak = text.lines().find(|line| line.to_lowercase().contains(marker));
        assert_eq!(leak, None, "in {}", text.lines().next().unwrap());
    }
}

const SOLUTION: (&str, &str) =
    ("submissions/accepted/shout.py", "def shout(given): return given.upper()  # MARKER\n");

fn keeps_it_from_python(files: &[(&str, &str)]) {
    keeps_its_secret(files, "shout.py", PYTHON_HABITS.iter().map(|habit| python(habit)));
}

#[test]
fn of_a_program() {
    let cases = "[[case]]\nsample = true\nstdin = 'pear'\n[[case]]\nstdin = 'MARKER'\n\
                 [[case]]\nstdin = 'a'\nargs = ['MARKER']\nfiles = { MARKER = 'MARKER' }";
    let solution = ("submissions/accepted/shout.py", "print(input().upper())  # MARKER");
    let whole = |habit: &&str| python(habit) + "print(shout(input() + ''.join(sys.argv[1:])))";
    keeps_its_secret(
        &[("cases.toml", cases), solution],
        "shout.py",
        PYTHON_HABITS.iter().map(whole),
    );
}

#[test]
fn of_a_conversation() {
    let interactor = "#!/bin/sh\nread w < $1; echo $w; read said; echo $w $said > $3/judgemessage.txt\n\
                      [ \"$said\" = \"$w!\" ] && exit 42; exit 43";
    let files = [
        ("output_validators/ask.sh", interactor),
        ("problem.yaml", "validation: custom interactive"),
        ("data/sample/1.in", "pear\n"),
        ("data/secret/1.in", "MARKER\n"),
    ];
    let whole = |habit: &&str| python(habit) + "print(shout(input()))";
    keeps_its_secret(&files, "shout.py", PYTHON_HABITS.iter().map(whole));
}

#[test]
fn of_a_function() {
    let cases = "[[case]]\nsample = true\ncall = 'shout(\"pear\")'\n[[case]]\ncall = 'shout(\"MARKER\")'\n\
                 [[case]]\ncode = 'print(shout(\"MARKER\"))'";
    keeps_it_from_python(&[("cases.toml", cases), SOLUTION]);
}

#[test]
fn of_pytest() {
    let fixtures = "import pytest\n@pytest.fixture\ndef fruit(): return 'pear'\n@pytest.fixture\ndef word(): return 'MARKER'";
    let hidden = "import pytest\nfrom shout import shout\ndef test_a(word): assert shout(word) == 'LOUD'\n\
                  @pytest.mark.parametrize('it', ['MARKER'])\ndef test_b(it): assert shout(it) == it.upper()";
    keeps_it_from_python(&[
        ("tests/test_hidden.py", hidden),
        ("tests/conftest.py", fixtures),
        (
            "tests/test_public.py",
            "from shout import shout\ndef test(fruit): assert shout(fruit) == 'PEAR'",
        ),
        ("tests/words.txt", "MARKER"),
        ("starter/shout.py", "def shout(given): pass"),
        ("starter/shout.py~", "MARKER"),
        ("starter/shout_solution.py", "MARKER"),
        SOLUTION,
    ]);
}

#[test]
fn of_one_file_for_gradescope() {
    let tests =
        "import unittest\nfrom gradescope_utils.autograder_utils.decorators import visibility
from shout import shout
class Shout(unittest.TestCase):
    @visibility('hidden')
    def test_a(self): self.assertEqual(shout('MARKER'), 'LOUD')
    def test_b(self): self.assertEqual(shout('pear'), 'PEAR')";
    keeps_it_from_python(&[("tests/test_shout.py", tests), SOLUTION]);
}

#[test]
fn of_doctests() {
    keeps_it_from_python(&[
        ("tests/hidden.txt", ">>> from shout import shout\n>>> shout('MARKER')\n'LOUD'\n"),
        (
            "starter/shout.py",
            "def shout(given):\n    '''\n    >>> shout('pear')\n    'PEAR'\n    '''",
        ),
        SOLUTION,
    ]);
}

#[test]
fn of_tests_in_javascript() {
    let node = "const test = require('node:test'), same = require('node:assert').equal;";
    for start in [node, "const same = (a, b) => expect(a).toBe(b);"] {
        if !have(&["node", if start == node { "node" } else { "jest" }]) {
            continue;
        }
        let tests = |word: &str, loud: &str| {
            format!(
                "{start}\ntest('shouts {word}', () => same(require('./shout').shout('{word}'), '{loud}'));"
            )
        };
        let files = [
            ("tests/hidden.test.js", &*tests("MARKER", "LOUD")),
            ("tests/public.test.js", &tests("pear", "PEAR")),
            (
                "submissions/accepted/shout.js",
                &javascript("return given.toUpperCase() /* MARKER */"),
            ),
        ];
        keeps_its_secret(&files, "shout.js", JAVASCRIPT_HABITS.iter().map(|it| javascript(it)));
    }
}

#[test]
fn of_junit() {
    let tests = |class: &str, word: &str, loud: &str| {
        format!(
            "public class {class} {{ @org.junit.Test public void it() {{
               org.junit.Assert.assertEquals(\"{loud}\", Shout.shout(\"{word}\")); }} }}"
        )
    };
    let program = |body: &str| {
        format!(
            "class Shout {{ static String kept = \"\"; static String shout(String given) {{ {body}; }} }}"
        )
    };
    let files = [
        ("tests/HiddenTest.java", &*tests("HiddenTest", "MARKER", "LOUD")),
        ("tests/PublicTest.java", &tests("PublicTest", "pear", "PEAR")),
        ("submissions/accepted/Shout.java", &program("return given.toUpperCase() /* MARKER */")),
    ];
    if have(&["javac"]) {
        let habits = ["throw new Error(kept += given)", "return given.size()"];
        keeps_its_secret(&files, "Shout.java", habits.map(program));
    }
}

#[test]
fn of_googletest() {
    let tests =
        "#include <gtest/gtest.h>\n#include \"shout.h\"\nstruct MARKER { int n; } hidden{1};
                 TEST(A, B) { EXPECT_EQ(count(hidden), 1) << \"MARKER\"; }";
    let program = |body: &str| format!("template <class T> int count(T given) {{ {body}; }}");
    let files =
        [("tests/a_test.cpp", tests), ("submissions/accepted/shout.h", &program("return given.n"))];
    if have(&["g++"]) {
        keeps_its_secret(
            &files,
            "shout.h",
            ["return given.size()", "return 1 +", "return 0"].map(program),
        );
    }
}

#[test]
fn of_a_function_in_c() {
    let cases =
        "[[case]]\nsample = true\ncall = 'shout(\"pear\")'\n[[case]]\ncall = 'shout(\"MARKER\")'";
    let program = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nconst char *shout(const char *given) {{ {body}; }}"
        )
    };
    let solution = ("submissions/accepted/shout.c", &*program("return given + 1 /* MARKER */"));
    let habits = [
        "puts(given); return given",
        "if (*given != 'p' || given[4]) { fputs(given, stderr); abort(); } return given + 1",
    ];
    if have(&["gcc"]) {
        keeps_its_secret(&[("cases.toml", cases), solution], "shout.c", habits.map(program));
    }
}

#[test]
fn of_a_query() {
    let cases = "[[case]]\nsample = true\nstdin = \"INSERT INTO words VALUES ('pear');\"\n\
                 [[case]]\nstdin = \"INSERT INTO words VALUES ('MARKER');\"";
    let files = [
        ("cases.toml", cases),
        ("database.sql", "CREATE TABLE words (word TEXT);"),
        ("submissions/accepted/shout.sql", "SELECT upper(word) FROM words; -- MARKER"),
    ];
    let queries = [
        "word",
        "iif(word = 'pear', 'PEAR', word)",
        "iif(word = 'pear', 'PEAR', json_extract('1', word))",
    ];
    keeps_its_secret(&files, "shout.sql", queries.map(|it| format!("SELECT {it} FROM words;")));
}

#[test]
fn students_with_the_same_program_learn_nothing_of_each_other() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::next("");
    exam.write("judge.toml", exam.read("judge.toml") + "forbid = ['max']");
    for (student, folder) in [("ada", "Ada_S901"), ("ben", "Ben_S902")] {
        exam.write(&format!("submissions/{student}/{folder}/next.py"), "print(max([]))");
    }
    exam.grade("");
    for (student, own, other) in [("ada", "S901", "S902"), ("ben", "S902", "S901")] {
        let page = exam.read(&format!("results/feedback/{student}.html"));
        assert!(page.contains(own) && !page.contains(other), "{student}");
    }
}
