// Uses report.html and a feedback page in headless Chromium, as an instructor would.
//
//   node check.js RESULTS_FOLDER [SCREENSHOT_FOLDER]
//
// The results need three or more students. Set CHROMIUM to use a browser that is not on PATH.
// Printed pages are read with `pdftotext`, from Poppler.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const WIDE = { width: 1280, height: 900 };
const NARROW = { width: 390, height: 844 };
const ROWS = "#students tbody tr:not([hidden])";

function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "chromium is not on PATH; install it, or set CHROMIUM");
  return chromium.launch({
    executablePath,
    // Chromium's sandbox refuses to start as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Collects what no page may do: log an error, open an alert, or fetch anything but itself. */
function watch(page) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (alert) => {
    faults.push(`alert: ${alert.message()}`);
    return alert.dismiss();
  });
  page.on("request", (request) => {
    const isPage = request.isNavigationRequest() && request.url().startsWith("file:");
    if (!isPage) faults.push(`request: ${request.url()}`);
  });
  return faults;
}

const names = (page) => page.locator(`${ROWS} button`).allTextContents();

async function assertOpen(page, name) {
  assert(await page.locator("dialog").isVisible(), "the student's detail is not open");
  assert((await page.locator("#student-name").textContent()).startsWith(name));
  assert((await page.locator("dialog .attempt").count()) > 0);
}

async function sorting(page) {
  const header = page.locator("#students thead th");
  const totals = () =>
    page.$$eval(ROWS, (rows) => rows.map((row) => parseFloat(row.cells[1].textContent)));
  for (const [order, sign] of [["ascending", 1], ["descending", -1]]) {
    await header.nth(1).getByRole("button").click();
    assert.equal(await header.nth(1).getAttribute("aria-sort"), order);
    const scores = (await totals()).map((score) => (Number.isNaN(score) ? -1 : score));
    assert.deepEqual(scores, scores.toSorted((a, b) => sign * (a - b)));
  }
  await header.first().getByRole("button").press("Enter");
  const ascending = await names(page);
  await page.keyboard.press("Enter");
  assert.deepEqual(await names(page), ascending.toReversed());
}

async function searching(page) {
  const everyone = await names(page);
  await page.fill("#search", everyone.at(-1).toUpperCase());
  assert((await names(page)).includes(everyone.at(-1)));
  await page.fill("#search", "matches-no-student");
  assert.deepEqual(await names(page), []);
  assert.equal(await page.textContent("#shown"), `0 of ${everyone.length} match`);
  await page.fill("#search", "");
  assert.deepEqual(await names(page), everyone);
}

/** A name is found by the start of its words, whatever its accents, and never inside a word. */
async function searchingByWord(page) {
  await page.$$eval(`${ROWS} button`, ([first, second, third]) => {
    [first.textContent, second.textContent, third.textContent] = ["Teddy Łukasz", "Ted", "Strauß"];
  });
  for (const [typed, found] of [
    ["lukasz", ["Teddy Łukasz"]],
    ["strauss", ["Strauß"]],
    ["ccepted", []],
    ["ted", ["Teddy Łukasz", "Ted"]],
  ]) {
    await page.fill("#search", typed);
    assert.deepEqual(await names(page), found);
  }
  await page.press("#search", "Enter");
  assert(await page.locator("#next").isDisabled(), "Enter did not open the whole name");
}

