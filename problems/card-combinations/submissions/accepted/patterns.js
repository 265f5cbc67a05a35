const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const [n, moves] = words.map(Number);
const [white, black] = words.slice(2).map((list) => list.split(",").filter((card) => card > 0));

// A row repeats every six cards, so these are all that there can be.
const patterns = ["000000", "001110", "010101", "011011", "100100", "101010", "110001", "111111"];
const afterOne = ["000000", "010101", "011011", "101010"];
const reached = (pattern) =>
  moves === 1 ? afterOne.includes(pattern) : moves > 2 || pattern !== "011011";

const states = patterns
  .filter(reached)
  .map((pattern) => "".padEnd(n, pattern))
  .filter((state) => white.every((card) => state[card - 1] === "1"))
  .filter((state) => black.every((card) => state[card - 1] === "0"));
console.log(states.join("#"));
