import type { Canvas } from "../../api/canvas";
import type { canvases, StoredCanvas } from "../../api/canvases";
import { RequestError } from "../../api/client";
import type { Drafts } from "./drafts";
import { emptyCanvas } from "./edits";

export const QUIET_MILLIS = 300;
export const RETRY_MILLIS = 2000;

export interface SaveStatus {
  /** `new` has nothing to save yet. `conflict` and `deleted` wait for the user to choose. */
  state: "new" | "saved" | "saving" | "offline" | "refused" | "conflict" | "deleted";
  /** Why it was refused. */
  message?: string;
  /** Whether there is unsaved work that the browser had no room for. */
  atRisk?: boolean;
}

export interface SaveListener {
  onStatus(status: SaveStatus): void;
  /** The server has this tab's work, up to this revision. */
  onSaved(id: string, revision: number): void;
  /** The canvas is now a version that came from elsewhere. */
  onReplaced(stored: StoredCanvas): void;
}

type Server = Pick<typeof canvases, "create" | "get" | "save">;

/** Gets each change of one canvas to the server, keeps it in the browser until then, and overwrites nobody's work. */
export class Saver {
  id: string | undefined;
  revision = 0;
  canvas = emptyCanvas();
  status: SaveStatus = { state: "new" };
  private saved: Canvas | undefined;
  private unanswered: Canvas | undefined;
  private sending: Promise<void> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private closed = false;

  constructor(
    private readonly server: Server,
    private readonly drafts: Drafts,
    private readonly listener: SaveListener,
  ) {}

  /** Begins with what the server has, if anything, or else with work on it that never reached the server. */
  open(id: string | undefined, stored: StoredCanvas | undefined): void {
    const draft = this.drafts.adopt(id);
    this.id = id;
    this.revision = draft?.revision ?? stored?.revision ?? 0;
    this.canvas = draft?.canvas ?? stored?.canvas ?? this.canvas;
    this.saved = draft ? undefined : this.canvas;
    this.unanswered = draft?.unanswered;
    if (draft) {
      this.change(this.canvas);
    } else {
      this.report(stored ? "saved" : "new");
    }
  }

  change(canvas: Canvas): void {
    this.canvas = canvas;
    const { state } = this.status;
    if (state === "new" || state === "saved") {
      this.report(this.hasUnsavedWork() ? "saving" : state);
    } else {
      this.report(state, this.status.message);
    }
    this.sendAfter(QUIET_MILLIS);
  }

  /** Saves now. Throws unless the server then has everything. */
  async flush(): Promise<void> {
    await this.send();
    if (this.hasUnsavedWork() || this.awaitsChoice()) {
      throw new Error(this.status.message ?? "The canvas has not been saved.");
    }
  }

  /** Asks which revision the server has, if any, and follows it unless that would lose work. */
  async follow(latestRevision: (id: string) => Promise<number | undefined>): Promise<void> {
    const { id, revision } = this;
    const undisturbed = () => !this.closed && !this.hasUnsavedWork() && this.id === id && this.revision === revision;
    if (id === undefined || this.awaitsChoice()) {
      return;
    }
    try {
      const latest = await latestRevision(id);
      const stored = latest !== undefined && latest !== revision && undisturbed() && (await this.server.get(id));
      if (undisturbed()) {
        if (stored) {
          this.replaceWith(stored);
        } else {
          this.report(latest === undefined ? "deleted" : "saved");
        }
      }
    } catch {
      if (undisturbed()) {
        this.report("offline");
      }
    }
  }

  /** Ends a conflict by giving up this tab's changes. */
  async loadTheirs(): Promise<void> {
    if (this.id !== undefined) {
      this.replaceWith(await this.server.get(this.id));
    }
  }

  /** Ends a conflict by making this tab's version a canvas of its own, and carries on with that. */
  async keepAsCopy(name: string): Promise<void> {
    const canvas = { ...this.canvas, name };
    this.replaceWith({ ...(await this.server.create(canvas)), canvas });
  }

  /** Gives up a canvas that has been deleted. */
  abandon(): void {
    this.saved = this.canvas;
    this.unanswered = undefined;
    this.drafts.discard();
  }

  /** Another tab may have adopted the draft, so this is worth doing again before the page goes. */
  keepDraft(): boolean {
    if (!this.hasUnsavedWork()) {
      this.drafts.discard();
      return true;
    }
    return this.drafts.keep(this.id, { revision: this.revision, canvas: this.canvas, unanswered: this.unanswered });
  }

  /** Tries once more. What is still unsaved stays as a draft. */
  async close(): Promise<void> {
    this.closed = true;
    await this.send();
  }

  private hasUnsavedWork(): boolean {
    const worthSaving = this.id !== undefined || this.canvas.nodes.length > 0;
    return this.unanswered !== undefined || (worthSaving && this.canvas !== this.saved);
  }

  private awaitsChoice(): boolean {
    return this.status.state === "conflict" || this.status.state === "deleted";
  }

  private sendAfter(millis: number): void {
    clearTimeout(this.timer);
    if (!this.closed) {
      this.timer = setTimeout(() => void this.send(), millis);
    }
  }

  private send(): Promise<void> {
    clearTimeout(this.timer);
    return (this.sending ??= this.sendAll().finally(() => (this.sending = undefined)));
  }

  private async sendAll(): Promise<void> {
    if (this.awaitsChoice()) {
      return;
    }
    try {
      while (this.hasUnsavedWork()) {
        await this.sendNext();
      }
      this.report(this.id === undefined ? "new" : "saved");
    } catch (failure) {
      this.failed(failure instanceof RequestError ? failure : new RequestError(0, "The server's answer was cut off."));
    }
  }

  private async sendNext(): Promise<void> {
    // A save whose answer was lost may have been stored. Sending the same again is accepted either way, whereas a later
    // version would be taken for a conflict.
    const canvas = (this.unanswered ??= this.canvas);
    this.keepDraft();
    const stored =
      this.id === undefined
        ? await this.server.create(canvas)
        : { id: this.id, ...(await this.server.save(this.id, this.revision, canvas)) };
    this.id = stored.id;
    this.revision = stored.revision;
    this.saved = canvas;
    this.unanswered = undefined;
    this.listener.onSaved(stored.id, stored.revision);
  }

  private failed({ status, message }: RequestError): void {
    if (status === 0 || status >= 500) {
      this.report(status === 0 ? "offline" : "refused", message);
      this.sendAfter(RETRY_MILLIS);
    } else {
      this.unanswered = undefined;
      this.report(status === 409 ? "conflict" : status === 404 ? "deleted" : "refused", message);
    }
  }

  private replaceWith(stored: StoredCanvas): void {
    this.id = stored.id;
    this.revision = stored.revision;
    this.canvas = this.saved = stored.canvas;
    this.unanswered = undefined;
    this.report("saved");
    this.listener.onReplaced(stored);
  }

  private report(state: SaveStatus["state"], message?: string): void {
    this.status = { state, message, atRisk: !this.keepDraft() };
    this.listener.onStatus(this.status);
  }
}
