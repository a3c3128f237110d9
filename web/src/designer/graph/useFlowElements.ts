import type { Dimensions, Edge, EdgeChange, Node, NodeChange } from "@xyflow/react";
import { useCallback, useMemo, useState } from "react";
import { nodeIn, type Point } from "../document/edits";
import { edgeId } from "../document/ports";
import { useCanvas, useDesigner, useSession } from "../session/context";

/** Nodes read what they show from the session. */
const NO_DATA = {};

/** The canvas as the graph library wants it, and that library's changes as edits. */
export function useFlowElements() {
  const { editor, store } = useSession();
  const canvas = useCanvas();
  const selection = useDesigner((state) => state.selection);
  const [sizes, setSizes] = useState<ReadonlyMap<string, Dimensions>>(new Map());
  // A drag becomes an edit only when it ends.
  const [dragged, setDragged] = useState<ReadonlyMap<string, Point>>(new Map());

  const nodes = useMemo(
    () =>
      canvas.nodes.map(({ id, name, x, y }): Node => ({
        id,
        type: "card",
        data: NO_DATA,
        position: dragged.get(id) ?? { x, y },
        measured: sizes.get(id),
        selected: selection.includes(id),
        ariaLabel: name,
      })),
    [canvas.nodes, dragged, sizes, selection],
  );

  const edges = useMemo(
    () =>
      canvas.edges.map((edge): Edge => ({
        id: edgeId(edge),
        type: "counted",
        source: edge.from,
        sourceHandle: edge.fromPort,
        target: edge.to,
        targetHandle: edge.toPort,
        selected: selection.includes(edgeId(edge)),
        ariaLabel: `From ${nodeIn(canvas, edge.from)?.name} to ${nodeIn(canvas, edge.to)?.name}, ${edge.toPort}`,
      })),
    [canvas, selection],
  );

  const onEdgesChange = useCallback(
    (changes: Iterable<NodeChange | EdgeChange>) => {
      const before = store.getState().selection;
      let after = before;
      for (const change of changes) {
        if (change.type === "select" && change.selected !== after.includes(change.id)) {
          after = change.selected ? [...after, change.id] : after.filter((id) => id !== change.id);
        }
      }
      if (after !== before) {
        editor.select(after);
      }
    },
    [editor, store],
  );

  const onNodesChange = useCallback(
    (changes: Iterable<NodeChange>) => {
      const measured = new Map<string, Dimensions>();
      const moved = new Map<string, Point>();
      let dragging = false;
      for (const change of changes) {
        if (change.type === "dimensions" && change.dimensions) {
          measured.set(change.id, change.dimensions);
        } else if (change.type === "position" && change.position) {
          moved.set(change.id, change.position);
          dragging ||= change.dragging === true;
        }
      }
      if (measured.size > 0) {
        setSizes((known) => new Map([...known, ...measured]));
      }
      if (dragging) {
        setDragged(moved);
      } else if (moved.size > 0) {
        editor.move(moved, dragged.size > 0 ? "pointer" : "keys");
        setDragged(new Map());
      }
      onEdgesChange(changes);
    },
    [editor, onEdgesChange, dragged.size],
  );

  return { nodes, edges, sizes, onNodesChange, onEdgesChange };
}
