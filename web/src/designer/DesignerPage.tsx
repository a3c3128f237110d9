import { useEffect, useState } from "react";
import { messageOf, RequestError } from "../api/client";
import { Notice } from "../ui/Notice";
import { Designer } from "./Designer";
import { RETRY_MILLIS } from "./document/Saver";
import { SessionContext } from "./session/context";
import { closeSession, openSession } from "./session/opening";
import type { Session } from "./session/Session";

/** Without an id, it shows the canvas that was last used. */
export function DesignerPage({ id }: { id: string | undefined }) {
  const [session, setSession] = useState<Session>();
  const [failure, setFailure] = useState<string>();

  useEffect(() => {
    const shown = new AbortController();
    async function open() {
      try {
        const opened = await openSession(id, shown.signal);
        shown.signal.addEventListener("abort", () => closeSession(opened));
        setSession(opened);
      } catch (cause) {
        const unreachable = cause instanceof RequestError && cause.status === 0;
        setFailure(messageOf(cause) + (unreachable ? " Trying again…" : ""));
        if (unreachable && !shown.signal.aborted) {
          setTimeout(() => void open(), RETRY_MILLIS);
        }
      }
    }
    void open();
    return () => shown.abort();
  }, [id]);

  if (session) {
    return (
      <SessionContext value={session}>
        <Designer />
      </SessionContext>
    );
  }
  return (
    failure && (
      <div className="shell-message stack">
        <Notice tone="danger">{failure}</Notice>
        <a href="#/canvases">See all canvases</a>
      </div>
    )
  );
}
