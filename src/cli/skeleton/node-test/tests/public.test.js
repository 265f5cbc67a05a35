// Students get this file in their kit, because it is called public.
import assert from "node:assert/strict";
import test from "node:test";
import { initials } from "./words.js";

test("two words", () => {
  assert.equal(initials("ada example"), "AE");
});
