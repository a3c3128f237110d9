import type { Canvas } from "../../api/canvas";
import { newId } from "./edits";

/** Work that the server may not have. */
export interface Draft {
  /** Of the stored canvas that it began from. */
  revision: number;
  canvas: Canvas;
  /** What was sent without an answer coming back. */
  unanswered?: Canvas;
}

/** Drafts in the browser's storage. Each opening of a canvas has a key of its own, so no tab writes over another's. */
export class Drafts {
  private readonly writer = newId("tab");
  private key: string | undefined;

  constructor(private readonly storage: Storage) {}

  /** The id is left out for a canvas that the server does not have yet. Returns whether there was room. */
  keep(id: string | undefined, draft: Draft): boolean {
    const key = prefixOf(id) + this.writer;
    try {
      this.storage.setItem(key, JSON.stringify(draft));
    } catch {
      return false;
    }
    if (key !== this.key) {
      this.discard();
      this.key = key;
    }
    return true;
  }

  discard(): void {
    if (this.key !== undefined) {
      this.storage.removeItem(this.key);
      this.key = undefined;
    }
  }

  /** Takes over a draft that was left behind. Any others wait for the next opening. */
  adopt(id: string | undefined): Draft | undefined {
    this.key = this.find(id);
    return this.key === undefined ? undefined : (JSON.parse(this.storage.getItem(this.key) ?? "") as Draft);
  }

  exists(id: string | undefined): boolean {
    return this.find(id) !== undefined;
  }

  private find(id: string | undefined): string | undefined {
    return Array.from({ length: this.storage.length }, (_, index) => this.storage.key(index) ?? "").find((key) =>
      key.startsWith(prefixOf(id)),
    );
  }
}

function prefixOf(id: string | undefined): string {
  return `braid-draft/${id ?? ""}/`;
}
