//! Function questions: `input = "call"`.

use crate::rules::exam;
use crate::support::{Exam, have, result};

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
    assert_eq!(exam.test("p", "p.c", "int main() {}")["status"], "unresolved");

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
