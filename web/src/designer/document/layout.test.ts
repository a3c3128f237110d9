import { expect, test } from "vitest";
import { emptyCanvas, newNode } from "./edits";
import { freePlace, tidyPositions } from "./layout";

const ORIGIN = { x: 0, y: 0 };
const [near, far] = [newNode("source", "near", ORIGIN, {}), newNode("source", "far", ORIGIN, {})];
const filter = newNode("filter", "Filter", ORIGIN, {});
const join = newNode("join", "Join", ORIGIN, {});

test.each([
  ["left", "right"],
  ["right", "left"],
])("a tidy layout has a join's left input above its right, with the longer path on the %s", async (longer, shorter) => {
  const edges = [
    { from: far.id, fromPort: "out", to: filter.id, toPort: "in" },
    { from: filter.id, fromPort: "out", to: join.id, toPort: longer },
    { from: near.id, fromPort: "out", to: join.id, toPort: shorter },
  ];
  const positions = await tidyPositions({ ...emptyCanvas(), nodes: [far, filter, near, join], edges }, () => undefined);
  const yOfInput = (port: string) => positions.get(edges.find(({ toPort }) => toPort === port)?.from ?? "")?.y ?? NaN;

  expect(yOfInput("left")).toBeLessThan(yOfInput("right"));
});

test("a new node goes below those that are in its way, and no further", () => {
  const canvas = { ...emptyCanvas(), nodes: [near, { ...far, y: 1000 }] };

  expect(freePlace(canvas, "source", ORIGIN)).toEqual({ x: 0, y: 220 });
  expect(freePlace(canvas, "source", { x: 400, y: 0 })).toEqual({ x: 400, y: 0 });
});
