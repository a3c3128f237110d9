import type { Canvas, CanvasEdge, CanvasNode, NodeType } from "../../api/canvas";
import { nodeIn, type Point } from "./edits";
import { inputsOf, outputsOf } from "./ports";

/** As in node.css. */
export const NODE_WIDTH = 224;
const COLUMN_GAP = 116;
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
  const takesSeveral = type === "join" || type === "merge" || type === "union";
  const looseEnds = canvas.nodes.filter(({ id }) => !canvas.edges.some((edge) => edge.from === id));
  const candidates =
    [selected.length === 1 && takesSeveral ? [] : selected, looseEnds].find((nodes) => nodes.length > 0) ??
    canvas.nodes;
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
  // Dagre knows nothing of ports. It starts from the order of the edges, and may end with that order upside down.
  const rank = (edge: CanvasEdge) => portRank(canvas, edge);
  const edges = canvas.edges.toSorted((one, other) => rank(one) - rank(other));
  edges.forEach((edge) => graph.setEdge(edge.from, edge.to, {}));
  layout(graph);
  const direction = portAgreement(edges, (id) => graph.node(id).y ?? 0) < 0 ? -1 : 1;
  return new Map(
    canvas.nodes.map(({ id }) => {
      const { x = 0, y = 0, height } = graph.node(id);
      return [id, { x: x - NODE_WIDTH / 2, y: direction * y - height / 2 }];
    }),
  );
}

/** How far down its two nodes an edge is attached. */
function portRank(canvas: Canvas, edge: CanvasEdge): number {
  const [from, to] = [nodeIn(canvas, edge.from), nodeIn(canvas, edge.to)];
  return (
    (from ? outputsOf(from).findIndex(({ id }) => id === edge.fromPort) : 0) +
    (to ? inputsOf(to, canvas.edges).findIndex(({ id }) => id === edge.toPort) : 0)
  );
}

/** Of the pairs of edges that share a node: how many lie in the order given, less how many cross. */
function portAgreement(edges: CanvasEdge[], yOf: (id: string) => number): number {
  let agreement = 0;
  edges.forEach((upper, index) => {
    for (const lower of edges.slice(index + 1)) {
      if (upper.to === lower.to) {
        agreement += Math.sign(yOf(lower.from) - yOf(upper.from));
      } else if (upper.from === lower.from && upper.fromPort !== lower.fromPort) {
        agreement += Math.sign(yOf(lower.to) - yOf(upper.to));
      }
    }
  });
  return agreement;
}
