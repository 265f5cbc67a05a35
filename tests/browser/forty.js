// A class of 40, marked by keyboard alone and without waiting for the page, then exported.
//
//   node forty.js JUDGE chromium

import assert from "node:assert/strict";
import { Exam, RIGHT, Tab, run } from "./support.js";

/** How many students hand in what, and the grade that the marking below means them to get. */
const KINDS = [
  { students: 1, files: { "a.py": RIGHT, "b.py": "print(42)\n" }, grade: 100 },
  { students: 4, files: { "next.py": `import math\n${RIGHT}` }, grade: 90 / 2 + 10 },
  { students: 12, files: { "next.py": "print(int(input()) % 50 + 1)\n" }, grade: 45 + 10 - 4 },
  { students: 6, files: { "next.py": "print(int(input()) - 1)\n" }, grade: 10 - 2 },
  { students: 2, files: { "next.py": "print(int(input() + 1)\n" }, grade: 30 },
  { students: 15, files: { "next.py": RIGHT }, grade: 100 },
];

async function forty(context) {
  const exam = new Exam(["next"], 'forbid = ["math"]');
  const kinds = KINDS.flatMap((kind) => Array(kind.students).fill(kind));
  const files = kinds.flatMap(({ files }, at) => Object.entries(files).map(([name, text]) => [`s${at + 10}/${name}`, text]));
  const tab = await Tab.open(context, (await exam.grade(Object.fromEntries(files)).serve()).address);
  /** Types without a pause, and then checks where that led. */
  const type = async (keys, heading) => {
    for (const key of keys) await tab.page.keyboard.press(key);
    await tab.idle();
    await tab.shows("main", heading);
  };

  await type(["p", ..."10", "Enter"], "could not grade it");
  while (!(await tab.page.innerText(":focus")).startsWith("Grade a.py")) await tab.press("Tab");
  await type(["Enter"], "forbidden name · 1 of 4");
  await type(["y", "u", "Shift+G", ..."50", "Enter"], "1 of 12");
  await type(["r", ..."Wraps", "Tab", ..."-4", "Enter", "Shift+Digit1", "u", "Shift+U", "Shift+D"], "1 of 6");
  await type(["r", ..."Sign", "Tab", ..."-2", "Enter", "d", ..."2d1u2d2d2d2d"], "does not build");
  await type(["s", ..."30", "Tab", ..."Close", "Enter", "j", "s", ..."30", "Tab", ..."Close", "Enter", "d"], "1 of 20");
  await type([..."d".repeat(20)], "Nothing is left");

  const rows = kinds.map((_, at) => `Student,s${at + 10},`);
  exam.write("book.csv", ["Student,ID,Exam (1)", ...rows].join("\n"));
  const filled = exam.judge("export", "gradebook", "--into", "book.csv", "--column", "Exam");
  assert.deepEqual(filled.split("\n").slice(1), rows.map((row, at) => row + kinds[at].grade));
  exam.judge("export", "feedback", "-o", "back.zip");
}

await run([forty]);
