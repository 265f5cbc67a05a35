import { expect, test } from "@jest/globals";
import { initials } from "./words.js";

test("more spaces", () => {
  expect(initials("  two   spaces ")).toBe("TS");
});

test("no words", () => {
  expect(initials("")).toBe("");
});
