import type { Canvas, CanvasNode, NodeType } from "../../api/canvas";
import type { Point } from "./edits";
import { inputsOf, outputsOf } from "./ports";

/** As in graph.css. */
export const NODE_WIDTH = 224;
const COLUMN_GAP = 88;
const ROW_GAP = 24;

/** The room that a node may come to need, once it shows its fields or its counts. */
const HEIGHTS: Partial<Record<NodeType, number>> = { source: 196, join: 168, merge: 196, split: 150, union: 150 };
const USUAL_HEIGHT = 110;

function heightOf(type: NodeType): number {
  return HEIGHTS[type] ?? USUAL_HEIGHT;
}

/** The first place, from the point downwards, at which a new node covers no other. */
export function freePlace(canvas: Canvas, type: NodeType, from: Point): Point {
  let y = from.y;
  const column = canvas.nodes.filter((node) => Math.abs(node.x - from.x) < NODE_WIDTH + ROW_GAP);
  for (const node of column.sort((one, other) => one.y - other.y)) {
    if (node.y < y + heightOf(type) + ROW_GAP) {
      y = Math.max(y, node.y + heightOf(node.type) + ROW_GAP);
    }
  }
  return { x: from.x, y };
}

/** Sources go in the first column. Any other node goes to the right of those that it is likely to follow. */
export function likelyPlace(canvas: Canvas, type: NodeType, selected: CanvasNode[]): Point {
  if (canvas.nodes.length === 0) {
    return { x: 0, y: 0 };
  }
  if (type === "source") {
    const first = canvas.nodes.reduce((best, node) => (node.x < best.x ? node : best));
    const x = first.type === "source" ? first.x : first.x - NODE_WIDTH - COLUMN_GAP;
    return freePlace(canvas, type, { x, y: first.y });
  }
  const candidates = selected.length > 0 ? selected : canvas.nodes;
  const right = Math.max(...candidates.map(({ x }) => x));
  const last = candidates.filter(({ x }) => x > right - NODE_WIDTH);
  const y = last.reduce((sum, node) => sum + node.y, 0) / last.length;
  return freePlace(canvas, type, { x: right + NODE_WIDTH + COLUMN_GAP, y });
}

export async function tidyPositions(
  canvas: Canvas,
  measuredHeight: (id: string) => number | undefined,
): Promise<Map<string, Point>> {
  const { Graph, layout } = await import("@dagrejs/dagre");
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP });
  for (const { id, type } of canvas.nodes) {
    graph.setNode(id, { width: NODE_WIDTH, height: Math.max(measuredHeight(id) ?? 0, heightOf(type)) });
  }
  // Dagre knows nothing of ports, but starts from the order of the edges.
  const portOrder = (edge: Canvas["edges"][number]) =>
    canvas.nodes.reduce(
      (sum, node) =>
        sum +
        (node.id === edge.from ? outputsOf(node).findIndex(({ id }) => id === edge.fromPort) : 0) +
        (node.id === edge.to ? inputsOf(node, canvas.edges).findIndex(({ id }) => id === edge.toPort) : 0),
      0,
    );
  for (const edge of canvas.edges.toSorted((one, other) => portOrder(one) - portOrder(other))) {
    graph.setEdge(edge.from, edge.to, {});
  }
  layout(graph);
  return new Map(
    canvas.nodes.map(({ id }) => {
      const { x = 0, y = 0, height } = graph.node(id);
      return [id, { x: x - NODE_WIDTH / 2, y: y - height / 2 }];
    }),
  );
}
