// The marking page's keys and buttons, each used in the way that could change a grade unawares.
//
//   node controls.js JUDGE chromium [CHECK...]

import assert from "node:assert/strict";
import { Exam, RIGHT, Tab, run } from "./support.js";

/** Half right, and unlike any other student's. */
const wraps = (name) => `${name} = int(input())\nprint(${name} % 50 + 1)\n`;
const sharing = (...names) => new Exam().grade(Object.fromEntries(names.map((id) => [`${id}/next.py`, wraps(id)])));
const open = async (context, exam) => Tab.open(context, (await exam.serve()).address);
const FORBIDDEN = `import math\n${RIGHT}`;

async function typingReplacesWhatAFieldHolds(context) {
  const exam = new Exam().grade({ "ada/next.py": "print(0)\n" });
  const tab = await open(context, exam);
  await tab.fill("p", "10");
  await tab.press("d");
  assert.deepEqual(exam.totals(), { ada: "10" });
}

async function undoBesideAStudentIsTheirsAloneAndCanBeRedone(context) {
  const exam = sharing("ada", "ben", "cy");
  const tab = await open(context, exam);
  await tab.fill("r", "Wraps", "-5");
  for (const key of "j1j1kk") await tab.press(key);
  await tab.click(".decision button");
  assert.deepEqual(exam.totals(), { ada: "50", ben: "45", cy: "45" });
  await tab.press("Shift+U");
  assert.deepEqual(exam.totals(), { ada: "45", ben: "45", cy: "45" });
  await tab.press("u");
  await tab.isAt("cy", "50");
  await tab.press("Shift+U");
  await tab.isAt("cy", "45");
}

async function theGroupButtonSaysWhatItDoesAndToHowMany(context) {
  const exam = sharing("ada", "ben", "cy", "di");
  const tab = await open(context, exam);
  await tab.fill("r", "Wraps", "-5");
  for (const key of "j1") await tab.press(key);
  await tab.shows("[data-scope]", "give to 2 more");
  await tab.press("Shift+Digit1");
  await tab.shows("#notice", "2 students");
  assert.deepEqual(Object.values(exam.totals()), ["45", "45", "45", "45"]);
  await tab.shows("[data-scope]", "take from all 4");
  await tab.shows("[data-key=u]", "Undo for 2 students");
  await tab.click("[data-opens^=edit]");
  await tab.shows("dialog[open]", "the 4 students with it");
}

async function theDoneMarkStaysWithItsFile(context) {
  const exam = new Exam().grade({ "ada/a.py": RIGHT, "ada/b.py": wraps("n") });
  const tab = await open(context, exam);
  await tab.fill("p", "20");
  await tab.click("text=Grade a.py");
  await tab.press("d");
  assert.deepEqual(exam.totals(), { ada: "100" });
  await tab.fill("f", "ada");
  await tab.click(".decision:has-text('Chose') button");
  await tab.click("text=Grade b.py");
  await tab.isAt("ada", "–");
}

async function aGroupIsOfOneProblem(context) {
  const files = { "ada/one.py": FORBIDDEN, "ben/one.py": FORBIDDEN, "cy/one.py": FORBIDDEN, "di/two.py": FORBIDDEN };
  const exam = new Exam(["one", "two"], 'forbid = ["math"]').grade(files);
  const tab = await open(context, exam);
  for (const key of ["r", ..."Short", "Tab", "5", "Tab", "Tab"]) await tab.press(key);
  await tab.shows(":focus", "Give to all 3");
  await tab.press("Enter");
  assert.deepEqual(exam.totals(), { ada: "5", ben: "5", cy: "5", di: "0" });
}

async function keysPressedDuringASaveAllCount(context) {
  const exam = sharing("ada", "ben");
  const tab = await open(context, exam);
  await tab.fill("r", "One", "-1");
  await tab.fill("r", "Two", "-2");
  await tab.press("j");
  // The first save is held back until every key is down.
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  await tab.page.route("**/decide", (route) => promise.then(() => route.continue()));
  for (const key of ["1", "2", "r", ..."Foxx", "Backspace", "Tab", ..."-4", "Enter", "k", "1"]) await tab.page.keyboard.press(key);
  resolve();
  await tab.idle();
  assert.deepEqual(exam.totals(), { ada: "48", ben: "43" });
  await tab.shows("aside", "Fox\n");
}

async function doneSaysThatItSettlesNoDoubt(context) {
  const exam = new Exam(["next"], 'forbid = ["math"]').grade({ "ada/next.py": FORBIDDEN, "ben/next.py": wraps("n") });
  const tab = await open(context, exam);
  await tab.press("d");
  await tab.isAt("ada", "0");
  await tab.shows("#notice", "not settled");
  assert.doesNotMatch(await tab.page.innerText(".who"), /done/);
  assert.throws(() => exam.judge("export", "feedback", "-o", "back.zip"), /judge review/);
  await tab.press("y");
  await tab.isAt("ben", "50");
  exam.judge("export", "feedback", "-o", "back.zip");
}

