//! Function questions: `input = "call"`.

use crate::rules::exam;
use crate::support::{Exam, have, result, verdicts};

fn counting() -> Exam {
    let cases = [
        ("sample/1", "count(['a', 'b', 'a'])", "{'b': 1, 'a': 2}"),
        ("secret/1", "count(('é',))\r\n", "{\"é\": 1}"),
        ("secret/2", "count([])", "{}"),
    ];
    exam("input = 'call'", &cases)
}

#[test]
fn a_right_function_earns_all_whatever_else_its_file_does() {
    if !have(&["python3", "node", "php"]) {
        return;
    }
    let python = "import missing_module
from collections import Counter
name = input('Name? ')
def count(words):
    print('debug', words, end='')
    return Counter(words)
while True:
    try: print(count(input()))
    except: pass";
    let javascript = "const prompt = require('prompt-sync')();
console.log(count(null));
const count = (words) => {
  console.log(words);
  return words.reduce((all, word) => all.set(word, (all.get(word) ?? 0) + 1), new Map());
};
setInterval(() => {}, 1000);";
    let module = "import fs from 'fs';
export function count(words) {
  const all = {};
  for (const word of words) all[word] = (all[word] ?? 0) + 1;
  return all;
}";
    let php = "<h1>Mine</h1><?php
function count_words($words) { echo 1; fwrite(STDOUT, 'x'); return array_count_values($words); }
print_r(count_words(null)); exit(1);";
    let exam = counting();
    exam.write("submissions/python/my answer.py", python);
    exam.write("submissions/python/p.py", "print('Only a note')");
    exam.write("submissions/javascript/a.js", javascript);
    exam.write("submissions/module/a.mjs", module);
    let results = exam.grade("");
    for student in ["python", "javascript", "module"] {
        let result = result(&results, student, "p");
        assert!(result["score"] == 100.0 && result["doubts"][0].is_null(), "{result}");
    }
    // PHP has a `count` of its own.
    for case in ["sample/1", "secret/1", "secret/2"] {
        let path = format!("problems/p/data/{case}.in");
        exam.write(&path, exam.read(&path).replace("count", "count_words"));
    }
    let result = exam.test("p", "a.php", php);
    assert_eq!(result["score"], 100.0, "{result}");
}

#[test]
fn a_wrong_function_is_told_what_it_did() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let exam = counting();
    let right = "{w: words.count(w) for w in words}";
    for (body, says) in [
        (&*format!("print({right})"), "printed the answer and returned nothing"),
        (&format!("return str({right})"), "expected a dictionary"),
        ("return type('Same', (), {'__eq__': lambda a, b: True})()", "returned an object"),
        ("raise SystemExit(0)", "SystemExit"),
        ("return words[9]", "a.py\\\", line 2"),
    ] {
        let result = exam.test("p", "a.py", format!("def count(words):\n    {body}\n"));
        assert!(result["score"] == 0.0 && result.to_string().contains(says), "{result}");
        assert!(result["doubts"][0].is_null());
    }
    assert_eq!(exam.test("p", "p.rb", "puts 1")["status"], "unresolved");

    exam.write("problems/p/data/secret/2.ans", "\n").judge("test p a.py").exits(2).says("is empty");
    exam.write("problems/p/data/secret/2.in", "1 2").judge("test p a.py").exits(2).says("a call");
}

#[test]
fn a_misnamed_function_has_what_it_would_earn_at_stake() {
    if !have(&["python3"]) {
        return;
    }
    let exam = counting();
    for (body, at_stake) in
        [("{w: words.count(w) for w in words}", Some(100.0)), ("{}", Some(50.0)), ("7", None)]
    {
        let source = format!("def assist(x): return x\ndef tally(words): return assist({body})");
        let result = exam.test("p", "a.py", source);
        assert_eq!(result["score"], 0.0);
        assert_eq!(result["doubts"][0]["at_stake"].as_f64(), at_stake, "{result}");
    }
}

