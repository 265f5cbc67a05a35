// Runs the instructor's Jest tests. Jest loads this file again, as the tests' environment.
"use strict";
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, relative } = require("node:path");
const report = require("./report.cjs");

const TESTS = `${report.ROOT}/tests`;
const paths = [dirname(require.resolve("jest/package.json"))];

/** @param {string} name One of Jest's own parts, or a package beside it. */
const find = (name) => require.resolve(name, { paths });

/**
 * Settings are often CommonJS beside tests that use `import`, where Node would take them for a module.
 * @param {string} file
 */
function load(file) {
  const code = fs.readFileSync(file, "utf8");
  if (!file.endsWith(".js") || !/^\s*module\.exports\b/m.test(code)) return require(file);
  const own = { exports: {} };
  new Function("module", "require", "__dirname", "__filename", code)(own, createRequire(file), TESTS, file);
  return own.exports;
}

/** @returns {Record<string, any>} */
function instructorsSettings() {
  const files = ["jest.config.js", "jest.config.cjs", "jest.config.json", "package.json"];
  const file = files.map((name) => `${TESTS}/${name}`).find((path) => fs.existsSync(path));
  const loaded = file ? load(file) : {};
  return (file?.endsWith("package.json") ? loaded.jest : (loaded.default ?? loaded)) ?? {};
}

const settings = instructorsSettings();
const kind = String(settings.testEnvironment ?? "node").replace("jest-environment-", "");
const Environment = require(find(`jest-environment-${kind}`)).default;

module.exports = class extends Environment {
  /** @type {Map<unknown, string>} */
  ids = new Map();

  /**
   * @param {unknown} config
   * @param {{testPath: string}} context
   */
  constructor(config, context) {
    super(config, context);
    this.file = relative(report.ROOT, context.testPath);
    report.tame(this.global.Math);
  }

  /**
   * @param {any} block A test, or a `describe`.
   * @returns {string}
   */
  scope(block) {
    return block.parent ? `${this.scope(block.parent)}${block.name} ` : `${this.file}::`;
  }

  /** @param {any} event */
  handleTestEvent({ name, test, hook, error, describeBlock }) {
    if (name === "test_start") {
      const id = report.identify(this.scope(test).slice(0, -1));
      if (report.wants(id)) {
        this.ids.set(test, id);
        report.start(id);
      } else {
        test.mode = "skip";
      }
    } else if (/^test_(done|skip|todo)$/.test(name) && this.ids.has(test)) {
      const [first] = test.errors;
      // Beside what was thrown, Jest keeps the place where the test began.
      const failure = first && report.describe(Array.isArray(first) ? (first[0] ?? first[1]) : first);
      const ending = name === "test_done" ? "passed" : "skipped";
      report.end(String(this.ids.get(test)), failure || { ending });
    } else if (name === "hook_failure" && hook.type === "afterAll") {
      report.send({ event: "untidy", scope: this.scope(describeBlock), ...report.describe(error) });
    }
  }
};

/** Jest wants Babel to turn `import` into `require`, and does not bring the plug-in for it. */
function babelPlugIns() {
  try {
    return [find("@babel/plugin-transform-modules-commonjs")];
  } catch {
    return [];
  }
}

async function main() {
  report.silence();
  const babel = { configFile: false, babelrc: false, plugins: babelPlugIns() };
  const config = {
    ...settings,
    projects: undefined,
    testRegex: undefined,
    rootDir: TESTS,
    roots: [report.ROOT],
    testMatch: ["**/*"],
    testEnvironment: __filename,
    moduleFileExtensions: ["js", "cjs", "mjs", "jsx", "json"],
    transform: { "\\.[cm]?jsx?$": [find("babel-jest"), babel] },
    cacheDirectory: `${report.ROOT}/judge_harness/cache`,
    reporters: [],
    collectCoverage: false,
    bail: 0,
  };
  const _ = report.chosen(process.argv.slice(2));
  const options = { _, runTestsByPath: true, runInBand: true, ci: true, watchman: false };
  const { results } = await require(find("jest")).runCLI({ ...options, config: JSON.stringify(config) }, [TESTS]);
  for (const { testExecError: error, testResults } of results.testResults) {
    if (error && !testResults.length) {
      const { message } = report.describe(error.message);
      const cause = /provide an export/.test(message) ? "name" : undefined;
      report.send({ event: "broken", ...report.describe(error), message, cause });
    }
  }
}

if (require.main === module) {
  main()
    .catch((error) => report.send({ event: "broken", ...report.describe(error) }))
    .finally(report.finish);
}
