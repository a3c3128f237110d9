import { useReactFlow } from "@xyflow/react";
import { useEffect, useState } from "react";
import { useSession } from "./session/context";

/** Makes sources of files that are dropped anywhere on the page. Returns whether some are being dragged over it. */
export function useFileDrop(): boolean {
  const { editor, store } = useSession();
  const { screenToFlowPosition } = useReactFlow();
  const [over, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (event.dataTransfer?.types.includes("Files")) {
            event.preventDefault();
            handle(event);
          }
        },
        { signal: listening.signal },
      );
    onFiles("dragover", () => setOver(true));
    onFiles("dragleave", (event) => setOver(event.relatedTarget !== null));
    onFiles("drop", (event) => {
      setOver(false);
      const onBackground = event.target instanceof Element && event.target.matches(".react-flow__pane");
      const placed = onBackground && store.getState().history.present.nodes.length > 0;
      const at = placed ? screenToFlowPosition({ x: event.clientX, y: event.clientY }) : undefined;
      void editor.addFiles([...(event.dataTransfer?.files ?? [])], at);
    });
    return () => listening.abort();
  }, [editor, store, screenToFlowPosition]);

  return over;
}
