import type { Canvas, CanvasEdge, CanvasNode, NodeType, SettingsByType } from "../../api/canvas";
import { edgeId, outputsOf } from "./ports";

export interface Point {
  x: number;
  y: number;
}

/** Some nodes, and the edges between them. */
export type Fragment = Pick<Canvas, "nodes" | "edges">;

export function emptyCanvas(): Canvas {
  return { format: 1, name: "Untitled canvas", nodes: [], edges: [] };
}

export function nodeIn(canvas: Canvas, id: string | undefined): CanvasNode | undefined {
  return canvas.nodes.find((node) => node.id === id);
}

/** Never used again, so that a new node cannot inherit the results of a deleted one. */
export function newId(prefix: string): string {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return `${prefix}-${random.toString(36)}`;
}

export function unusedName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) {
    name = `${wanted.replace(/ \d+$/, "")} ${number}`;
  }
  return name;
}

export function newNode<Type extends NodeType>(type: Type, name: string, at: Point, settings: SettingsByType[Type]) {
  return { id: newId(type), type, name, x: Math.round(at.x), y: Math.round(at.y), settings } as CanvasNode;
}

export function withFragment(canvas: Canvas, fragment: Fragment): Canvas {
  const nodes = [...canvas.nodes];
  for (const node of fragment.nodes) {
    const taken = nodes.map(({ name }) => name);
    nodes.push({ ...node, name: unusedName(node.name, taken) });
  }
  return { ...canvas, nodes, edges: [...canvas.edges, ...fragment.edges] };
}

export function withName(canvas: Canvas, id: string, name: string): Canvas {
  return { ...canvas, nodes: canvas.nodes.map((node) => (node.id === id ? { ...node, name } : node)) };
}

/** A split's branch that goes takes its edges with it. */
export function withSettings(canvas: Canvas, id: string, settings: object): Canvas {
  const node = nodeIn(canvas, id);
  if (node === undefined) {
    return canvas;
  }
  const changed = { ...node, settings: { ...node.settings, ...settings } } as CanvasNode;
  const outputs = outputsOf(changed).map((port) => port.id);
  return {
    ...canvas,
    nodes: canvas.nodes.map((other) => (other === node ? changed : other)),
    edges: canvas.edges.filter((edge) => edge.from !== id || outputs.includes(edge.fromPort)),
  };
}

export function withPositions(canvas: Canvas, positions: ReadonlyMap<string, Point>): Canvas {
  const nodes = canvas.nodes.map((node) => {
    const to = positions.get(node.id);
    return to ? { ...node, x: Math.round(to.x), y: Math.round(to.y) } : node;
  });
  return { ...canvas, nodes };
}

/** It takes the place of any edge into the same input. */
export function withEdge(canvas: Canvas, edge: CanvasEdge): Canvas {
  return { ...canvas, edges: [...canvas.edges.filter((other) => edgeId(other) !== edgeId(edge)), edge] };
}

/** The ids are of nodes or of edges. */
export function without(canvas: Canvas, ids: string[]): Canvas {
  return {
    ...canvas,
    nodes: canvas.nodes.filter((node) => !ids.includes(node.id)),
    edges: canvas.edges.filter((edge) => ![edgeId(edge), edge.from, edge.to].some((id) => ids.includes(id))),
  };
}

export function fragmentOf(canvas: Canvas, ids: string[]): Fragment {
  return {
    nodes: canvas.nodes.filter((node) => ids.includes(node.id)),
    edges: canvas.edges.filter((edge) => ids.includes(edge.from) && ids.includes(edge.to)),
  };
}

/** A copy with ids of its own, whose top left corner is at the point. */
export function copyAt(fragment: Fragment, at: Point): Fragment {
  const corner = cornerOf(fragment);
  const ids = new Map(fragment.nodes.map((node) => [node.id, newId(node.type)]));
  const renamed = (id: string) => ids.get(id) ?? id;
  return {
    nodes: fragment.nodes.map((node) => ({
      ...node,
      id: renamed(node.id),
      x: Math.round(node.x - corner.x + at.x),
      y: Math.round(node.y - corner.y + at.y),
    })),
    edges: fragment.edges.map((edge) => ({ ...edge, from: renamed(edge.from), to: renamed(edge.to) })),
  };
}

export function cornerOf({ nodes }: Fragment): Point {
  return { x: Math.min(...nodes.map(({ x }) => x)), y: Math.min(...nodes.map(({ y }) => y)) };
}

/** Whether they would give the same rows: where their nodes lie, and what the canvas is called, do not count. */
export function meanTheSame(one: Canvas, other: Canvas): boolean {
  const meaning = ({ nodes, edges }: Canvas) =>
    JSON.stringify([nodes.map(({ id, name, settings }) => [id, name, settings]), edges]);
  return one === other || meaning(one) === meaning(other);
}
