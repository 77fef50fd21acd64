// For all of the repository's JavaScript. Paths are from its root, where `.ci/web` runs this.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      // A user's text must never become markup.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  { files: ["**/templates/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["**/page/*.js"], languageOptions: { globals: { openWalkthrough: "readonly" } } },
  { files: ["**/page/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["**/tests/**", "**/benches/**"], languageOptions: { globals: globals.node } },
];
