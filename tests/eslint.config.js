// Run from the repository's root, by `npm run lint`.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["crates/view/page/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names come from strangers' files, and must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
  // Some of their functions run in the page.
  { files: ["tests/viewer/*.js"], languageOptions: { globals: globals.browser } },
];
