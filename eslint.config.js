import js from "@eslint/js";
import globals from "globals";

const AS_TEXT = "Build elements with h(), so that names stay text.";

export default [
  js.configs.recommended,
  {
    files: ["service/cardhockey/web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 300],
      "no-console": "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: AS_TEXT },
        { property: "outerHTML", message: AS_TEXT },
        { property: "insertAdjacentHTML", message: AS_TEXT },
        { object: "crypto", property: "randomUUID", message: "Plain HTTP pages lack it." },
        { object: "crypto", property: "subtle", message: "Plain HTTP pages lack it." },
      ],
    },
  },
];