#[test]
fn one_file_answers_two_questions_and_a_generator_gives_a_counterexample() {
    if !have(&["python3"]) {
        return;
    }
    let exam = exam(
        "input = 'call'\n[[problems]]\nid = 'q'\ninput = 'call'",
        &[("secret/1", "twice(TEN)", "20")],
    );
    exam.write("problems/p/include/python/given.py", "TEN = 10");
    exam.write("problems/q/data/sample/1.in", "top([1, 2])");
    exam.write("problems/q/submissions/accepted/top.py", "def top(numbers): return max(numbers)");
    let generator = "import sys\nprint(f'top({[-5] * int(sys.argv[2])})')";
    exam.write("problems/q/generator.py", generator);
    let both = "def twice(n): return n + TEN\ndef top(numbers): return max(0, *numbers)";
    exam.write("submissions/misnamed/exam.py", both.replace("top", "largest").replace("0, ", ""));
    exam.write("submissions/skipped/exam.py", both.lines().next().unwrap());
    let results = exam.write("submissions/ada/exam.py", both).grade("");
    assert_eq!(result(&results, "ada", "p")["score"], 100.0);
    assert_eq!(result(&results, "misnamed", "q")["doubts"][0]["cause"], "function-name");
    assert_eq!(result(&results, "skipped", "q")["status"], "missing");
    let found = &result(&results, "ada", "q")["counterexample"];
    assert_eq!(
        ["input", "expected", "actual"].map(|key| &found[key]),
        ["top([-5])\n", "-5\n", "0\n"]
    );
}

#[test]
fn a_misnamed_function_among_many_helpers_is_still_in_doubt() {
    let helpers: String = (1..=5).map(|n| format!("def count{n}(words): return {n}\n")).collect();
    let source = helpers + "def solve(words): return {word: words.count(word) for word in words}";
    let result = counting().test("p", "p.py", source);
    assert_eq!(
        (&result["score"], &result["doubts"][0]["cause"]),
        (&0.0.into(), &"function-name".into())
    );
}

#[test]
fn a_file_is_loaded_as_written_and_the_least_is_set_aside() {
    if !have(&["python3", "node", "php"]) {
        return;
    }
    let exam = exam(
        "input = 'call'",
        &[("sample/1", "greet('Al')", "'Hi Al'"), ("secret/1", "greet('Bo')", "'Hi Bo'")],
    );
    let python = "prompt = 'Hi '\ndef greet(name): return prompt + name\n";
    let javascript = "const name = ask();\nconst prompt = 'Hi ';\nclass Set {}\nconst greet = (it) => prompt + it;";
    let php = "<?php\nnamespace Mine;\nif ($argc > 1) exit(1);\nfunction greet($name) { return \"Hi $name\"; }";
    let programs = [
        ("a.py", format!("{python}while True: pass"), 100.0),
        ("a.py", format!("{python}greet = greet('me')"), 100.0),
        ("a.py", format!("def other()\n    pass\n{python}"), 100.0),
        ("a.py", format!("{python}prompt = 'Ho '"), 0.0),
        (
            "a.py",
            format!("{}def other()\n    pass\n", python.replace("+ name", "+ name or other()")),
            0.0,
        ),
        ("a.js", javascript.into(), 100.0),
        ("a.js", "module.exports = function greet(name) { return `Hi ${name}`; };".into(), 100.0),
        ("a.php", php.into(), 100.0),
    ];
    for (name, source, score) in programs {
        let result = exam.test("p", name, &source);
        assert!(result["score"] == score && result["doubts"].is_null(), "{source}\n{result}");
    }
    let wrong = exam.test("p", "a.js", javascript.replace("Hi", "Ho")).to_string();
    assert!(wrong.contains("but it returned") && !wrong.contains("ReferenceError"), "{wrong}");
}

#[test]
fn errors_and_printed_output_count_in_every_language() {
    if !have(&["python3", "node", "php"]) {
        return;
    }
    let exam = exam("", &[]);
    let cases = "[[case]]\ncall = 'half(-1)'\nraises = 'ValueError'\n[[case]]\ncall = 'half(-2)'\n\
                 [[case]]\ncall = 'half(4)'\nstdout = \"of 4\\n\"\n[[case]]\ncall = 'half(6)'";
    let python =
        "def half(n):\n    if n < 0: raise ValueError('no')\n    print('of', n)\n    return n // 2";
    let javascript = "function half(n) { if (n < 0) throw new RangeError('no'); console.log('of', n); return n / 2; }";
    let php = "<?php function half($n) { if ($n < 0) throw new ValueError('no'); echo \"of $n\\n\"; return $n / 2; }";
    exam.write("problems/p/cases.toml", cases)
        .write("problems/p/submissions/accepted/a.py", python);
    for (name, right) in [("a.py", python), ("a.js", javascript), ("a.php", php)] {
        for (source, score) in [
            (right.to_owned(), 100.0),
            (right.replace("< 0", "< -5"), 50.0),
            (right.replace("< 0", "< 5"), 75.0),
            (right.replace("ValueError", "TypeError").replace("RangeError", "TypeError"), 50.0),
            (right.replace("of", "7"), 75.0),
        ] {
            let result = exam.test("p", name, &source);
            assert_eq!(result["score"], score, "{source}\n{result}");
        }
    }
    exam.write("problems/p/cases.toml", "[[case]]\ncall = 'hlaf(1)'")
        .judge("test p a.py")
        .exits(2)
        .says("NameError");
}

