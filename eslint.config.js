import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import scripts from "./tests/lint/scripts.js";
import styles from "./tests/lint/styles.js";

const oldest = { rules: { scripts, styles } };

export default [
  { ignores: [".venv/", "dist/"] },
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Build elements with dom.js, so that text stays text." },
      ],
    },
  },
  {
    files: ["static/**/*.js"],
    // Safari 16.5 reads all the syntax of 2022, and not all of any later year.
    languageOptions: { ecmaVersion: 2022 },
    plugins: { oldest },
    rules: { "oldest/scripts": "error" },
  },
  {
    files: ["static/js/board/old-browser.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  {
    files: ["static/**/*.css"],
    language: "css/css",
    plugins: { css, oldest },
    rules: { "oldest/styles": "error" },
  },
];
