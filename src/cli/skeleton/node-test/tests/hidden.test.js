import assert from "node:assert/strict";
import test from "node:test";
import { initials } from "./words.js";

test("more spaces", () => {
  assert.equal(initials("  two   spaces "), "TS");
});

test("no words", () => {
  assert.equal(initials(""), "");
});
