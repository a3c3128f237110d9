import type { Canvas, CanvasEdge, CanvasNode } from "../../api/canvas";

export interface Port {
  id: string;
  /** Left out for a node's only port on that side. */
  label?: string;
}

/** `in`, `in_2`, `in_3` and so on, counting from 0. */
export function numberedInput(index: number): string {
  return index === 0 ? "in" : `in_${index + 1}`;
}

/** Puts `in_2` before `in_10`. */
export function inPortOrder(one: string, other: string): number {
  return one.localeCompare(other, "en", { numeric: true });
}

export function inputsOf(node: CanvasNode, edges: CanvasEdge[]): Port[] {
  switch (node.type) {
    case "source":
      return [];
    case "join":
      return ["left", "right"].map((id) => ({ id, label: id }));
    case "union":
    case "merge":
    case "sql":
      return growingInputs(edges.filter((edge) => edge.to === node.id).map((edge) => edge.toPort));
    default:
      return [{ id: "in" }];
  }
}

/** Those that are connected, and the first that is free. None is renumbered, since settings name them. */
function growingInputs(connected: string[]): Port[] {
  let free = 0;
  while (connected.includes(numberedInput(free))) {
    free++;
  }
  return [...new Set([...connected, numberedInput(free)])].sort(inPortOrder).map((id) => ({ id, label: id }));
}

export function outputsOf(node: CanvasNode): Port[] {
  switch (node.type) {
    case "output":
      return [];
    case "split":
      return [
        ...(node.settings.branches ?? []).map(({ id, name }) => ({ id, label: name || "unnamed" })),
        { id: "other", label: "other" },
      ];
    default:
      return [{ id: "out" }];
  }
}

/** An input takes one edge, so the input identifies it. */
export function edgeId(edge: Pick<CanvasEdge, "to" | "toPort">): string {
  return `${edge.to}:${edge.toPort}`;
}

/** The node, and all whose records reach it. */
export function upstreamOf(canvas: Canvas, id: string): Set<string> {
  const found = new Set([id]);
  for (const reached of found) {
    canvas.edges.filter((edge) => edge.to === reached).forEach((edge) => found.add(edge.from));
  }
  return found;
}

export function wouldLoop(canvas: Canvas, from: string, to: string): boolean {
  return upstreamOf(canvas, from).has(to);
}
