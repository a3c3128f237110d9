import { expect, test } from "vitest";
import { covers, fetchSlice } from "./useSlice";

/** The numbers from 0, of which there are more with each request. */
function numbers(total: number, growth = 0) {
  return (offset: number, limit: number) => {
    total += growth;
    const length = Math.max(0, Math.min(limit, total - offset));
    return Promise.resolve({ total, items: Array.from({ length }, (_, index) => offset + index) });
  };
}

test.each([0, 150, 50_000, 99_960])("one slice covers a screen from row %i, so no other is fetched", async (first) => {
  const place = { first, last: first + 39 };
  const slice = await fetchSlice(numbers(100_000), place, 0);
  expect(slice.page.items[first - slice.offset]).toBe(first);
  expect(covers(slice, place)).toBe(true);
  expect(covers(slice, { first: 70_000, last: 70_039 })).toBe(false);
});

test("the end of a list that grows faster than it is fetched is never blank", async () => {
  const slice = await fetchSlice(numbers(0, 10_000), "end", 0);
  expect(slice.length).toBeGreaterThanOrEqual(10_000);
  expect(slice.page.items.at(-1)).toBe(slice.length - 1);
  expect(covers(slice, "end")).toBe(true);
});

test("the end is found again when a filter shortens the list", async () => {
  const slice = await fetchSlice(numbers(3), "end", 5000);
  expect(slice).toMatchObject({ offset: 0, length: 3, page: { items: [0, 1, 2] } });
});
