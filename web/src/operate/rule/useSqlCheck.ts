import { useEffect, useState } from "react";
import { messageOf } from "../../api/client";
import type { Remarks } from "../../ui/Labelled";
import { rules, type Rule } from "../api/rules";
import { remarkOf } from "../refusal";

const TYPING_MILLIS = 400;

/** What the server makes of a rule's query, a moment after the typing stops. Its actions are checked when it is saved. */
export function useSqlCheck(sql: string, options: Rule["options"]): Remarks | undefined {
  const [remarks, setRemarks] = useState<Remarks>();
  const isEmpty = sql.trim() === "";

  useEffect(() => {
    if (isEmpty) {
      return;
    }
    const ending = new AbortController();
    const timer = setTimeout(async () => {
      try {
        const { warnings = [] } = await rules.validate(
          { id: "draft", sql, options, actions: [{ nop: {} }] },
          ending.signal,
        );
        setRemarks({ problems: [], warnings: warnings.map((message) => ({ setting: "sql", message })) });
      } catch (refusal) {
        if (!ending.signal.aborted) {
          setRemarks({ problems: [remarkOf(messageOf(refusal), sql)], warnings: [] });
        }
      }
    }, TYPING_MILLIS);
    return () => {
      ending.abort();
      clearTimeout(timer);
    };
  }, [sql, options, isEmpty]);

  return isEmpty ? undefined : remarks;
}
