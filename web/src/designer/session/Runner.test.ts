import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createStore } from "zustand";
import { canvases, runs } from "../../api/canvases";
import { RequestError } from "../../api/client";
import type { Run } from "../../api/run";
import { useToasts } from "../../shell/toast";
import { emptyCanvas } from "../document/edits";
import { startHistory } from "../document/history";
import type { Saver } from "../document/Saver";
import { Runner } from "./Runner";
import type { DesignerState } from "./state";

const running = (id: string) => ({ id, kind: "deployment", state: "running", nodes: {} }) as Run;

/** A runner whose deployment the server has just forgotten. */
async function deployedAndForgotten() {
  const canvas = emptyCanvas();
  const store = createStore(() => ({ history: startHistory(canvas), selection: [] }) as unknown as DesignerState);
  const runner = new Runner(store, { id: "canvas", canvas, flush: () => Promise.resolve() } as Saver);
  vi.spyOn(canvases, "deploy").mockResolvedValueOnce(running("first"));
  vi.spyOn(runs, "get").mockRejectedValue(new RequestError(404, "There is no such run."));
  await runner.deploy();
  return { store, runner };
}

beforeEach(() => {
  vi.useFakeTimers();
  useToasts.setState({ toasts: [] });
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("a run that the server has lost is reported", async () => {
  const { store } = await deployedAndForgotten();
  await vi.advanceTimersByTimeAsync(1000);

  expect(useToasts.getState().toasts).toMatchObject([{ text: expect.stringContaining("no longer has this run") }]);
  expect(store.getState().run).toBeUndefined();
});

test("a run that this page is replacing is not taken for lost", async () => {
  const { store, runner } = await deployedAndForgotten();
  vi.spyOn(canvases, "deploy").mockReturnValueOnce(new Promise((answer) => setTimeout(answer, 1000, running("next"))));
  void runner.deploy();
  await vi.advanceTimersByTimeAsync(1000);

  expect(useToasts.getState().toasts).toEqual([]);
  expect(runs.get).not.toHaveBeenCalled();
  expect(store.getState().run?.id).toBe("next");
});
