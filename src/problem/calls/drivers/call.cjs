// Loads the files named as arguments, makes the call on standard input, and prints its value.
"use strict";
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { resolve } = require("node:path");
const vm = require("node:vm");

const MOST_PRINTED = 4000;
const write = process.stdout.write.bind(process.stdout);
const complain = process.stderr.write.bind(process.stderr);
const exit = process.exit.bind(process);
let printed = "";

/** @param {unknown} value @returns {string} */
function literal(value) {
  /** @param {Iterable<unknown>} items */
  const list = (items) => `[${Array.from(items, literal).join(", ")}]`;
  /** @param {Iterable<[unknown, unknown]>} pairs */
  const map = (pairs) => `{${Array.from(pairs, (pair) => pair.map(literal).join(": ")).join(", ")}}`;
  if (typeof value === "string" || value instanceof Date) return JSON.stringify(value);
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Set) return `new Set(${list(value)})`;
  if (value instanceof Map) return map(value);
  if (Symbol.iterator in value) return list(/** @type {Iterable<unknown>} */ (value));
  return map(Object.entries(value));
}

/**
 * Runs a file as a script, so that its top-level names are global.
 * @param {string} path
 * @returns {Promise<unknown>} What it threw, if anything.
 */
async function load(path) {
  const source = fs.readFileSync(path, "utf8");
  const module = { exports: {} };
  Object.assign(globalThis, { module, exports: module.exports, require: createRequire(path) });
  try {
    let script;
    try {
      script = new vm.Script(source, { filename: path });
    } catch {
      // Only a module may import and export. It keeps its names, so it must make the call itself.
      fs.writeFileSync(`${path}.mjs`, `${source}\n;globalThis.evaluate = (call) => eval(call);`);
      await import(`${path}.mjs`);
    }
    script?.runInThisContext();
  } catch (error) {
    return error;
  } finally {
    Object.assign(globalThis, module.exports);
  }
}

async function main() {
  const call = fs.readFileSync(0, "utf8");
  /** @param {unknown} text */
  const keep = (text) => Boolean((printed = (printed + String(text)).slice(-MOST_PRINTED)));
  process.stdout.write = keep;
  process.stderr.write = () => true;
  process.exit = () => {
    throw new Error("process.exit() was called");
  };
  // What the top level left running is no part of the call.
  process.on("uncaughtException", () => {});

  /** @param {string} code */
  const evaluate = (code) => vm.runInThisContext(code, { filename: "the call" });
  const global = Object.assign(globalThis, { evaluate, alert: keep });
  const failures = [];
  for (const path of process.argv.slice(2)) failures.push(await load(resolve(path)));
  printed = "";
  try {
    const value = literal(await global.evaluate(call));
    complain(printed, () => write(`${value}\n`, () => exit(0)));
  } catch (error) {
    // A name may be missing because the top level stopped early.
    const shown = (error instanceof ReferenceError && failures.find(Boolean)) || error;
    const lines = String(shown instanceof Error ? shown.stack : `Error: ${shown}`).split("\n");
    const own = lines.filter((line) => !/judge-call|\(node:|at node:/.test(line));
    complain(`${own.join("\n")}\n`, () => exit(1));
  }
}

main();
