import { expect, test } from "vitest";
import { timeScale } from "./timeScale";

test("far records go to the ends, and leave the track to the near miss", () => {
  const placeOf = timeScale([0, -1, 1, 2], [5, 110, -111]);
  expect([-111, -1, 2, 5, 110].map(placeOf)).toEqual([0, 8, 50, 92, 100]);
});

test("records of one instant are in the middle", () => {
  expect(timeScale([0, 0], [])(0)).toBe(50);
});
