import js from "@eslint/js";
import globals from "globals";

// Paths are from the repository's root, where `npm run lint` starts ESLint.
export default [
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.js", "src/**/*.cjs"], languageOptions: { globals: globals.node } },
];
