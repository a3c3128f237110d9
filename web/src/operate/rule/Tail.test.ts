import { expect, test } from "vitest";
import { Tail } from "./Tail";

const EVENTS = ':\n\ndata: {"n":1}\n\ndata: {"n":2}\n\nevent: skipped\ndata: 40\n\ndata: {"n":43}\n\n';

test("it keeps the latest rows and counts the skipped, wherever the text is cut", () => {
  for (let cut = 0; cut <= EVENTS.length; cut++) {
    const tail = new Tail(2);
    tail.add(EVENTS.slice(0, cut));
    tail.add(EVENTS.slice(cut));
    expect(tail.newestFirst()).toEqual([
      { number: 43, json: '{"n":43}' },
      { number: 2, json: '{"n":2}' },
    ]);
  }
});
