// What the report and the feedback pages say, on the screen and on paper.
//
//   node pages.js JUDGE chromium [CHECK...]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { Exam, RIGHT, Tab, run } from "./support.js";

const open = (context, exam, page = "report") => Tab.open(context, `${pathToFileURL(exam.folder)}/results/${page}.html`);
const told = async (context, exam, id) => (await open(context, exam, `feedback/${id}`)).page.innerText("main");
const mistakes = async (context, exam) =>
  (await open(context, exam)).page.$$eval(".mistakes .people", (all) => all.map((one) => one.textContent.trim().split(/\s+/)));

/** A problem of its own, with these inputs and answers. The first is the sample. */
function problem(id, cases, rules) {
  const exam = new Exam([id], rules);
  exam.remove(`problems/${id}/data`);
  for (const [at, [input, answer]] of cases.entries()) {
    exam.write(`problems/${id}/data/${at ? "secret" : "sample"}/${at}.in`, `${input}\n`);
    exam.write(`problems/${id}/data/${at ? "secret" : "sample"}/${at}.ans`, `${answer}\n`);
  }
  return exam;
}

async function unlikeCrashesAreTwoMistakes(context) {
  const read = "a = list(map(int, input().split()))\n";
  const [tooFar, second] = [`${read}print(max(a[i] for i in range(len(a) + 1)))\n`, `${read}print(max(a[1], *a))\n`];
  const exam = problem("top", [["1 2", 2], ["5", 5], ["4 9 3", 9], ["7 6", 7]]);
  exam.grade({ "ada/top.py": tooFar, "ben/top.py": second, "cy/top.py": `# Mine\n${second}` });
  assert.deepEqual(await mistakes(context, exam), [["ben", "cy"]]);
}

async function programsThatPrintNothingShareNoMistake(context) {
  const exam = new Exam(["next"], "time = 0.2").grade({
    "ada/next.py": "int(input()) + 1\n",
    "ben/next.py": "def main():\n    print(1)\n",
    "ed/next.py": "print(int(input()) * 0)\n",
    "flo/next.py": "input()\nprint(len([]))\n",
    "cy/next.py": "n = int(input())\nwhile n: pass\n",
    "di/next.py": "n = int(input())\nwhile n > 0: n += 1\n",
  });
  assert.deepEqual(await mistakes(context, exam), []);
}

