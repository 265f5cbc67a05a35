// Runs the instructor's `node:test` tests, each file in a process of its own as `node --test` does.
// In that process this file is also the reporter, and what the tests get for `node:test`.
"use strict";
const { spawnSync } = require("node:child_process");
const real = require("node:test");
const report = require("./report.cjs");

const { setImmediate, setTimeout } = globalThis;
const file = process.env.JUDGE_FILE;
/** The chosen tests that have not ended. Node knows each by its id. */
const waiting = new Set();
/** Node knows each suite by what the ids of its tests start with. */
const scopes = new Set();
let scope = `${file}::`;
let isLoaded = false;
const FINISHED = 42;

/**
 * Node's own function, with `change` between it and its caller. So too its `skip` and the like.
 * @param {any} declare
 * @param {(name: string, options: object, body: any) => unknown[] | undefined} change
 * @returns {any}
 */
function wrapped(declare, change) {
  /** @param {any[]} given */
  const wrapper = (...given) => {
    const part = (/** @type {string} */ type) => given.find((it) => it && typeof it === type);
    const body = part("function");
    const changed = change(part("string") ?? body?.name ?? "", part("object") ?? {}, body);
    return changed ? declare(...changed) : Promise.resolve();
  };
  const kinds = ["skip", "todo", "only"].filter((kind) => declare[kind]);
  return Object.assign(wrapper, ...kinds.map((kind) => ({ [kind]: wrapped(declare[kind], change) })));
}

const test = wrapped(real.test, (name, options, body) => {
  const id = report.identify(scope + name);
  return report.wants(id) && waiting.add(id) ? [id, options, body] : undefined;
});

const describe = wrapped(real.describe, (name, options, body) => {
  const [outer, inner] = [scope, `${scope}${name} `];
  scopes.add(inner);
  /** @param {unknown} context */
  const inScope = (context) => {
    scope = inner;
    try {
      return body?.call(context, context);
    } finally {
      scope = outer;
    }
  };
  return [inner, { ...options, concurrency: 1 }, inScope];
});

/** Hooks may still run, but a timer that the student left must not hold the run up. */
function endWhenIdle() {
  if (!waiting.size) setTimeout(() => waiting.size || process.exit(0), 1000).unref();
}

/** @param {AsyncIterable<{type: string, data: any}>} events */
// eslint-disable-next-line require-yield
async function* reporter(events) {
  for await (const { type, data } of events) {
    if (type !== "test:pass" && type !== "test:fail") continue;
    const error = data.details.error;
    const failure = error && report.describe(error.cause ?? error);
    if (waiting.delete(data.name)) {
      const isSkipped = "skip" in data || "todo" in data;
      report.end(data.name, isSkipped ? { ending: "skipped" } : (failure ?? { ending: "passed" }));
      endWhenIdle();
    } else if (error?.failureType === "hookFailed" && (scopes.has(data.name) || !data.nesting)) {
      report.send({ event: "untidy", scope: scopes.has(data.name) ? data.name : `${file}::`, ...failure });
    } else if (scopes.has(data.name) && error && error.failureType !== "subtestsFailed") {
      report.send({ event: "broken", ...failure });
    } else if (scopes.has(data.name) && "skip" in data) {
      report.end(`${data.name}#`, { ending: "skipped" });
    }
  }
}

function runFile() {
  report.silence();
  report.tame(Math);
  real.beforeEach(async (context) => {
    // The end of the test before must be told first, in case this one never ends.
    await new Promise((resolve) => setImmediate(resolve));
    if (waiting.has(context.name)) report.start(context.name);
  });
  process.on("exit", () => {
    if (isLoaded && !waiting.size) process.exitCode = FINISHED;
  });
  import(`${report.ROOT}/${file}`)
    .catch((error) => {
      const cause = /provide an export|Named export/.test(error?.message) ? "name" : undefined;
      report.send({ event: "broken", cause, ...report.describe(error) });
    })
    .finally(() => {
      isLoaded = true;
      endWhenIdle();
    });
}

function runAll() {
  for (const chosen of report.chosen(process.argv.slice(2))) {
    const options = [...process.execArgv, `--test-reporter=${__filename}`, __filename];
    const { signal, status } = spawnSync(process.execPath, options, {
      input: report.order,
      stdio: ["pipe", "inherit", "inherit"],
      env: { ...process.env, JUDGE_FILE: chosen },
    });
    if (signal) process.kill(process.pid, signal);
    if (status !== FINISHED) process.exit(status ?? 1);
  }
  report.finish();
}

const declarers = { test, it: test, describe, suite: describe };
module.exports = Object.assign(reporter, { api: Object.assign(test, { ...real, ...test }, declarers) });
if (require.main === module) (file ? runFile : runAll)();