#[test]
fn statements_are_judged_by_what_they_print() {
    if !have(&["python3", "node", "php"]) {
        return;
    }
    let programs = [
        ("py", "def grow(a): a.append(1)", "a = []\ngrow(a)\nprint(a[0])"),
        ("js", "function grow(a) { a.push(1); }", "const a = [];\ngrow(a);\nconsole.log(a[0]);"),
        ("php", "<?php function grow(&$a) { $a[] = 1; }", "$a = [];\ngrow($a);\necho $a[0];"),
    ];
    for (at, (extension, right, code)) in programs.into_iter().enumerate() {
        let (exam, name) = (exam("", &[]), format!("p.{extension}"));
        exam.write("problems/p/cases.toml", format!("[[case]]\ncode = '''\n{code}'''"));
        exam.write(&format!("problems/p/submissions/accepted/{name}"), right);
        assert_eq!(exam.test("p", &name, right)["score"], 100.0);
        assert_eq!(exam.test("p", &name, right.replace('1', "2"))["score"], 0.0);
        let (extension, other, _) = programs[(at + 1) % 3];
        assert_eq!(exam.test("p", &format!("p.{extension}"), other)["status"], "unresolved");
    }
}

/// An exam with this solution, in which each student hands in one file.
fn graded(calls: &[&str], solution: &str, students: &[(&str, &str)]) -> Vec<String> {
    let exam = Exam::of(&["p"], "");
    let cases: String = calls.iter().map(|call| format!("[[case]]\n{call}\n")).collect();
    exam.write("problems/p/cases.toml", cases);
    let ending = if solution.starts_with("void") { "c" } else { "py" };
    exam.write(&format!("problems/p/submissions/accepted/s.{ending}"), solution);
    for (at, (ending, source)) in students.iter().enumerate() {
        exam.write(&format!("submissions/s{at}/p.{ending}"), source);
    }
    let results = exam.grade("");
    let letters = |at| {
        let all = verdicts(result(&results, &format!("s{at}"), "p"));
        all.iter().map(|verdict| &verdict[..1]).collect()
    };
    (0..students.len()).map(letters).collect()
}

#[test]
fn a_function_that_only_changes_its_argument_is_judged_by_that() {
    if !have(&["python3", "node", "php", "gcc"]) {
        return;
    }
    let calls = [
        "call = 'scale([1, 2], 3)'",
        "call = 'scale([4], 2)'\nreturns = 'None'",
        "call = 'scale([5, 6], 1)'",
    ];
    let python = "def scale(a, k):\n    def f(x): return x * k\n    a[:] = map(f, a)";
    let c = "void scale(int a[], int n, int k) { while (n--) a[n] *= k; }";
    let students = [
        ("py", python),
        ("py", "def scale(a, k):\n    a[:] = [x * k for x in a]\n    return a"),
        ("js", "function scale(a, k) { a.forEach((x, i) => a[i] = x * k); }"),
        ("php", "<?php function scale(&$a, $k) { foreach ($a as &$x) $x *= $k; }"),
        ("c", c),
        ("py", "def scale(a, k): pass"),
        ("py", "def scale(a, k):\n    for i in range(len(a)): a[i] += k"),
        ("php", "<?php function scale($a, $k) { foreach ($a as &$x) $x *= $k; }"),
        ("c", "void scale(int a[], int n, int k) { while (n--) a[n] += k; }"),
        ("py", "def scale(a, k): return [x * k for x in a]"),
    ];
    let agreed = ["aaa", "aaa", "aaa", "aaa", "aaa", "wwa", "www", "wwa", "www"];
    assert_eq!(graded(&calls, python, &students), [&agreed[..], &["wwa"]].concat());
    // C has no other way to return a list.
    assert_eq!(graded(&calls, c, &students), [&agreed[..], &["aaa"]].concat());
}

