import { Check, CircleAlert, CloudOff, LoaderCircle } from "lucide-react";
import { useDesigner } from "../session/context";

const NOT_SAVED = { text: "Not saved", Icon: CircleAlert };

const MARKS = {
  new: undefined,
  saved: { text: "Saved", Icon: Check },
  saving: { text: "Saving…", Icon: LoaderCircle },
  offline: { text: "Offline", Icon: CloudOff },
  refused: NOT_SAVED,
  conflict: NOT_SAVED,
  deleted: NOT_SAVED,
};

export function SaveMark() {
  const state = useDesigner(({ save }) => save.state);
  const mark = MARKS[state];
  return (
    <p className="save-mark row" data-state={state} role="status" aria-label="Saving">
      {mark && <mark.Icon size={13} className={state === "saving" ? "spinning" : undefined} aria-hidden />}
      {mark?.text}
    </p>
  );
}
