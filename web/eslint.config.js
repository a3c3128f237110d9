import javascript from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["target"] },
  javascript.configs.recommended,
  typescript.configs.strict,
  hooks.configs.flat.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML'], MemberExpression[property.name='innerHTML']",
          message: "Data is shown as text.",
        },
      ],
    },
  },
  // The report's scripts are put end to end, so they share names instead of importing them.
  { files: ["connectors/html/**/*.js"], languageOptions: { sourceType: "script" } },
);