async function bothFilesOfADoubtCanBeRead(context) {
  const tab = await open(context, new Exam().grade({ "ada/next.py": RIGHT, "ada/next_old.py": wraps("old") }));
  await tab.shows(".matter", "Another file does better");
  assert.match((await tab.page.locator(".source").allInnerTexts()).join(), /old % 50.*next\.py.*int\(input\(\)\) \+ 1/s);
}

async function unreadProgramsAreCounted(context) {
  const tab = await open(context, new Exam().grade({ "ada/next.py": RIGHT, "ben/next.py": `#\n${RIGHT}` }));
  await tab.shows("main", "Nobody has read the 2 programs");
  for (const key of "jd") await tab.press(key);
  await tab.isAt("ben", "100");
  await tab.shows("#left", "1 with full marks unread");
}

async function findKeepsToTheOpenProblem(context) {
  const files = { "ada/one.py": RIGHT, "ada/two.py": wraps("a"), "ben/one.py": RIGHT, "ben/two.py": wraps("b") };
  const tab = await open(context, new Exam(["one", "two"]).grade(files));
  await tab.fill("f", "ben");
  await tab.isAt("ben", "50");
}

async function choosingAFileGoesOnToTheNextStudent(context) {
  const files = { "ada/a.py": RIGHT, "ada/b.py": wraps("a"), "ben/a.py": RIGHT, "ben/b.py": wraps("b") };
  const tab = await open(context, new Exam().grade(files));
  await tab.click("text=Grade a.py");
  await tab.isAt("ben", "–");
}

async function hiddenNamesStayHiddenInFilesAndAfterARestart(context) {
  const exam = new Exam().grade({ "jojones/JoJones_a.py": RIGHT, "jojones/JoJones_b.py": wraps("n") });
  await (await open(context, exam)).press("h");
  const tab = await open(context, exam);
  const isHidden = async () => assert.doesNotMatch(await tab.page.innerText("body"), /jojones/i);
  await isHidden();
  await tab.click("text=Grade File 2");
  await tab.shows("aside", "Chose to grade File");
  await isHidden();
  await tab.press("h");
  await tab.shows("aside", "Chose to grade JoJones_b.py");
}

async function anExportSendsUnreadProgramsBackToMarking(context) {
  const exam = sharing("ada");
  await (await open(context, exam)).fill("p", "10");
  exam.write("book.csv", "Student,ID,Exam (1)\nAda,ada,\n");
  assert.throws(() => exam.judge("export", "gradebook", "--into", "book.csv", "--column", "Exam"), /Read .* in `judge mark`/);
}

async function aCountedEditOfANamedFileCanBeSeenAfterwards(context) {
  const files = { "ada/next.py": "from helper import step\nprint(step(int(input())))\n", "ada/helper.py": "def step(n):\n    return n - 1\n" };
  const exam = new Exam().grade(files);
  const tab = await open(context, exam);
  await tab.press("c");
  assert.deepEqual(await tab.page.locator("#comment option").allInnerTexts(), ["next.py", "helper.py"]);
  for (const key of ["Escape", "t"]) await tab.press(key);
  await tab.page.getByLabel("helper.py").last().fill("def step(n):\n    return n + 1\n");
  await tab.press("Control+Enter");
  await tab.fill(null, "10", "A wrong sign");
  await tab.isAt("ada", "90");
  await tab.shows(".correction", "+    return n + 1");
  await tab.press("t");
  assert.match(await tab.page.locator("textarea").last().inputValue(), /n \+ 1/);
  exam.judge("grade");
  for (const told of [exam.read("results/feedback/ada.html"), exam.read("results/report.html"), exam.judge("explain", "ada")]) {
    assert.match(told, /\+ {4}return n \+ 1/);
  }

  exam.grade({ "ada/helper.py": "def step(n):\n    return n - 1\n# Again\n" });
  await tab.page.reload();
  await tab.isAt("ada", "0");
  await tab.shows(".matter", "does not count for now");
  await tab.shows(".decision", "lapsed");
  await tab.press("a");
  assert.deepEqual(exam.totals(), { ada: "90" });
}

async function aMatterOfTheClassIsOnThePageToo(context) {
  const exam = new Exam().grade({ "ada/next.py": RIGHT });
  exam.write("decisions.toml", "[[by_hand]]\nproblem = 'nxet'\npoints = 5\n");
  const tab = await open(context, exam);
  await tab.shows("main", "nxet");
  await tab.press("x");
  await tab.shows("h1", "Nothing is left");
}

await run([
  typingReplacesWhatAFieldHolds,
  undoBesideAStudentIsTheirsAloneAndCanBeRedone,
  theGroupButtonSaysWhatItDoesAndToHowMany,
  theDoneMarkStaysWithItsFile,
  aGroupIsOfOneProblem,
  keysPressedDuringASaveAllCount,
  doneSaysThatItSettlesNoDoubt,
  bothFilesOfADoubtCanBeRead,
  unreadProgramsAreCounted,
  findKeepsToTheOpenProblem,
  choosingAFileGoesOnToTheNextStudent,
  hiddenNamesStayHiddenInFilesAndAfterARestart,
  anExportSendsUnreadProgramsBackToMarking,
  aCountedEditOfANamedFileCanBeSeenAfterwards,
  aMatterOfTheClassIsOnThePageToo,
]);
