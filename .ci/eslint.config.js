import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["js/generated"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["js/*.js", "js/test/*.js", "js/wrapper/*.cjs"], languageOptions: { globals: globals.node } },
];
