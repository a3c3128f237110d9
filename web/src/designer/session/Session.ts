import { createStore } from "zustand";
import { canvases, type StoredCanvas } from "../../api/canvases";
import { RequestError } from "../../api/client";
import { canvasLink } from "../../shell/route";
import { toast } from "../../shell/toast";
import { Drafts } from "../document/drafts";
import { emptyCanvas } from "../document/edits";
import { startHistory } from "../document/history";
import { Saver } from "../document/Saver";
import { Editor } from "./Editor";
import { Runner } from "./Runner";
import type { DesignerState } from "./state";

export const LAST_CANVAS_KEY = "braid-last-canvas";
const WATCH_MILLIS = 2000;

/** One open canvas. It keeps the canvas saved and checked, and watches for what others do to it. */
export class Session {
  readonly store = createStore<DesignerState>(() => ({
    history: startHistory(emptyCanvas()),
    save: { state: "new" },
    checking: false,
    selection: [],
    uploading: [],
    reveals: 0,
  }));
  readonly saver: Saver = new Saver(canvases, new Drafts(localStorage), {
    onStatus: (save) => this.store.setState({ save }),
    onSaved: (id) => this.stored(id),
    onReplaced: (stored) => this.replaced(stored),
  });
  readonly editor = new Editor(this.store, (canvas) => this.saver.change(canvas));
  readonly runner = new Runner(this.store, this.saver);
  private readonly open = new AbortController();
  private checkUnderWay = false;
  private watchTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(id: string | undefined, stored: StoredCanvas | undefined) {
    this.saver.open(id, stored);
    this.store.setState({ history: startHistory(this.saver.canvas) });
    if (stored) {
      this.stored(stored.id);
    }
    const { signal } = this.open;
    addEventListener("beforeunload", (event) => this.saver.keepDraft() || event.preventDefault(), { signal });
    void this.watch();
  }

  /** The canvas's id, once the server has all of it. */
  async savedId(): Promise<string> {
    await this.saver.flush();
    if (this.saver.id === undefined) {
      throw new Error("The canvas is empty.");
    }
    return this.saver.id;
  }

  async close(): Promise<void> {
    this.open.abort();
    clearTimeout(this.watchTimer);
    this.runner.close();
    await this.saver.close();
  }

  private stored(id: string): void {
    localStorage.setItem(LAST_CANVAS_KEY, id);
    if (this.open.signal.aborted) {
      return;
    }
    if (id !== this.store.getState().id) {
      history.replaceState(null, "", canvasLink(id));
    }
    this.store.setState({ id, checking: true });
    void this.check();
  }

  private replaced({ id, canvas }: StoredCanvas): void {
    if (id !== this.store.getState().id) {
      this.runner.forget();
      this.store.setState({ check: undefined });
    }
    this.editor.restart(canvas);
    this.stored(id);
  }

  /** One at a time, since the first check of a large file takes a while. One that gets no answer is repeated by `watch`. */
  private async check(): Promise<void> {
    if (this.checkUnderWay) {
      return;
    }
    this.checkUnderWay = true;
    try {
      while (this.store.getState().checking && this.saver.id !== undefined) {
        const { id, revision } = this.saver;
        const check = await canvases.check(id, this.open.signal);
        this.store.setState({ check, checking: id !== this.saver.id || revision !== this.saver.revision });
      }
    } catch (failure) {
      // The saving status already says when the server is out of reach, or has lost the canvas.
      if (failure instanceof RequestError && ![0, 404].includes(failure.status)) {
        toast(`The canvas could not be checked. ${failure.message}`);
        this.store.setState({ check: undefined, checking: false });
      }
    } finally {
      this.checkUnderWay = false;
    }
  }

  private async watch(): Promise<void> {
    if (!document.hidden) {
      await this.saver.follow(async (id) => {
        const asked = this.store.getState().deployment;
        const summary = (await canvases.list()).find((canvas) => canvas.id === id);
        if (summary && asked === this.store.getState().deployment) {
          this.runner.deploymentSeen(summary.deployment);
        }
        return summary?.revision;
      });
      if (this.saver.status.state === "saved") {
        void this.check();
      }
    }
    if (!this.open.signal.aborted) {
      this.watchTimer = setTimeout(() => void this.watch(), WATCH_MILLIS);
    }
  }
}
