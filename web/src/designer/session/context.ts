import { createContext, use } from "react";
import { useStore } from "zustand";
import type { CanvasNode, NodeType } from "../../api/canvas";
import type { FormProps } from "../../ui/form";
import { nodeIn } from "../document/edits";
import type { Session } from "./Session";
import type { DesignerState } from "./state";

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (session === undefined) {
    throw new Error("No canvas is open.");
  }
  return session;
}

/** Draws again only when the chosen part changes, which keeps a run's counts from redrawing the forms. */
export function useDesigner<Part>(choose: (state: DesignerState) => Part): Part {
  return useStore(useSession().store, choose);
}

export function useCanvas() {
  return useDesigner((state) => state.history.present);
}

export function useNameOf(): (id: string) => string {
  const canvas = useCanvas();
  return (id) => nodeIn(canvas, id)?.name ?? id;
}

export function useFormProps<Node extends CanvasNode>(node: Node): Omit<FormProps<NodeType>, "node"> & { node: Node } {
  const { editor } = useSession();
  return {
    node,
    check: useDesigner((state) => state.check?.nodes[node.id]),
    nameOf: useNameOf(),
    onChange: (settings) => editor.configure(node.id, settings),
  };
}
