// Loads a program, makes one call and tells how it ended. `../driver.rs` describes the formats.
"use strict";
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, resolve } = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");

// The program's names are global, and it may have a `Set` or a `Map` of its own.
const { Array, Boolean, Date, Error, JSON, Map, Object, ReferenceError, Set, String, Symbol } =
  globalThis;
const process = require("node:process");

const MOST_PRINTED = 1 << 18;
const LOADED = 42;
const INSIDE = Symbol.for("judge");
const write = process.stdout.write.bind(process.stdout);
const complain = process.stderr.write.bind(process.stderr);
const exit = process.exit.bind(process);
const everywhere = /** @type {Record<string | symbol, any>} */ (globalThis);
const said = { printed: "", logged: "" };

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
 * Tells of the first argument that was changed, unless the value is more than a status.
 * @param {unknown} value
 * @param {unknown[]} given
 * @param {string[]} before
 */
function answer(value, given, before) {
  const written = literal(value);
  try {
    const changed = given.map(literal).find((now, at) => now !== before[at]);
    if (changed && (value === undefined || value === null)) return `None, and changed its argument to ${changed}`;
    if (changed && /^(-?\d+|true|false)$/.test(written)) return `${written}, and changed its argument to ${changed}`;
    return changed === written ? `its argument, changed to ${written}` : written;
  } catch {
    // An argument was made to hold itself.
    return written;
  }
}

/**
 * Keeps the end of what is written, so that no amount of it costs the case.
 * @param {keyof said} stream
 * @param {number} most
 * @returns {(text: unknown) => boolean}
 */
const keeper = (stream, most) => (text) => {
  said[stream] += String(text);
  if (said[stream].length > 2 * most) said[stream] = said[stream].slice(-most);
  return true;
};

/**
 * Runs a file as a script, so that its top-level names are global. So are its exports.
 * @param {string} path
 * @param {string} called The name for a function that is exported without one.
 * @returns {Promise<unknown>} What it threw, if anything.
 */
async function load(path, called) {
  const source = fs.readFileSync(path, "utf8");
  /** @type {{exports: any}} */
  const module = { exports: {} };
  const place = { __filename: path, __dirname: dirname(path), require: createRequire(path) };
  Object.assign(everywhere, { module, exports: module.exports, ...place });
  try {
    let script;
    try {
      script = new vm.Script(source, { filename: path });
    } catch {
      // Only a module may import and export. It keeps its names, so it must make the call itself.
      const hook = `globalThis[globalThis.Symbol.for("judge")] = function () { return eval(arguments[0]); };`;
      fs.writeFileSync(`${path}.mjs`, `${source}\n;${hook}`);
      module.exports = (await import(pathToFileURL(`${path}.mjs`).href)).default ?? {};
    }
    script?.runInThisContext();
  } catch (error) {
    return error;
  } finally {
    const { exports } = module;
    const name = ["", "default"].includes(exports?.name) ? called : exports?.name;
    const named = typeof exports === "function" ? { [name]: exports } : {};
    for (const [key, value] of Object.entries({ ...named, ...exports })) {
      Reflect.defineProperty(everywhere, key, { value, writable: true });
    }
  }
}

/**
 * How an error answers the call; nothing if the call could not be made or finished.
 * @param {any} error
 */
function raised(error) {
  const misfit = /is not a (function|constructor)|Maximum call stack/;
  const isInCall = /^the call:/.test(error?.stack) && error.name === "SyntaxError";
  if (error instanceof ReferenceError || misfit.test(error?.message) || isInCall) return "";
  const kinds = [];
  for (let kind = Object(error); (kind = Object.getPrototypeOf(kind)); ) {
    kinds.push(kind.constructor?.name);
  }
  const [first, ...bases] = new Set([...kinds.slice(0, -1), error?.name].filter(Boolean));
  return `raised ${first ?? "Object"} (${bases.join(", ")})`;
}

async function main() {
  const [task, listed, ...lines] = fs.readFileSync("judge-call.txt", "utf8").split("\n");
  const call = lines.join("\n");
  const paths = listed.split("\t").map((path) => resolve(path));
  process.argv[1] = paths[paths.length - 1];
  process.stdout.write = everywhere.alert = keeper("printed", MOST_PRINTED);
  process.stderr.write = keeper("logged", 2000);
  process.exit = () => {
    throw new Error("process.exit() was called");
  };
  // What the top level left running is no part of the call.
  process.on("uncaughtException", () => {});

  const failures = [];
  for (const path of paths) failures.push(await load(path, /\w*/.exec(call)?.[0] ?? ""));
  const failure = failures.find(Boolean);
  if (task === "load" || task === "import") exit(failure ? 1 : LOADED);

  /** @type {(ending: string, status: number) => void} */
  const finish = (ending, status) =>
    void complain(said.logged, () => write(`${said.printed}\x1e${ending}\n`, () => exit(status)));
  /** @type {(code: string) => unknown} */
  const evaluate =
    everywhere[INSIDE] ?? ((code) => vm.runInThisContext(code, { filename: "the call" }));
  said.printed = said.logged = "";
  fs.writeSync(1, "\x1e");
  try {
    if (task === "call") {
      const start = call.indexOf("(");
      const given = /** @type {unknown[]} */ (evaluate(`[${call.slice(start + 1, -1)}]`));
      const before = given.map(literal);
      const named = /** @type {Function} */ (evaluate(`(judge$) => ${call.slice(0, start)}(...judge$)`));
      finish(`returned ${answer(await named(given), given, before)}`, 0);
    } else {
      finish(`returned ${literal(await evaluate(task === "code" ? `(async () => {${call}\n})()` : call))}`, 0);
    }
  } catch (error) {
    // A name may be missing because the top level stopped early.
    const shown = (error instanceof ReferenceError && failure) || error;
    const lines = String(shown instanceof Error ? shown.stack : `Error: ${shown}`).split("\n");
    said.logged += `${lines.filter((line) => !/judge-call|\(node:|at node:/.test(line)).join("\n")}\n`;
    finish(shown === error ? raised(error) : "unloaded", 1);
  }
}

main();