async function unlikeDrawingsAreApartAndEachIsExplained(context) {
  const draw = (row, prompt = "") => `n = int(input(${prompt}))\nfor i in range(1, n + 1):\n    print(${row})\n`;
  const exam = problem("steps", [[3, "  #\n ##\n###"], [2, " #\n##"], [4, "   #\n  ##\n ###\n####"]], 'compare = "lines"');
  exam.grade({
    "ada/steps.py": draw("'#' * i"),
    "ben/steps.py": draw("('#' * i).rjust(n) + '\\n'"),
    "cy/steps.py": draw("('#' * i).rjust(n + 1)"),
    "di/steps.py": draw("('#' * (i - (i == 3))).rjust(n)", "'Height: '"),
  });
  assert.deepEqual(await mistakes(context, exam), []);
  assert.match(await told(context, exam, "cy"), /expected 2 spaces before #, got 3/);
  assert.match(await told(context, exam, "ben"), /blank line|empty line/);
  assert.doesNotMatch(await told(context, exam, "di"), /got Height/);
}

async function unitTestsHaveMistakesAndAreExplained(context) {
  const exam = new Exam(["stack"]);
  const stack = (pop, peek = "peek") =>
    `class Stack(list):\n    def take(self):\n        return self.pop(${pop})\n    def ${peek}(self):\n        return self[-1]\n`;
  const test = (name, body) => `import unittest\nfrom stack import Stack\nclass ${name}(unittest.TestCase):\n${body}`;
  const check = (call, value) => `    def test_${call}(self):\n        self.assertEqual(Stack(${value}).${call}(), 2)\n`;
  exam.remove("problems/stack/data");
  exam.write("problems/stack/tests/test_public.py", test("Public", check("take", "[2]")));
  exam.write("problems/stack/tests/test_hidden.py", test("Hidden", check("take", "[1, 2]") + check("peek", "[1, 2]")));
  exam.write("problems/stack/submissions/accepted/stack.py", stack(""));
  exam.grade({ "ada/stack.py": stack("0"), "ben/stack.py": stack("-len(self)"), "cy/stack.py": stack("", "_unused") });
  assert.deepEqual(await mistakes(context, exam), [["ada", "ben"]]);
  assert.match(await told(context, exam, "ada"), /What went wrong\s+Only hidden tests fail/);
  const missing = await told(context, exam, "cy");
  assert.match(missing, /method.* missing/);
  assert.doesNotMatch(missing, /crashed/);
}

async function aReloadOpensTheSameStudent(context) {
  const exam = new Exam().grade({ "ben/next.py": RIGHT, "cy/next.py": RIGHT });
  const tab = await open(context, exam);
  await tab.page.click("#students >> text=cy");
  exam.grade({ "ada/next.py": RIGHT });
  await tab.page.reload();
  await tab.shows("#student-name", "cy");
}

async function theWordsAgreeWithASetScore(context) {
  const exam = new Exam(["more", "next"]).grade({ "ada/next.py": RIGHT, "ben/more.py": RIGHT });
  for (const id of ["ada", "ben"]) {
    exam.judge("override", id, "next", "40", "--reason", "Agreed");
    const page = await (await open(context, exam, `feedback/${id}`)).page.locator(".attempt").nth(1).innerText();
    assert.match(page, /set by hand.*no longer count/s);
    assert.doesNotMatch(page, /every case passed|No program was found|100 \/ 100/);
  }
  exam.write("judge.toml", `${exam.read("judge.toml")}points = 10\n`);
  const page = await told(context, exam.grade({}), "ada");
  assert.match(page, /more than the problem is now worth/);
  assert.doesNotMatch(page, /40 \/ 10/);
}

async function aTimeOutShowsWhatWasPrinted(context) {
  const printsLate = "import time\nwhile time.process_time() < 0.4: pass\nprint(int(input()) + 1, flush=True)\nwhile True: pass\n";
  const exam = problem("next", [[1, 2], [500, 501]], "time = 0.5").grade({ "ada/next.py": printsLate });
  assert.match(await told(context, exam, "ada"), /Actual output\s+\d/i);
}

async function aGeneratorIsNotDenied(context) {
  const exam = problem("total", [["total([1, 2])", 3], ["total([])", 0]], 'input = "call"');
  exam.write("problems/total/generator.py", "import sys\nprint(f'total([{int(sys.argv[1]) % 9}, 5])')\n");
  exam.write("problems/total/submissions/accepted/total.py", "def total(xs):\n    return sum(xs)\n");
  exam.grade({ "ada/total.py": "def total(xs):\n    return sum(xs) if xs else -1\n" });
  assert.doesNotMatch(await told(context, exam, "ada"), /no validator or generator/);
}

async function theReportPrintsWhole(context) {
  const ids = ["first-problem", "second-problem", "third-problem", "fourth-problem"];
  const files = ["ada-with-a-long-name", "ben"].flatMap((id) => ids.map((problem) => [`${id}/${problem}.py`, "print(int(input()) % 50 + 1)\n"]));
  const tab = await open(context, new Exam(ids, "points = 66.46").grade(Object.fromEntries(files)));
  const pdf = await tab.page.pdf({ format: "A4" });
  const paper = execFileSync("pdftotext", ["-layout", "-", "-"], { input: pdf, encoding: "utf8" });
  const [findings, roster] = paper.slice(paper.indexOf("Common mistakes")).split(/\bStudents\b(?!.*\bStudents\b)/s);
  assert.match(findings, /Expected output.*ada-with-a-long-name/is);
  assert.equal(roster.match(/132\.92/g)?.length, 2, roster);
}

async function searchFindsAFirstNameFromCanvas(context) {
  const tab = await open(context, new Exam().grade({ "chencleo_4403_881_next.py": RIGHT, "valeorin_4404_882_next.py": RIGHT }));
  for (const typed of ["Cleo", "Cleo Chen", "Chen"]) {
    await tab.page.fill("#search", typed);
    await tab.shows("#shown", "1 of 2");
  }
}

await run([
  unlikeCrashesAreTwoMistakes,
  programsThatPrintNothingShareNoMistake,
  unlikeDrawingsAreApartAndEachIsExplained,
  unitTestsHaveMistakesAndAreExplained,
  aReloadOpensTheSameStudent,
  theWordsAgreeWithASetScore,
  aTimeOutShowsWhatWasPrinted,
  aGeneratorIsNotDenied,
  theReportPrintsWhole,
  searchFindsAFirstNameFromCanvas,
]);
