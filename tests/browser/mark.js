// Marks a small made-up class from start to finish, as an instructor would.
//
//   node mark.js JUDGE chromium|firefox-esr

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSER, Exam, RIGHT, Tab, run } from "./support.js";

const MARKUP = "</textarea><img src=x onerror=alert(1)>";
const WRONG = `\r\n# ${MARKUP}\r\nprint(int(input()) % 50 + 1)\r\n`;

const exam = new Exam().grade({
  "ada/next.py": WRONG,
  "ben/next.py": "n = int(input())\nprint(n % 50 + 1)\n",
  "cleo/next.py": "print(int(open('numbers.txt').read()) + 1)\n",
  "dev/next.zip": "PK\x03\x04 cut short",
});
const { judge, read, remove, serve, write } = exam;

async function checkGate(address) {
  const { origin, port } = new URL(address);
  const ask = async (url, options = {}) => {
    const [response] = await once(http.request(url, { agent: false, ...options }).end(), "response");
    return response.resume();
  };
  assert.match((await ask(address)).headers["content-security-policy"], /default-src 'none'/);
  for (const [status, url, options] of [
    [403, `${origin}/`],
    [403, `${origin}/${"0".repeat(32)}/`],
    [403, address, { headers: { host: `other.invalid:${port}` } }],
    [403, `${address}undo`, { method: "POST" }],
    [403, `${address}undo`, { method: "POST", headers: { origin: "http://other.invalid" } }],
    [422, `${address}decide`, { method: "POST", headers: { origin } }],
    [404, `${address}judge.toml`],
    [404, `${address}..%2fjudge.toml`],
  ]) {
    assert.equal((await ask(url, options)).statusCode, status, url);
  }
}

async function decideWhatNeedsAPerson(tab) {
  await tab.shows("#left", "4 of 4 left");
  await tab.isAt("dev", "–");
  await tab.fill("s", "101", "Sent by mail");
  await tab.shows("#notice", "from 0 to 100");
  await tab.press("Escape");
  await tab.page.getByText("Count as missing").focus();
  await tab.press("Enter");
  await tab.isAt("cleo", "100");
  await tab.fill("g", "75");
  await tab.isAt("ada", "50");
}

async function markTheSharedMistake(tab) {
  await tab.shows(".source", MARKUP);
  await tab.shows(".source .number", "50");
  await tab.shows(".expected mark", "100");
  await tab.fill("r", "Wraps at 50", "-5");
  await tab.isAt("ada", "45");
  await tab.press("1");
  await tab.isAt("ada", "50");
  await tab.press("Shift+Digit1");
  await tab.fill("c", "3", "Why <b>50</b>?");
  await tab.page.reload();
  await tab.shows(".written", "Why <b>50</b>?");
  await tab.press("h");
  assert.doesNotMatch(await tab.page.locator("body").innerText(), /\b(ada|ben)\b/);
  await tab.press("h");

  await tab.press("t");
  assert.equal(await tab.page.locator("textarea").inputValue(), WRONG.replaceAll("\r", ""));
  await tab.page.locator("textarea").fill(RIGHT);
  await tab.press("Control+Enter");
  await tab.shows("#correct .trial", "earns 100%");
  await tab.fill(null, "20", "A needless remainder");
  await tab.isAt("ada", "75");
  assert.equal(read("submissions/ada/next.py"), WRONG);
  await tab.press("d");
  await tab.isAt("ben", "45");
}

