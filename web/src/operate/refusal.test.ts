import { expect, test } from "vitest";
import { remarkOf } from "./refusal";

test("a line and column become an offset", () => {
  const sql = "SELECT\n'😀', abz(a) FROM s";
  expect(remarkOf("Rule r:2:6 UNKNOWN_FUNCTION: No 'abz'.", sql)).toEqual({
    setting: "sql",
    message: "Line 2: No 'abz'.",
    offset: sql.indexOf("abz"),
  });
});

test.each([
  ["Rule r: rule r, action mqtt_0:1:1 MISSING_SETTING: No topic.", "In the action mqtt_0: No topic."],
  ["Rule r: stream s:1:20 INVALID_PROPERTY: No file.", "In the stream s: No file."],
  ["Rule r already exists.", "Rule r already exists."],
])("'%s' is not about the text", (refusal, message) => {
  expect(remarkOf(refusal, "SELECT 1")).toEqual({ setting: "", message });
});
