import { Graph, layout } from "@dagrejs/dagre";
import type { Topology } from "../api/rules";

export const BOX = { width: 144, height: 80 };
const COUNT_LABEL = { width: 64, height: 20, labelpos: "c" };

interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  /** By their centres. */
  nodes: (Point & { name: string })[];
  edges: { from: string; to: string; path: string; middle: Point }[];
}

export function layOut({ edges }: Topology): Drawing {
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: 20, nodesep: 16, marginx: 16, marginy: 16 });
  for (const [from, successors] of Object.entries(edges)) {
    for (const to of successors) {
      graph
        .setNode(from, { ...BOX })
        .setNode(to, { ...BOX })
        .setEdge(from, to, { ...COUNT_LABEL });
    }
  }
  layout(graph);
  return {
    width: graph.graph().width,
    height: graph.graph().height,
    nodes: graph.nodes().map((name) => ({ name, x: graph.node(name).x, y: graph.node(name).y })),
    edges: graph.edges().map((edge) => {
      const [from, to, { x, y, points }] = [graph.node(edge.v), graph.node(edge.w), graph.edge(edge)];
      const start = { x: from.x + BOX.width / 2, y: from.y };
      const end = { x: to.x - BOX.width / 2, y: to.y };
      return { from: edge.v, to: edge.w, path: curveThrough([start, ...points.slice(1, -1), end]), middle: { x, y } };
    }),
  };
}

/** It is level at each point. */
function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
    })
    .join(" ");
}
