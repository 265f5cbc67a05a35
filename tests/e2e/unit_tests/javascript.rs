use std::process::Command;

use super::{exam, failures};
use crate::support::{Run, have, result};

const RIGHT: &str = "export const twice = (n) => 2 * n;\n";

/// `start` brings in `describe`, `test`, `afterAll` and `same`.
fn charges_each_fault_to_its_own_test(start: &str) {
    let tests = format!(
        "{start}\nimport {{ twice }} from './calc';\ndescribe('twice', () => {{
           afterAll(() => same(twice(9), 18));
           for (const n of [1, 2, 3, 4, 5]) test(`of ${{n}}`, () => same(twice(n), n + n));\n}});"
    );
    let exam = exam(&[("tests/calc.spec.js", &tests), ("submissions/accepted/proof.js", RIGHT)]);
    let faulty = "setInterval(() => {}, 1000);\nexport function twice(n) {\n  console.log('x'.repeat(9e6));
      while (n == 2);\n  if (n == 3) process.kill(process.pid, 'SIGKILL');\n  return n == 9 ? 0 : 2 * n;\n}";
    exam.write("submissions/faulty/calc.js", faulty);
    exam.write("submissions/prompts/Mine.js", format!("{RIGHT}console.log(twice(prompt('n?')));"));
    exam.write("submissions/throws/calc.js", "export function twice(n) {\n  return n.a.b;\n}");
    exam.write("submissions/recurs/calc.js", "export const twice = (n) => 2 + twice(n - 1);");
    let results = exam.grade("");
    let of = |student| result(&results, student, "calc");
    let told = of("recurs")["cases"][0]["failure"].to_string();
    assert!(told.contains("Maximum call stack"), "{told}");
    let expected = ["twice of 2 time-limit", "twice of 3 runtime-error", "twice of 5 wrong-answer"];
    assert_eq!(failures(of("faulty")), expected);
    assert!(
        of("prompts")["score"] == 100.0 && of("prompts")["doubts"].is_null(),
        "{}",
        of("prompts")
    );
    let told = of("throws")["cases"][0]["failure"].to_string();
    assert!(told.contains("TypeError") && told.contains("calc.js:2"), "{told}");
}

#[test]
fn node_test_charges_each_fault_to_its_own_test() {
    if have(&["node"]) {
        charges_each_fault_to_its_own_test(
            "import { describe, test, after as afterAll } from 'node:test';
             import { equal as same } from 'node:assert';",
        );
    }
}

#[test]
fn jest_charges_each_fault_to_its_own_test() {
    if have(&["jest"]) {
        charges_each_fault_to_its_own_test("const same = (a, b) => expect(a).toBe(b);");
    }
}

#[test]
fn jest_tests_keep_their_settings_and_their_folder_of_data() {
    if !have(&["jest"]) {
        return;
    }
    let tests = "import { readFileSync } from 'node:fs';\nimport { twice } from './calc';
        test('twice', () => expect(twice(+readFileSync('data/n.txt', 'utf8'))).toBe(WANTED));";
    let exam = exam(&[
        ("tests/calc.spec.js", tests),
        ("tests/data/n.txt", "4"),
        ("tests/jest.config.js", "module.exports = { globals: { WANTED: 8 } };"),
        ("submissions/accepted/calc.js", RIGHT),
    ]);
    assert_eq!(exam.test("calc", "calc.js", RIGHT)["score"], 100.0);
}

#[test]
fn a_test_that_ends_as_the_watchdog_looks_is_not_out_of_time() {
    if have(&["node"]) {
        let report =
            concat!(env!("CARGO_MANIFEST_DIR"), "/src/question/unit_tests/harness/report.cjs");
        let tests = "const { start, end } = require(process.argv[1]);
            for (let n = 0; n < 300000; n++) { start('a'); end('a', {}); }";
        let order = r#"printf 'secret\n3600000\n1\n' | node -e "$0" "$1" >/dev/null"#;
        Run::of(Command::new("sh").args(["-c", order, tests, report])).exits(0);
    }
}

#[test]
fn another_style_of_export_goes_to_a_person() {
    if !have(&["node"]) {
        return;
    }
    let class = "class Calc { add(a, b) { return a + b; } }";
    for (import, export) in [("{ Calc }", "{ Calc }"), ("Calc", "Calc")] {
        let tests = format!(
            "import {import} from './calc.js'; import test from 'node:test'; import assert from 'assert';
            test('adds', () => assert.equal(new Calc().add(1, 2), 3));"
        );
        let solution = format!(
            "{class}\nexport {};",
            export.replace("Calc", "default Calc").replace("{ default", "{")
        );
        let exam =
            exam(&[("tests/calc.test.js", &tests), ("submissions/accepted/calc.js", &solution)]);
        let other = if import == "Calc" { "export" } else { "export default" };
        exam.write("submissions/other/calc.js", format!("{other} {class}"));
        exam.write("submissions/none/calc.js", class);
        exam.write("submissions/wrong/calc.js", class.replace('+', "-"));
        let results = exam.grade("");
        let earned = ["other", "none"].map(|it| super::earned(&results, it));
        assert_eq!(earned, [(0.0, 100.0); 2], "{import}");
        let doubts = result(&results, "wrong", "calc")["doubts"].to_string();
        assert!(!doubts.contains("function-name"), "{doubts}");
    }
}
