import { useEffect } from "react";
import { useSession } from "./session/context";
import type { Session } from "./session/Session";
import { takesText } from "./session/typing";

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl+";

export function useShortcuts(): void {
  const session = useSession();
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const action = actionOf(event, session);
      if (action) {
        event.preventDefault();
        event.stopPropagation();
        action();
      }
    }
    // On the way down, since the box for an expression would take the key that runs the canvas.
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [session]);
}

function actionOf(event: KeyboardEvent, { editor, runner }: Session): (() => void) | undefined {
  const { target } = event;
  if (!(target instanceof Element) || target.closest("dialog, [role=menu]") || event.altKey) {
    return undefined;
  }
  const keys =
    (event.ctrlKey || event.metaKey ? "mod+" : "") + (event.shiftKey ? "shift+" : "") + event.key?.toLowerCase();
  const anywhere: Record<string, () => void> = { "mod+enter": () => void runner.preview() };
  const outsideText: Record<string, () => void> = {
    "mod+z": () => editor.undo(),
    "mod+shift+z": () => editor.redo(),
    "mod+y": () => editor.redo(),
  };
  const onGraph: Record<string, () => void> = {
    delete: () => editor.remove(),
    backspace: () => editor.remove(),
    "mod+a": () => editor.selectAll(),
    "mod+v": () => editor.paste(),
    "mod+d": () => editor.duplicate(),
    ...(!getSelection()?.toString() && { "mod+c": () => editor.copy() }),
  };
  if (takesText(target)) {
    return anywhere[keys];
  }
  return anywhere[keys] ?? outsideText[keys] ?? (target.closest(".nokey") ? undefined : onGraph[keys]);
}
