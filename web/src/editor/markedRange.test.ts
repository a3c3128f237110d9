import { expect, test } from "vitest";
import { markedRange } from "./markedRange";

test.each([
  ["amout > 3", 0, "amout"],
  ["a + größe", 4, "größe"],
  ["a + `unit price` * 2", 4, "`unit price`"],
  ["a > > 3", 3, ">"],
  ["a AND ", 6, "AND"],
  ["a >", 99, ">"],
  ["", 0, ""],
])("in '%s', a problem at %i marks '%s'", (text, offset, marked) => {
  const { from, to } = markedRange(text, offset);
  expect(text.slice(from, to)).toBe(marked);
});
