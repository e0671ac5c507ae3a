// Run from the repository's root, by `npm run lint`.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["crates/wasm/package/src/generated", "crates/wasm/package/dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["crates/view/page/*.js", "crates/wasm/example/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names come from strangers' files, and must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  { files: ["crates/wasm/package/src/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["tests/**/*.js", "crates/wasm/build.js", "packaging/*.js"], languageOptions: { globals: globals.node } },
  // Some of their functions run in the page.
  { files: ["tests/viewer/*.js", "tests/javascript/example.test.js"], languageOptions: { globals: globals.browser } },
];
