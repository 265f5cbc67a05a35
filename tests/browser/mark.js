// Marks a small made-up class from start to finish, as an instructor would.
//
//   node mark.js JUDGE chromium|firefox-esr

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
// The newer Playwright sends a command that Debian's Firefox does not know.
import { firefox } from "playwright-for-firefox";

const [JUDGE, BROWSER] = [path.resolve(process.argv[2]), process.argv[3]];
const MARKUP = "</textarea><img src=x onerror=alert(1)>";
const RIGHT = "print(int(input()) + 1)\n";
const WRONG = `\r\n# ${MARKUP}\r\nprint(int(input()) % 50 + 1)\r\n`;

const exam = fs.mkdtempSync(path.join(os.tmpdir(), "marking-"));
const read = (name) => fs.readFileSync(path.join(exam, name), "utf8");
const judge = (...args) => execFileSync(JUDGE, args, { cwd: exam, encoding: "utf8", stdio: "pipe" });
const servers = [];

function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(exam, name)), { recursive: true });
  fs.writeFileSync(path.join(exam, name), text);
}

function gradeClass() {
  write("judge.toml", 'seed = 7\n[[problems]]\nid = "next"\n');
  for (const [name, number] of Object.entries({ "sample/1": 41, "secret/1": 1, "secret/2": 99 })) {
    write(`problems/next/data/${name}.in`, `${number}\n`);
    write(`problems/next/data/${name}.ans`, `${number + 1}\n`);
  }
  write("submissions/ada/next.py", WRONG);
  write("submissions/ben/next.py", "n = int(input())\nprint(n % 50 + 1)\n");
  write("submissions/cleo/next.py", "print(int(open('numbers.txt').read()) + 1)\n");
  write("submissions/dev/next.zip", "PK\x03\x04 cut short");
  judge("grade");
}

async function serve(...options) {
  const server = spawn(JUDGE, ["mark", "--no-open", "--port", "0", ...options], { cwd: exam });
  servers.push(server);
  const [line] = await once(createInterface(server.stdout), "line");
  return { server, address: line.match(/http\S+/)[0] };
}

function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, BROWSER));
  const executablePath = onPath.find(fs.existsSync);
  if (BROWSER !== "chromium") return firefox.launch({ executablePath, channel: "moz-firefox" });
  // Chromium's sandbox refuses to start as root.
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid() !== 0, args: ["--disable-gpu"] });
}

/** One tab, used by keyboard. */
class Tab {
  static faults = [];

  static async open(context, address) {
    const page = await context.newPage();
    page.on("pageerror", (error) => Tab.faults.push(error.message));
    page.on("dialog", (alert) => Tab.faults.push(alert.message()) && alert.dismiss());
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|data:)/.test(request.url())) Tab.faults.push(request.url());
    });
    await page.goto(address);
    return Object.assign(new Tab(), { page });
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.page.locator("html:not([aria-busy=true])").waitFor({ timeout: 120_000 });
  }

  /** Presses `key`, types each text into the next field, and sends the form. */
  async fill(key, ...texts) {
    if (key) await this.press(key);
    for (const [at, text] of texts.entries()) {
      await this.page.keyboard.type(text);
      await this.press(at + 1 < texts.length ? "Tab" : "Enter");
    }
  }

  async shows(selector, expected) {
    const text = await this.page.locator(selector).first().innerText();
    assert(text.includes(expected), `${selector} has "${text}" for "${expected}"`);
  }

  async isAt(student, score) {
    await this.shows("h1", student);
    assert.equal(await this.page.locator("#score b").innerText(), score);
  }
}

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
  await tab.isAt("dev", "0");
  await tab.press("d");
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
  await tab.page.getByText("Keep this").first().focus();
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
  await tab.shows("h1", "Nothing is left");
  await tab.press("u");
  await tab.isAt("ada", "90");
  await tab.press("a");
}

/** A second class: one slip, in two copies of a program, and a program that no edit mends. */
async function mendWithOneEdit(tab) {
  const slip = `# ${MARKUP}\r\ndef following(number):\r\n    return number - 1\r\nprint(following(int(input())))\r\n`;
  fs.rmSync(path.join(exam, "submissions"), { recursive: true });
  fs.rmSync(path.join(exam, "decisions.toml"));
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

let browser;
try {
  gradeClass();
  const { server, address } = await serve("--marker", "Alex");
  await checkGate(address);
  browser = await launch();
  const context = await browser.newContext();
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

  const scores = () => JSON.parse(read("results/results.json")).students.map((own) => own.score);
  for (let tries = 0; scores()[0] !== 90 && tries < 300; tries++) await sleep(100);
  assert.deepEqual(scores(), [90, 60, 75, 0]);
  assert(read("results/feedback/ada.html").includes("Wraps at 50: -10"));
  assert(judge("review").includes("Nothing needs a person"));
  if (BROWSER === "chromium") await mendWithOneEdit(tab);
  assert.deepEqual(Tab.faults, []);
  console.log("ok marking");
} finally {
  await browser?.close();
  const running = servers.filter((own) => own.exitCode === null && own.signalCode === null);
  await Promise.all(running.map((own) => own.kill("SIGKILL") && once(own, "exit")));
  fs.rmSync(exam, { recursive: true });
}
