import { expect, test } from "vitest";
import { readWatermark } from "./watermark";

test("both parts or neither make a watermark", () => {
  expect(readWatermark({ field: "ts", seconds: "0" })).toEqual({ watermark: { field: "ts", seconds: 0 } });
  expect(readWatermark({ field: "ts", seconds: " 1.5" })).toEqual({ watermark: { field: "ts", seconds: 1.5 } });
  expect(readWatermark({ field: "", seconds: " " })).toEqual({ watermark: undefined });
});

test.each([
  ["ts", "", "seconds"],
  ["", "5", "field"],
  ["ts", "-1", "seconds"],
  ["ts", "5s", "seconds"],
])("field '%s' with threshold '%s' is refused at %s", (field, seconds, control) => {
  expect(readWatermark({ field, seconds })).toMatchObject({ control });
});