async function changeThingsElsewhere(tab, other) {
  await other.page.getByRole("button", { name: "edit" }).click();
  await other.page.locator("dialog[open] [name=points]").fill("-10");
  await other.press("Enter");
  await other.page.close();
  await tab.page.bringToFront();
  await tab.fill("s", "60", "Nearly right");
  judge("override", "ben", "next", "55", "--reason", "Not so near", "--marker", "Sam");
  await tab.page.reload();
  await tab.shows(".matter", "Markers disagree");
  await tab.page.getByText("Score set to 60").first().focus();
  await tab.press("Enter");
  await tab.isAt("ben", "60");
  await tab.press("d");
  await tab.shows("h1", "Nothing is left");

  await tab.fill("f", "ada");
  await tab.isAt("ada", "70");
  write("submissions/ada/next.py", RIGHT);
  judge("grade");
  await tab.press("1");
  await tab.shows("#notice", "files have changed");
  await tab.page.reload();
  await tab.isAt("ada", "90");
  await tab.press("1");
  await tab.isAt("ada", "100");
  await tab.press("u");
  await tab.press("a");
  await tab.isAt("ada", "90");
  await tab.shows(".matter", "Counted a corrected copy");
  await tab.press("x");
  await tab.shows("h1", "Nothing is left");
}

/** A second class: one slip, in two copies of a program, and a program that no edit mends. */
async function mendWithOneEdit(tab) {
  const slip = `# ${MARKUP}\r\ndef following(number):\r\n    return number - 1\r\nprint(following(int(input())))\r\n`;
  ["submissions", "decisions.toml"].forEach(remove);
  for (const student of ["eve", "fay"]) write(`submissions/${student}/next.py`, slip);
  write("submissions/gus/next.py", "x = []\nx[0]\n");
  judge("grade");
  await tab.page.goto((await serve()).address);
  await tab.isAt("eve", "0");
  await tab.shows("main", "Similar to fay");
  const pair = await tab.page.locator("[data-key=v]").evaluate((link) => link.href);
  const evidence = await Tab.open(tab.page.context(), pair);
  await evidence.shows("h1", "eve and fay");
  await evidence.shows(".listing", MARKUP);
  await evidence.page.close();
  await tab.page.bringToFront();

  await tab.press("e");
  await tab.shows("#fix .trial", "line 3, it earns 100%");
  await tab.shows("#fix .expected mark", "+");
  await tab.fill(null, "15");
  await tab.fill("f", "eve");
  await tab.isAt("eve", "85");
  await tab.shows(".sum", "The slip is - for + on line 3: -15");
  assert.equal(read("submissions/eve/next.py"), slip);
  assert(read("decisions.toml").includes("+    return number + 1"));

  await tab.fill("f", "gus");
  await tab.shows(".source .found", "ine 2");
  await tab.press("e");
  await tab.shows("#fix .trial", "None of the edits");
  await tab.page.locator("#fix .close").click();
  await tab.isAt("gus", "0");

  judge("grade", "--fixes");
  await tab.fill("f", "fay");
  await tab.shows(".mended .expected", "return number + 1");
  await tab.press("e");
  await tab.fill(null, "0");
  await tab.isAt("fay", "100");
  await tab.shows(".who", "full marks");
}

async function marking(context) {
  const { server, address } = await serve("--marker", "Alex");
  await checkGate(address);
  const tab = await Tab.open(context, address);
  await decideWhatNeedsAPerson(tab);
  await markTheSharedMistake(tab);
  await changeThingsElsewhere(tab, await Tab.open(context, address));

  server.kill("SIGKILL");
  await once(server, "exit");
  await tab.press("u");
  await tab.shows("#notice", "Not saved");
  await tab.page.goto((await serve("--share", "1/2")).address);
  await tab.shows("h1", "Nothing is left");
  await tab.fill("f", "ben");
  await tab.shows("#notice", "not in your share");

  const scores = () => JSON.parse(read("results/results.json")).students.map((student) => student.score);
  for (let tries = 0; scores()[0] !== 90 && tries < 300; tries++) await sleep(100);
  assert.deepEqual(scores(), [90, 60, 75, 0]);
  assert(read("results/feedback/ada.html").includes("Wraps at 50: -10"));
  assert(judge("review").includes("Nothing needs a person"));
  if (BROWSER === "chromium") await mendWithOneEdit(tab);
}

await run([marking]);