async function goingBack(page) {
  await page.locator("#students thead button").nth(1).click();
  await page.locator("#students thead button").nth(1).click();
  await page.fill("#search", "failed");
  const shown = await names(page);
  await page.locator(ROWS).last().getByRole("button").click();
  await page.getByRole("link", { name: "Feedback page" }).click();
  await page.waitForURL(/feedback\//);
  await page.goBack();
  await assertOpen(page, shown.at(-1));
  assert.deepEqual(await names(page), shown);
  assert.equal(await page.locator("[aria-sort=descending]").count(), 1);
}

async function openingByMouse(page) {
  const everyone = await names(page);
  await page.locator(ROWS).nth(1).locator("td").first().click();
  await assertOpen(page, everyone[1]);
  await page.click("#next");
  await assertOpen(page, everyone[2]);
  await page.click("#close");
  assert(await page.locator("dialog").isHidden());
  await page.locator(ROWS).first().click();
  await page.mouse.click(5, 5);
  assert(await page.locator("dialog").isHidden(), "a click outside did not close the detail");
}

async function openingByKeyboard(page) {
  const everyone = await names(page);
  await page.locator("#students thead button").last().press("Tab");
  await page.keyboard.press("Enter");
  await assertOpen(page, everyone[0]);
  await page.keyboard.press("Escape");
  assert.equal(await page.textContent(":focus"), everyone[0], "the focus did not come back");
  await page.press("#search", "Enter");
  await assertOpen(page, everyone[0]);
}

/** Opens a student with a failed case if there is one, as their pages show the most. */
async function openTellingStudent(page) {
  const failed = page.locator(ROWS).filter({ has: page.locator(".failed") });
  const row = ((await failed.count()) ? failed : page.locator(ROWS)).first();
  await row.getByRole("button").click();
}

async function feedback(page) {
  await openTellingStudent(page);
  const name = await page.textContent("#student-name");
  const total = await page.textContent("dialog .total");
  await page.getByRole("link", { name: "Feedback page" }).click();
  await page.waitForURL(/feedback\//);
  assert.equal(await page.textContent("h1"), name);
  assert.equal(await page.textContent(".total"), total);
}

const squeeze = (text) => text.normalize("NFKC").replace(/\s/g, "");

/** The text of the page as printed upright on A4, without spacing. */
async function printed(page, name, folder) {
  const pdf = await page.pdf({ format: "A4", path: folder && path.join(folder, `${name}.pdf`) });
  return squeeze(execFileSync("pdftotext", ["-raw", "-", "-"], { input: pdf, encoding: "utf8" }));
}

const times = (text, part) => text.split(squeeze(part)).length - 1;

/** The end of each file and of each quoted text, which paper must not lose. */
async function lastLines(page, root) {
  const blocks = await page.$$eval(`${root} :is(.code, .example pre)`, (all) =>
    all.map((block) => [...block.querySelectorAll("li")].at(-1)?.textContent ?? block.textContent),
  );
  return blocks.map((text) => text.trim().split("\n").at(-1).slice(-20));
}

async function printing(page, folder) {
  const everyone = await names(page);
  const lastColumn = await page.$$eval(ROWS, (rows) => rows.map((row) => row.lastElementChild.textContent));
  const report = await printed(page, "report", folder);
  const roster = report.slice(report.lastIndexOf("Students"));
  for (const cell of new Set(lastColumn)) assert(times(roster, cell) > 0, `the report lost ${cell}`);

  await openTellingStudent(page);
  const name = await page.textContent("#student-name");
  const student = await printed(page, "student", folder);
  assert.equal(times(student, "How it was run"), await page.locator("dialog .facts").count());
  assert(times(student, "Chosen by") > 0, "a folded part was not printed");
  for (const other of everyone.filter((own) => own.length > 5 && !name.includes(own))) {
    assert.equal(times(student, other), 0, `${other} is on another student's print`);
  }
  for (const line of await lastLines(page, "dialog")) assert(times(student, line) > 0, line);

  await page.getByRole("link", { name: "Feedback page" }).click();
  await page.waitForURL(/feedback\//);
  const feedback = await printed(page, "feedback", folder);
  assert(times(feedback, await page.textContent(".total")) > 0);
  for (const line of await lastLines(page, "main")) assert(times(feedback, line) > 0, line);
}

/** Checks that nothing spills sideways, wide or narrow, and takes the screenshots. */
async function layout(page, screenshots) {
  const report = page.url();
  for (const [look, viewport, colorScheme] of [
    ["wide", WIDE, "light"],
    ["narrow", NARROW, "light"],
    ["dark", WIDE, "dark"],
  ]) {
    const inspect = async (view, root) => {
      const spill = await page.$eval(root, (box) => box.scrollWidth - box.clientWidth);
      assert.equal(spill, 0, `the ${look} ${view} scrolls sideways`);
      if (!screenshots) return;
      const file = path.join(screenshots, `${view}-${look}.png`);
      await page.screenshot({ path: file, fullPage: root === "html" });
    };
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.goto("about:blank");
    await page.goto(report);
    await inspect("report", "html");
    await openTellingStudent(page);
    await page.$$eval("dialog .failures", (lists) => lists.forEach((list) => (list.open = true)));
    await inspect("student", "dialog");
    await page.getByRole("link", { name: "Feedback page" }).click();
    await page.waitForURL(/feedback\//);
    await inspect("feedback", "html");
  }
}

const [results, screenshots] = process.argv.slice(2);
assert(results, "usage: node check.js RESULTS_FOLDER [SCREENSHOT_FOLDER]");
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: WIDE });
  const faults = watch(page);
  const using = [sorting, searching, searchingByWord, goingBack, openingByMouse, openingByKeyboard];
  for (const check of [...using, feedback, printing, layout]) {
    // Opening the same address again would be a reload, which keeps the table's state.
    await page.goto("about:blank");
    await page.goto(pathToFileURL(path.resolve(results, "report.html")).href);
    await check(page, screenshots);
    assert.deepEqual(faults, []);
    console.log(`ok ${check.name}`);
  }
} finally {
  await browser.close();
}
