import type { CanvasNode } from "../api/canvas";
import type { NodeCheck } from "../api/check";
import type { Miss, NodeRun, Status } from "../api/run";
import { inPortOrder } from "../designer/document/ports";
import { MISS_NAMES } from "./words";

export type ResultsView =
  { kind: "rows"; port: string; status?: Status } | { kind: "misses"; port: string; outcome: Miss };

export interface Tab {
  view: ResultsView;
  name: string;
  count: number;
}

export function viewId(view: ResultsView): string {
  return `${view.kind === "rows" ? "rows" : view.outcome} ${view.port}`;
}

export function outputName(node: CanvasNode, port: string): string {
  if (node.type !== "split") {
    return "Rows";
  }
  return node.settings.branches?.find((branch) => branch.id === port)?.name ?? "Other";
}

/** A tab for each output, and for each kind of miss that has happened or is being looked at. */
export function tabsOf(
  node: CanvasNode,
  counts: NodeRun,
  check: NodeCheck | undefined,
  shown: ResultsView,
  nameOf: (nodeId: string) => string,
): Tab[] {
  const rows = Object.entries(counts.outputs).map(([port, count]): Tab => ({
    view: { kind: "rows", port },
    name: outputName(node, port),
    count,
  }));
  const ports = Object.keys(counts.inputs).sort(inPortOrder);
  const misses = ports.flatMap((port) => {
    const upstream = check?.inputs[port]?.node;
    const whose = ports.length === 1 ? "" : ` in ${upstream === undefined ? port : nameOf(upstream)}`;
    return (Object.keys(MISS_NAMES) as Miss[]).map((outcome): Tab => ({
      view: { kind: "misses", port, outcome },
      name: MISS_NAMES[outcome] + whose,
      count: counts.inputs[port]?.[outcome] ?? 0,
    }));
  });
  return [...rows, ...misses.filter((tab) => tab.count > 0 || viewId(tab.view) === viewId(shown))];
}
