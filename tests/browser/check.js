// Uses report.html and a feedback page in headless Chromium, as an instructor would.
//
//   node check.js RESULTS_FOLDER [SCREENSHOT_FOLDER]
//
// The results need three or more students. Set CHROMIUM to use a browser that is not on PATH.

import assert from "node:assert/strict";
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
  for (const check of [sorting, searching, openingByMouse, openingByKeyboard, feedback, layout]) {
    await page.goto(pathToFileURL(path.resolve(results, "report.html")).href);
    await check(page, screenshots);
    assert.deepEqual(faults, []);
    console.log(`ok ${check.name}`);
  }
} finally {
  await browser.close();
}
