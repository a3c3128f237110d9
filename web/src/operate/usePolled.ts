import { useCallback, useEffect, useState } from "react";
import { messageOf } from "../api/client";

/** A question that took long to answer is asked less often, so that watching a busy server does not burden it. */
const REST_PER_WORK = 4;

/**
 * Asks again and again while the page is in view, and keeps the last answer through a failure. `load` must keep its
 * identity between renders, and is given its own last answer.
 */
export function usePolled<Value>(load: (signal: AbortSignal, last?: Value) => Promise<Value>, everyMillis: number) {
  const [state, setState] = useState<{ value?: Value; failure?: string }>({});
  const [round, setRound] = useState(0);

  useEffect(() => {
    const ending = new AbortController();
    let timer: number | undefined;
    let last: Value | undefined;
    async function ask() {
      const started = performance.now();
      try {
        if (!document.hidden || last === undefined) {
          last = await load(ending.signal, last);
          ending.signal.throwIfAborted();
          setState({ value: last });
        }
      } catch (failure) {
        if (ending.signal.aborted) {
          return;
        }
        setState(({ value }) => ({ value, failure: messageOf(failure) }));
      }
      const restMillis = Math.min(REST_PER_WORK * (performance.now() - started), 10 * everyMillis);
      timer = window.setTimeout(ask, Math.max(everyMillis, restMillis));
    }
    void ask();
    return () => {
      ending.abort();
      clearTimeout(timer);
    };
  }, [load, everyMillis, round]);

  return { ...state, refresh: useCallback(() => setRound((count) => count + 1), []) };
}
