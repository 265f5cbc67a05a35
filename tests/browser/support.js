// A scratch exam of made-up students, and a browser to use its pages in.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
// The newer Playwright sends a command that Debian's Firefox does not know.
import { firefox } from "playwright-for-firefox";

export const [JUDGE, BROWSER = "chromium"] = [path.resolve(process.argv[2]), process.argv[3]];
export const RIGHT = "print(int(input()) + 1)\n";

export class Exam {
  static all = [];
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "marking-"));
  servers = [];

  /** Each problem asks for the number after the one read. `rules` go into each one's table. */
  constructor(problems = ["next"], rules = "") {
    Exam.all.push(this);
    this.write("judge.toml", "seed = 7\n" + problems.map((id) => `[[problems]]\nid = "${id}"\n${rules}\n`).join(""));
    for (const id of problems) {
      for (const [name, number] of Object.entries({ "sample/1": 41, "secret/1": 1, "secret/2": 99 })) {
        this.write(`problems/${id}/data/${name}.in`, `${number}\n`);
        this.write(`problems/${id}/data/${name}.ans`, `${number + 1}\n`);
      }
    }
  }

  read = (name) => fs.readFileSync(path.join(this.folder, name), "utf8");
  remove = (name) => fs.rmSync(path.join(this.folder, name), { recursive: true });
  judge = (...args) => execFileSync(JUDGE, args, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });

  write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    fs.writeFileSync(path.join(this.folder, name), text);
  };

  /** Adds these files to `submissions/`, and grades the class. */
  grade(files) {
    for (const [name, text] of Object.entries(files)) this.write(`submissions/${name}`, text);
    this.judge("grade");
    return this;
  }

  /** Each student's total, as exported. */
  totals() {
    const rows = this.judge("export", "csv").trim().split("\n").slice(1);
    return Object.fromEntries(rows.map((row) => row.split(",")).map(([id, , score]) => [id, score]));
  }

  serve = async (...options) => {
    const server = spawn(JUDGE, ["mark", "--no-open", "--port", "0", ...options], { cwd: this.folder });
    this.servers.push(server);
    const [line] = await once(createInterface(server.stdout), "line");
    return { server, address: line.match(/http\S+/)[0] };
  };

  async close() {
    const running = this.servers.filter((server) => server.exitCode === null && server.signalCode === null);
    await Promise.all(running.map((server) => server.kill("SIGKILL") && once(server, "exit")));
    fs.rmSync(this.folder, { recursive: true });
  }
}

function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, BROWSER));
  const executablePath = onPath.find(fs.existsSync);
  if (BROWSER !== "chromium") return firefox.launch({ executablePath, channel: "moz-firefox" });
  // Chromium's sandbox refuses to start as root.
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid() !== 0, args: ["--disable-gpu"] });
}

/** One tab, used by keyboard. */
export class Tab {
  static faults = [];

  static async open(context, address) {
    const page = await context.newPage();
    page.on("pageerror", (error) => Tab.faults.push(error.message));
    page.on("dialog", (alert) => Tab.faults.push(alert.message()) && alert.dismiss());
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|data:|file:.*\.html$)/.test(request.url())) Tab.faults.push(request.url());
    });
    await page.goto(address);
    return Object.assign(new Tab(), { page });
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.idle();
  }

  async click(selector) {
    await this.page.locator(selector).first().click();
    await this.idle();
  }

  async idle() {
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

/** Runs each check in a browser profile of its own. Any further argument picks checks by name. */
export async function run(checks) {
  const [browser, wanted] = [await launch(), process.argv.slice(4)];
  try {
    for (const check of checks.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
      const context = await browser.newContext();
      try {
        await check(context);
        assert.deepEqual(Tab.faults.splice(0), []);
        console.log(`ok ${check.name}`);
      } catch (error) {
        console.log(`FAILED ${check.name}:`, error);
        process.exitCode = 1;
      } finally {
        await context.close();
        await Promise.all(Exam.all.splice(0).map((exam) => exam.close()));
      }
    }
  } finally {
    await browser.close();
  }
}
