import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Canvas } from "../../api/canvas";
import type { StoredCanvas } from "../../api/canvases";
import { RequestError } from "../../api/client";
import { Drafts } from "./drafts";
import { emptyCanvas, newNode } from "./edits";
import { QUIET_MILLIS, RETRY_MILLIS, Saver } from "./Saver";

class FakeServer {
  readonly stored = new Map<string, StoredCanvas>();
  connection: "up" | "down" | "losing answers" = "up";

  create = (canvas: Canvas | Blob) => this.answer(() => this.put(`c${this.stored.size + 1}`, 1, canvas as Canvas));

  get = (id: string) => this.answer(() => this.find(id));

  save = (id: string, revision: number, canvas: Canvas) =>
    this.answer(() => {
      const stored = this.find(id);
      if (JSON.stringify(stored.canvas) === JSON.stringify(canvas)) {
        return stored;
      }
      if (stored.revision !== revision) {
        throw new RequestError(409, "It has changed.");
      }
      return this.put(id, revision + 1, canvas);
    });

  revisionOf = (id: string) => this.answer(() => this.stored.get(id)?.revision);

  put(id: string, revision: number, canvas: Canvas): StoredCanvas {
    this.stored.set(id, { id, revision, canvas });
    return { id, revision, canvas };
  }

  /** Each canvas's name and revision. */
  contents(): string[] {
    return [...this.stored.values()].map(({ canvas, revision }) => `${canvas.name}@${revision}`);
  }

  private find(id: string): StoredCanvas {
    const stored = this.stored.get(id);
    if (stored === undefined) {
      throw new RequestError(404, "There is none.");
    }
    return stored;
  }

  private async answer<T>(work: () => T): Promise<T> {
    const answer = this.connection === "down" ? undefined : work();
    if (this.connection !== "up") {
      throw new RequestError(0, "The server cannot be reached.");
    }
    return answer as T;
  }
}

class FakeStorage implements Storage {
  full = false;
  private readonly items = new Map<string, string>();

  get length() {
    return this.items.size;
  }
  key = (index: number) => [...this.items.keys()][index] ?? null;
  getItem = (key: string) => this.items.get(key) ?? null;
  removeItem = (key: string) => void this.items.delete(key);
  clear = () => this.items.clear();
  setItem(key: string, value: string) {
    if (this.full) {
      throw new Error("The quota has been exceeded.");
    }
    this.items.set(key, value);
  }
}

const NODES = [newNode("filter", "Filter", { x: 0, y: 0 }, {})];
const version = (name: string): Canvas => ({ ...emptyCanvas(), name, nodes: NODES });
const pause = (millis = QUIET_MILLIS) => vi.advanceTimersByTimeAsync(millis);

let server: FakeServer;
let storage: FakeStorage;

function openTab(id: string | undefined): Saver {
  const saver = new Saver(server, new Drafts(storage), { onStatus() {}, onSaved() {}, onReplaced() {} });
  saver.open(id, id === undefined ? undefined : server.stored.get(id));
  return saver;
}

/** The page goes without warning, and its timers with it. */
function reload(id: string | undefined): Saver {
  vi.clearAllTimers();
  return openTab(id);
}

async function conflicted(): Promise<Saver> {
  const tab = openTab("c1");
  server.put("c1", 2, version("theirs"));
  tab.change(version("mine"));
  await pause();
  return tab;
}

beforeEach(() => {
  vi.useFakeTimers();
  server = new FakeServer();
  storage = new FakeStorage();
  server.put("c1", 1, version("first"));
});

afterEach(() => void vi.useRealTimers());

test("changes in quick succession are one save, and leave no draft", async () => {
  const tab = openTab("c1");
  tab.change(version("a"));
  await pause(QUIET_MILLIS - 1);
  tab.change(version("ab"));
  expect([tab.status.state, storage.length]).toEqual(["saving", 1]);

  await pause();
  expect([tab.status.state, storage.length, server.contents()]).toEqual(["saved", 0, ["ab@2"]]);
});

