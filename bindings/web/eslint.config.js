import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "src/api.g.ts"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  ...typescript.configs.strictTypeChecked.map((config) => ({
    ...config,
    files: ["**/*.{ts,mts}"],
    languageOptions: { ...config.languageOptions, parserOptions: { projectService: true } },
  })),
];
