// Reads the judge's order, and reports on tests in a way that printing cannot imitate.
// `../report.rs` describes both formats.
"use strict";
const fs = require("node:fs");
const { stripVTControlCharacters } = require("node:util");
const { Worker } = require("node:worker_threads");

const ROOT = process.cwd();
const order = fs.readFileSync(0, "utf8");
const [secret, limit, seed, ...wanted] = order.replace(/\n$/, "").split("\n");
const { stringify } = JSON;
const { writeSync } = fs;
const exit = process.exit.bind(process);

/** The microseconds of CPU at which the running test is out of time, or 0. */
const deadline = new Float64Array(new SharedArrayBuffer(8));
/** @type {Worker | undefined} */
let watchdog;
let started = 0;
let chance = 0;
/** @type {Map<string, number>} */
const namesakes = new Map();

function spent() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** @param {object} event */
function send(event) {
  writeSync(1, `\n${secret} ${stringify(event)}\n`);
}

/**
 * The random numbers at a place do not depend on which tests ran before.
 * @param {string} place
 */
function reseed(place) {
  chance = [...(seed + place)].reduce((sum, it) => (Math.imul(sum, 31) + it.charCodeAt(0)) | 0, 0);
}

/** Only another thread can stop an endless loop. */
function watch() {
  const code = `const deadline = require("node:worker_threads").workerData;
    setInterval(() => {
      // The deadline is read last and once, as the test may end at any moment.
      if ((${spent})() > (deadline[0] || Infinity)) process.kill(process.pid, "SIGPROF");
    }, 25);`;
  const worker = new Worker(code, { eval: true, workerData: deadline, execArgv: [] });
  worker.unref();
  return worker;
}

/**
 * An error in words, and the last calls in the student's own code that led to it.
 * @param {any} error
 */
function describe(error) {
  /** @param {unknown} text */
  const plain = (text) =>
    stripVTControlCharacters(String(text)).replaceAll(`file://${ROOT}/`, "").replaceAll(`${ROOT}/`, "");
  const isCheck = Boolean(error?.matcherResult) || error?.code === "ERR_ASSERTION";
  const frames = plain(error?.stack ?? "")
    .split("\n")
    .filter((line) => /^\s+at /.test(line) && !/[( ](\/|node:|tests\/|judge_harness\/|<)/.test(line));
  return {
    ending: isCheck ? "failed" : "error",
    message: plain(isCheck ? error.message : error).slice(0, 1000),
    detail: frames.slice(0, 4).join("\n"),
  };
}

module.exports = {
  ROOT,
  order,
  describe,
  send,

  /** @param {string[]} files */
  chosen: (files) =>
    files.filter((file) => !wanted.length || wanted.some((id) => id.startsWith(`${file}::`))),

  /** @param {string} id */
  wants: (id) => !wanted.length || wanted.includes(id),

  /**
   * Tests of one name are told apart by their order.
   * @param {string} name
   */
  identify(name) {
    namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
    return `${name.replace(/\s/g, " ")}#${namesakes.get(name)}`;
  },

  /** What is printed must not count towards the limit on output. */
  silence() {
    process.stdout.write = process.stderr.write = () => true;
  },

  /**
   * Gives every student the same `Math.random`.
   * @param {Math} math
   */
  tame(math) {
    math.random = () => {
      let bits = (chance = (chance + 0x9e3779b9) | 0);
      bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
      bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
      return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
    };
    reseed("");
  },

  /** @param {string} id */
  start(id) {
    watchdog ??= watch();
    send({ event: "start", id });
    reseed(id);
    started = spent();
    deadline[0] = started + 1000 * Number(limit);
  },

  /**
   * @param {string} id
   * @param {{ending: string}} outcome
   */
  end(id, outcome) {
    const [, file, name] = /^(.*?)::(.*)#/.exec(id) ?? [];
    const cpu_ms = deadline[0] && Math.round((spent() - started) / 1000);
    deadline[0] = 0;
    send({ event: "end", id, file, name, cpu_ms, ...outcome });
  },

  /** A timer that the student left running must not hold the run up. */
  finish() {
    send({ event: "done" });
    exit(0);
  },
};
