import { expect, test } from "vitest";
import { record, redo, startHistory, undo, type History } from "./history";

const type = (history: History<string>, text: string, millis: number, name = "name") =>
  record(history, text, { name, millis });

test("undo and redo walk through the steps, and stop at either end", () => {
  const history = record(record(startHistory("a"), "b"), "c");

  expect(undo(history).present).toBe("b");
  expect(undo(undo(undo(history))).present).toBe("a");
  expect(redo(undo(undo(history))).present).toBe("b");
  expect(redo(history)).toBe(history);
});

test("a change after an undo drops what could have been redone", () => {
  const history = record(undo(record(startHistory("a"), "b")), "c");

  expect(history).toMatchObject({ past: ["a"], present: "c", future: [] });
});

test("typing is one step until it pauses or moves to another field", () => {
  let history = startHistory("");
  history = type(history, "o", 0);
  history = type(history, "or", 900);
  history = type(history, "ord", 1800);
  history = type(history, "orde", 2800);
  history = type(history, "order", 2900, "condition");

  expect(history.past).toEqual(["", "ord", "orde"]);
});

test("typing straight after an undo does not swallow the step before it", () => {
  const history = undo(type(record(startHistory("a"), "b"), "c", 0));

  expect(type(history, "d", 1).past).toEqual(["a", "b"]);
});

test("only the latest 200 steps are kept", () => {
  let history = startHistory(0);
  for (let step = 1; step <= 250; step++) {
    history = record(history, step);
  }

  expect([history.past.length, history.past[0]]).toEqual([200, 50]);
});
