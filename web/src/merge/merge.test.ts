import { expect, test } from "vitest";
import { numberedInput } from "../designer/document/ports";
import { withField } from "./attributes";
import { keyProblems } from "./inputs";

test("an attribute is added once, under a name of its own", () => {
  const first = withField([], "in", "Name");
  expect(withField(first, "in", "Name")).toEqual([{ name: "Name", input: "in", field: "Name" }]);
  expect(withField(first, "in_2", "name").map(({ name }) => name)).toEqual(["Name", "in_2_name"]);
});

test("every input needs a key of the same length", () => {
  const inputs = ["a", "b", "c"].map((name, index) => ({ port: numberedInput(index), node: name, name, fields: [] }));
  expect(keyProblems(inputs, { in: { key: ["x", "y"] }, in_2: { key: ["x"] } })).toEqual({
    in_2: "Another input's key has 2 attributes, so this one needs as many.",
    in_3: "Choose the key attributes of c.",
  });
  expect(keyProblems(inputs, { in: { key: ["x"] }, in_2: { key: ["y"] }, in_3: { key: ["z"] } })).toEqual({});
});
