import { expect, test } from "vitest";
import type { Canvas } from "../../api/canvas";
import {
  copyAt,
  emptyCanvas,
  fragmentOf,
  meanTheSame,
  newNode,
  withEdge,
  withFragment,
  withName,
  without,
  withPositions,
  withSettings,
} from "./edits";
import { inputsOf, wouldLoop } from "./ports";

const source = newNode("source", "feed", { x: 0, y: 0 }, {});
const split = newNode("split", "Split", { x: 300, y: 40 }, { branches: [{ id: "old", name: "Old", condition: "" }] });
const union = newNode("union", "Union", { x: 600, y: 0 }, {});
const canvas: Canvas = {
  ...emptyCanvas(),
  nodes: [source, split, union],
  edges: [
    { from: source.id, fromPort: "out", to: split.id, toPort: "in" },
    { from: split.id, fromPort: "old", to: union.id, toPort: "in" },
    { from: split.id, fromPort: "other", to: union.id, toPort: "in_2" },
  ],
};
const unionInputs = ({ edges }: Canvas) => inputsOf(union, edges).map(({ id }) => id);

test("a union has one free input, and keeps the numbers of the others", () => {
  expect(unionInputs(canvas)).toEqual(["in", "in_2", "in_3"]);
  expect(unionInputs(without(canvas, [`${union.id}:in`]))).toEqual(["in", "in_2"]);
  expect(unionInputs(without(canvas, [split.id]))).toEqual(["in"]);
});

test("a branch that is removed takes its edge with it", () => {
  const { edges } = withSettings(canvas, split.id, { branches: [] });

  expect(edges.map(({ fromPort }) => fromPort)).toEqual(["out", "other"]);
});

test("an edge takes the place of another into the same input", () => {
  const edge = { from: source.id, fromPort: "out", to: union.id, toPort: "in" };

  expect(withEdge(canvas, edge).edges).toEqual([canvas.edges[0], canvas.edges[2], edge]);
});

test("a loop is seen through other nodes", () => {
  expect(wouldLoop(canvas, union.id, source.id)).toBe(true);
  expect(wouldLoop(canvas, union.id, union.id)).toBe(true);
  expect(wouldLoop(canvas, source.id, union.id)).toBe(false);
});

test("a pasted copy has names and edges of its own", () => {
  const pasted = withFragment(canvas, copyAt(fragmentOf(canvas, [source.id, split.id]), { x: 10, y: 500 }));
  const [feed, copy] = pasted.nodes.slice(3);

  expect([feed, copy]).toMatchObject([
    { name: "feed 2", x: 10, y: 500 },
    { name: "Split 2", x: 310, y: 540 },
  ]);
  expect(new Set(pasted.nodes.map(({ id }) => id)).size).toBe(5);
  expect(pasted.edges.slice(3)).toEqual([{ from: feed?.id, fromPort: "out", to: copy?.id, toPort: "in" }]);
});

test("moving a node leaves results up to date, but renaming it, which queries see, does not", () => {
  expect(meanTheSame(canvas, withPositions(canvas, new Map([[source.id, { x: 5, y: 5 }]])))).toBe(true);
  expect(meanTheSame(canvas, withName(canvas, source.id, "other"))).toBe(false);
});
