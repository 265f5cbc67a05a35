// Runs a made-up exam from the roster to an answered regrade request.
//
//   node serve.js JUDGE laptop|phone http|https [FOLDER_FOR_SCREENSHOTS]

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { X509Certificate, createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { Exam, JUDGE } from "./support.js";

const [SCREEN, SCHEME, PICTURES] = process.argv.slice(3);
const VIEWPORTS = { laptop: { width: 1280, height: 800 }, phone: { width: 360, height: 740 } };
const MARKUP = "</textarea><img src=x onerror=alert(1)>";
const STARTER = "n = int(input())\n";
const WRONG = `print(${JSON.stringify(MARKUP.repeat(3))})\n`;
// It passes the sample and one of the two hidden cases.
const HALF_RIGHT = "print(int(input()) % 50 + 1)\n";

const exam = new Exam();
const { read, write, judge, servers } = exam;
const faults = [];

function setExam() {
  const deadline = new Date(Date.now() + 90 * 60_000).toISOString();
  write("judge.toml", `title = "Quiz"\nseed = 7\ndeadline = ${deadline}\n[[problems]]\nid = "next"\n`);
  write("problems/next/statement/problem.en.md", "# Next\nPrint the number *after* the one that you read.\n");
  write("problems/next/starter/next.py", STARTER);
  write("class.csv", "id,name\nada,Ada Example\nben,Ben Example\n");
}

/** Makes a certificate, and returns the hash of its key, which is the only one that the browser trusts. */
function certify() {
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem";
  const command = `req -x509 ${key} -out cert.pem -subj /CN=exam -addext subjectAltName=IP:127.0.0.1`;
  execFileSync("openssl", command.split(" "), { cwd: exam.folder, stdio: "pipe" });
  const publicKey = new X509Certificate(read("cert.pem")).publicKey.export({ type: "spki", format: "der" });
  return createHash("sha256").update(publicKey).digest("base64");
}

/** Starts a server, and returns the first `count` addresses that it prints. */
async function start(count, ...args) {
  const server = spawn(JUDGE, args, { cwd: exam.folder, stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  const addresses = [];
  for await (const line of createInterface(server.stdout)) {
    if (addresses.push(...(line.match(/http\S+/) ?? [])) === count) break;
  }
  assert.equal(addresses.length, count);
  return addresses;
}

function serve(...options) {
  const tls = SCHEME === "https" ? ["--cert", "cert.pem", "--key", "key.pem"] : [];
  return start(options.includes("--feedback") ? 1 : 2, "serve", "--roster", "class.csv", "--listen", "127.0.0.1:0", ...tls, ...options);
}

async function stop() {
  const running = servers.splice(0).filter((server) => server.kill());
  await Promise.all(running.map((server) => once(server, "exit")));
}

async function open(browser, address, screen = SCREEN) {
  const page = await browser.newPage({ viewport: VIEWPORTS[screen], isMobile: screen === "phone" });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (alert) => faults.push(alert.message()) && alert.dismiss());
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => /^(https?:\/\/127\.0\.0\.1:|data:)/.test(request.url()) || faults.push(request.url()));
  await page.goto(address);
  return page;
}

const shows = (page, text) => page.getByText(text).first().waitFor();

async function fitsTheScreen(page, picture) {
  const width = await page.locator("html").evaluate((root) => root.scrollWidth);
  assert(width <= VIEWPORTS[SCREEN].width, `${picture} is ${width} pixels wide`);
  if (PICTURES) await page.screenshot({ path: path.join(PICTURES, `${SCREEN}-${picture}.png`), fullPage: true });
}

async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name, exact: true }).click()]);
  return fs.readFileSync(await saved.path(), "utf8");
}

async function sit(student, instructor) {
  await shows(student, /^1:\d\d:\d\d left$/);
  assert.equal(await student.locator(".statement em").innerText(), "after");
  assert.equal(await download(student, "starter/next.py"), STARTER);

  const choose = (name, text) =>
    student.getByLabel("Your program").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const handIn = student.getByRole("button", { name: "Hand in", exact: true });
  await choose("unsaved.py", "");
  await handIn.click();
  await shows(student, "the file is empty");
  await choose("première.py", WRONG);
  await handIn.click();
  await student.locator(".outcome .bad", { hasText: `+ ${MARKUP}` }).waitFor();
  assert.match(await student.locator(".outcome").innerText(), /- 42\n/);
  assert.equal(await download(student, "première.py"), WRONG);
  await fitsTheScreen(student, "failed");

  // News must not wipe out what a student is typing.
  await student.getByText("Paste it instead").click();
  await student.getByLabel("Program", { exact: true }).fill(HALF_RIGHT);
  await instructor.getByLabel("Tell every student").fill("Ten minutes more.");
  await instructor.getByRole("button", { name: "Announce" }).click();
  await shows(student, "Ten minutes more.");
  await student.getByRole("button", { name: "Hand in the text" }).click();
  await shows(student, /This counts\.\s+Upload 2/);
  await shows(student, "Passed");
  await fitsTheScreen(student, "passed");
  await instructor.getByRole("row", { name: /Ada Example.*passes 1 of 1.*2 uploads/ }).waitFor();
  await instructor.getByRole("row", { name: /Ben Example.*nothing/ }).waitFor();
  await fitsTheScreen(instructor, "instructor");
}

async function appeal(browser, student, other) {
  await student.reload();
  assert.equal(await student.locator(".total").innerText(), "50 / 100");
  await student.getByText("Ask for a regrade").click();
  await student.getByRole("textbox").fill(`The statement says n < 50. ${MARKUP}`);
  await student.getByRole("button", { name: "Send" }).click();
  await shows(student, "has not answered yet");
  await fitsTheScreen(student, "asked");

  const marker = await open(browser, (await exam.serve()).address, "laptop");
  await shows(marker, `The statement says n < 50. ${MARKUP}`);
  judge("override", "ada", "next", "100", "--reason", "The second case broke the statement's bound");
  await marker.reload();
  await marker.getByLabel("Your answer").fill("You are right.");
  await marker.getByLabel("Your answer").press("Enter");
  await shows(marker, "Saved.");

  await student.reload();
  await shows(student, "You are right.");
  assert.equal(await student.locator(".total").innerText(), "100 / 100");
  await fitsTheScreen(student, "answered");
  assert.doesNotMatch(await (await open(browser, other)).content(), /Ada|You are right|n &lt; 50/);
}

setExam();
const trust = SCHEME === "https" ? [`--ignore-certificate-errors-spki-list=${certify()}`] : [];
const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const browser = await chromium.launch({
  executablePath: onPath.find(fs.existsSync),
  // Chromium's sandbox refuses to start as root.
  chromiumSandbox: process.getuid() !== 0,
  args: ["--disable-gpu", ...trust],
});
try {
  const [, instructorsPage] = await serve();
  const [ada, ben] = read("links.csv").match(/http\S+/g);
  assert(ada.startsWith(`${SCHEME}://`));
  const student = await open(browser, ada);
  await sit(student, await open(browser, instructorsPage));
  await stop();
  await shows(student, "The judge cannot be reached");

  judge("grade");
  await serve("--feedback");
  await appeal(browser, student, ben);
  assert.deepEqual(faults, []);
  console.log("ok exam room");
} finally {
  await stop();
  await browser.close();
  await exam.close();
}