#[test]
fn a_function_that_works_in_place_may_return_a_status() {
    if !have(&["python3", "node", "php", "gcc", "javac"]) {
        return;
    }
    let calls = ["call = 'scale([1, 2], 3)'", "call = 'scale([5, 6], 1)'"];
    let solution = "void scale(int a[], int n, int k) { while (n--) a[n] *= k; }";
    let programs = [
        ("py", "def scale(a, k):\n    a[:] = [x OP k for x in a]\n    return len(a)"),
        ("js", "function scale(a, k) { a.forEach((x, i) => a[i] = x OP k); return true; }"),
        ("php", "<?php function scale(&$a, $k) { foreach ($a as &$x) $x OP= $k; return 0; }"),
        ("c", "int scale(int a[], int n, int k) { while (n--) a[n] OP= k; return 0; }"),
        (
            "java",
            "class A { boolean scale(int[] a, int k) { a[0] OP= k; a[1] OP= k; return true; } }",
        ),
    ];
    for (operator, marks) in [("*", "aa"), ("+", "ww")] {
        let texts = programs.map(|(_, text)| text.replace("OP", operator));
        let students: Vec<_> =
            programs.iter().zip(&texts).map(|(it, text)| (it.0, &**text)).collect();
        assert_eq!(graded(&calls, solution, &students), [marks; 5]);
    }
    // Where the value is the answer, the argument is none.
    let sum = "void sum(int a[], int n, int *out) { *out = a[0] + a[n - 1]; }";
    let returning = [
        ("c", "int sum(int a[], int n) { return a[0] += a[1]; }"),
        ("py", "def sum(a): return a.pop() + a.pop()"),
        ("py", "def sum(a): return a.pop()"),
    ];
    let calls = ["call = 'sum([1, 2])'\nreturns = '3'"];
    assert_eq!(graded(&calls, sum, &returning), ["a", "a", "w"]);
}

#[test]
fn a_function_may_be_a_method_unless_there_is_one_outside() {
    if !have(&["python3"]) {
        return;
    }
    let method = "class Solution:\n    def twice(self, n): return 2 * n\n";
    let students = [
        ("py", method),
        ("py", "class A:\n    def twice(n): return 2 * n"),
        ("py", &format!("{method}def twice(n): return n")),
    ];
    let marks = graded(&["call = 'twice(3)'"], "def twice(n): return n + n", &students);
    assert_eq!(marks, ["a", "a", "w"]);
}

#[test]
fn a_change_in_passing_is_neither_asked_for_nor_taken_for_a_value() {
    if !have(&["python3"]) {
        return;
    }
    let calls =
        ["call = 'upto([3, 1], 2)'", "call = 'upto([3, 1], 0)'", "call = 'upto([3, 1], 5)'"];
    let solution =
        "def upto(a, k):\n    a.sort()\n    if a[0] <= k:\n        return [x for x in a if x <= k]";
    let students = [
        ("py", "def upto(a, k): return sorted(x for x in a if x <= k) or None"),
        ("py", "def upto(a, k):\n    a[:] = sorted(x for x in a if x <= k)\n    return a or None"),
        ("py", "def upto(a, k):\n    a[:] = sorted(x for x in a if x <= k)"),
    ];
    assert_eq!(graded(&calls, solution, &students), ["aaa", "aaa", "waw"]);
}

#[test]
fn a_function_that_never_returns_a_value_is_judged_by_what_it_prints() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let calls = ["call = 'count(2)'", "call = 'count(3)'", "call = 'count(0)'"];
    let python = "def count(n):\n    for i in range(n): print(i)";
    let c = "void count(int n) { for (int i = 0; i < n; i++) __builtin_printf(\"%d\\n\", i); }";
    let students = [
        ("py", python),
        ("c", c),
        ("py", "def count(n): pass"),
        ("py", "def count(n):\n    for i in range(n + 1): print(i)"),
    ];
    for solution in [python, c] {
        assert_eq!(graded(&calls, solution, &students), ["aaa", "aaa", "wwa", "www"]);
    }
    let chatty = "def count(n):\n    print('debug')\n    if n: return n";
    assert_eq!(graded(&calls, chatty, &[("py", "def count(n): return n or None")]), ["aaa"]);
}

#[test]
fn a_neighbour_may_be_imported_with_a_dot() {
    if !have(&["python3"]) {
        return;
    }
    let exam = counting();
    exam.write(
        "submissions/ada/src/p.py",
        "from .keyword import Counter\ndef count(a): return Counter(a)",
    );
    exam.write("submissions/ada/src/keyword.py", "from collections import Counter");
    assert_eq!(result(&exam.grade(""), "ada", "p")["score"], 100.0);
}
