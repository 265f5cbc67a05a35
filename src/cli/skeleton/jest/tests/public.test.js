// Students get this file in their kit, because it is called public.
import { expect, test } from "@jest/globals";
import { initials } from "./words.js";

test("two words", () => {
  expect(initials("ada example")).toBe("AE");
});
