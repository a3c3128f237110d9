import { canvases } from "../../api/canvases";
import { NEW_CANVAS } from "../../shell/route";
import { Drafts } from "../document/drafts";
import { LAST_CANVAS_KEY, Session } from "./Session";

let closing: Promise<void> = Promise.resolve();

export function closeSession(session: Session): void {
  closing = session.close();
}

/** Whatever reads canvases waits for this, so that it sees the last changes to the one that was just left. */
export function lastSessionClosed(): Promise<void> {
  return closing;
}

/** Without an id, opens the canvas that was last used, or else an empty one. */
export async function openSession(wanted: string | undefined, signal: AbortSignal): Promise<Session> {
  await closing;
  const drafts = new Drafts(localStorage);
  const last = drafts.exists(undefined) ? null : localStorage.getItem(LAST_CANVAS_KEY);
  const id = wanted === NEW_CANVAS ? undefined : (wanted ?? last ?? undefined);
  const exists = (await canvases.list()).some((canvas) => canvas.id === id);
  const stored = id !== undefined && exists ? await canvases.get(id) : undefined;
  signal.throwIfAborted();
  if (id === undefined || stored || drafts.exists(id)) {
    return new Session(id, stored);
  }
  if (wanted !== undefined) {
    throw new Error("There is no such canvas. It may have been deleted.");
  }
  return new Session(undefined, undefined);
}