test("a new canvas reaches the server only once it has a node", async () => {
  const tab = openTab(undefined);
  tab.change({ ...emptyCanvas(), name: "named" });
  await pause();
  expect([tab.status.state, server.contents()]).toEqual(["new", ["first@1"]]);

  tab.change(version("second"));
  await pause();
  expect([tab.id, storage.length, server.contents()]).toEqual(["c2", 0, ["first@1", "second@1"]]);
});

test("a flush includes a change that is made while it is under way", async () => {
  const tab = openTab("c1");
  tab.change(version("a"));
  const flushed = tab.flush();
  tab.change(version("b"));
  await flushed;

  expect(server.contents()).toEqual(["b@3"]);
});

test("without the server a flush fails, and saving is retried", async () => {
  const tab = openTab("c1");
  server.connection = "down";
  tab.change(version("mine"));
  await expect(tab.flush()).rejects.toThrow("cannot be reached");
  expect(tab.status.state).toBe("offline");

  server.connection = "up";
  await pause(RETRY_MILLIS);
  expect([tab.status.state, server.contents()]).toEqual(["saved", ["mine@2"]]);
});

test.each(["c1", undefined])("unsaved work on canvas %s outlives a reload", async (id) => {
  openTab(id).change(version("mine"));

  const tab = reload(id);
  await pause();
  expect([server.stored.get(tab.id ?? "")?.canvas.name, storage.length]).toEqual(["mine", 0]);
});

test("a save whose answer was lost is not taken for a conflict, even after a reload", async () => {
  const before = openTab("c1");
  server.connection = "losing answers";
  before.change(version("a"));
  await pause();
  before.change(version("b"));

  server.connection = "up";
  const tab = reload("c1");
  await pause();
  expect([tab.status.state, server.contents()]).toEqual(["saved", ["b@3"]]);
});

test("two tabs' drafts do not replace each other", () => {
  const [one, other] = [openTab("c1"), openTab("c1")];
  one.change(version("one"));
  other.change(version("other"));

  expect(storage.length).toBe(2);
});

test("a conflict overwrites nothing, through more edits and a reload", async () => {
  (await conflicted()).change(version("still mine"));
  await pause();

  const tab = reload("c1");
  await pause();
  expect([tab.status.state, tab.canvas.name, server.contents()]).toEqual(["conflict", "still mine", ["theirs@2"]]);
});

test("a conflict can end in a copy, which later changes go to", async () => {
  const tab = await conflicted();
  await tab.keepAsCopy("copy");
  tab.change(version("copy, edited"));
  await pause();

  expect([storage.length, server.contents()]).toEqual([0, ["theirs@2", "copy, edited@2"]]);
});

test("a conflict can end with the other version", async () => {
  const tab = await conflicted();
  await tab.loadTheirs();

  expect([tab.status.state, tab.canvas.name, storage.length]).toEqual(["saved", "theirs", 0]);
});

test("a tab follows another, unless it is edited meanwhile", async () => {
  const [idle, busy] = [openTab("c1"), openTab("c1")];
  server.put("c1", 2, version("theirs"));
  const following = Promise.all([idle.follow(server.revisionOf), busy.follow(server.revisionOf)]);
  busy.change(version("mine"));
  await following;

  expect([idle.canvas.name, busy.canvas.name]).toEqual(["theirs", "mine"]);
});

test("a canvas that was deleted elsewhere can be saved again", async () => {
  const tab = openTab("c1");
  server.stored.clear();
  await tab.follow(server.revisionOf);
  expect(tab.status.state).toBe("deleted");

  await tab.keepAsCopy("again");
  expect(server.contents()).toEqual(["again@1"]);
});

test("work that the browser has no room for is said to be at risk", () => {
  const tab = openTab("c1");
  storage.full = true;
  tab.change(version("mine"));

  expect(tab.status.atRisk).toBe(true);
});
