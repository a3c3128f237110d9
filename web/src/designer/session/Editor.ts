import type { Canvas, CanvasEdge, CanvasNode, MergeSettings, NodeType } from "../../api/canvas";
import { files } from "../../api/canvases";
import { attempt } from "../../shell/toast";
import * as edits from "../document/edits";
import type { Fragment, Point } from "../document/edits";
import { record, redo, startHistory, undo, type History } from "../document/history";
import { freePlace, likelyPlace, tidyPositions } from "../document/layout";
import { edgeId, numberedInput, outputsOf, upstreamOf, wouldLoop } from "../document/ports";
import { NODE_KINDS } from "../nodeKinds";
import type { DesignerState, DesignerStore } from "./state";
import { takesText } from "./typing";

/** It outlives a canvas, so that nodes can be pasted into another. */
let clipboard: Fragment | undefined;

export function selectedNodes({ selection, history }: DesignerState): CanvasNode[] {
  return selection.flatMap((id) => edits.nodeIn(history.present, id) ?? []);
}

/** What Merge Selected Streams would merge: nothing, unless two or more selected nodes give one stream each. */
export function mergeableNodes(state: DesignerState): CanvasNode[] {
  const nodes = selectedNodes(state).filter((node) => outputsOf(node)[0]?.id === "out");
  return nodes.length >= 2 ? nodes : [];
}

export function firstPortOf(node: CanvasNode): string {
  return outputsOf(node)[0]?.id ?? "out";
}

/** What the user can do to a canvas. Each change is one step that can be undone. */
export class Editor {
  constructor(
    private readonly store: DesignerStore,
    private readonly onChange: (canvas: Canvas) => void,
  ) {}

  private get state(): DesignerState {
    return this.store.getState();
  }

  private get canvas(): Canvas {
    return this.state.history.present;
  }

  /** The results, if they are open, follow a node that is selected alone. */
  select(selection: string[]): void {
    const { results, run } = this.state;
    const node = selection.length === 1 ? edits.nodeIn(this.canvas, selection[0]) : undefined;
    this.store.setState({ selection });
    if (node && results && results.node !== node.id && run?.nodes[node.id]) {
      this.store.setState({ results: { node: node.id, view: { kind: "rows", port: firstPortOf(node) } } });
    }
  }

  toggle(id: string): void {
    const { selection } = this.state;
    this.select(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id]);
  }

  selectAll(): void {
    this.select(this.canvas.nodes.map(({ id }) => id));
  }

  add(type: NodeType, at?: Point): void {
    const { label, settings } = NODE_KINDS[type];
    const place = at ?? likelyPlace(this.canvas, type, selectedNodes(this.state));
    this.insert({ nodes: [edits.newNode(type, label, place, settings)], edges: [] }, at === undefined);
  }

  /** Uploads each file, and makes a source of it. It streams, so that it fits either side of a join. */
  async addFiles(chosen: File[], at?: Point): Promise<void> {
    this.store.setState({ uploading: [...this.state.uploading, ...chosen.map(({ name }) => name)] });
    for (const file of chosen) {
      const uploaded = await attempt(`${file.name} was not added.`, () => files.upload(file));
      if (uploaded) {
        const place = at ? freePlace(this.canvas, "source", at) : likelyPlace(this.canvas, "source", []);
        const node = edits.newNode("source", withoutExtension(file.name), place, {
          ...NODE_KINDS.source.settings,
          properties: { DATASOURCE: uploaded.path },
        });
        this.insert({ nodes: [node], edges: [] }, at === undefined);
        // With the last of several left selected, selecting them all with Shift would unselect it.
        this.select(chosen.length === 1 ? [node.id] : []);
      }
      const { uploading } = this.state;
      this.store.setState({ uploading: uploading.toSpliced(uploading.indexOf(file.name), 1) });
    }
  }

  addMerge(inputs: CanvasNode[], settings: MergeSettings): void {
    const node = edits.newNode("merge", NODE_KINDS.merge.label, likelyPlace(this.canvas, "merge", inputs), settings);
    const edges = inputs.map(({ id }, index) => ({
      from: id,
      fromPort: "out",
      to: node.id,
      toPort: numberedInput(index),
    }));
    this.insert({ nodes: [node], edges }, true);
  }

  renameCanvas(name: string): void {
    this.apply({ ...this.canvas, name }, "name");
  }

  rename(id: string, name: string): void {
    this.apply(edits.withName(this.canvas, id, name), `name ${id}`);
  }

  configure(id: string, settings: object): void {
    const typed = takesText(document.activeElement) ? `${id} ${Object.keys(settings).join()}` : undefined;
    this.apply(edits.withSettings(this.canvas, id, settings), typed);
  }

  move(positions: ReadonlyMap<string, Point>, by: "pointer" | "keys"): void {
    const gesture = by === "keys" ? `move ${[...positions.keys()].join()}` : undefined;
    this.apply(edits.withPositions(this.canvas, positions), gesture);
  }

  async tidy(measuredHeight: (id: string) => number | undefined): Promise<void> {
    const positions = await attempt("The layout was not tidied.", () => tidyPositions(this.canvas, measuredHeight));
    if (positions) {
      this.apply(edits.withPositions(this.canvas, positions));
      this.reveal();
    }
  }

  connect(edge: CanvasEdge): void {
    if (edge.toPort === "left" && this.isBatch(edge.from)) {
      this.store.setState({ refused: edge });
    } else if (!wouldLoop(this.canvas, edge.from, edge.to)) {
      this.apply(edits.withEdge(this.canvas, edge));
    }
  }

  /** Marks the batch sources behind an edge as streaming, and connects it. */
  playAsStream(edge: CanvasEdge): void {
    const batches = [...upstreamOf(this.canvas, edge.from)].filter(
      (id) => edits.nodeIn(this.canvas, id)?.type === "source" && this.isBatch(id),
    );
    const streaming = batches.reduce(
      (canvas, id) => edits.withSettings(canvas, id, { mode: "streaming" }),
      this.canvas,
    );
    this.apply(edits.withEdge(streaming, edge));
  }

  dismissRefusal(): void {
    this.store.setState({ refused: undefined });
  }

  remove(ids = this.state.selection): void {
    if (ids.length > 0) {
      this.apply(edits.without(this.canvas, ids));
    }
  }

  copy(): void {
    const fragment = edits.fragmentOf(this.canvas, this.state.selection);
    clipboard = fragment.nodes.length > 0 ? fragment : clipboard;
  }

  canPaste(): boolean {
    return clipboard !== undefined;
  }

  paste(at?: Point): void {
    this.insertCopy(clipboard, at);
  }

  duplicate(): void {
    this.insertCopy(edits.fragmentOf(this.canvas, this.state.selection));
  }

  undo(): void {
    this.step(undo(this.state.history));
  }

  redo(): void {
    this.step(redo(this.state.history));
  }

  /** Shows a version from elsewhere. The history goes, since undoing would write over that version unawares. */
  restart(canvas: Canvas): void {
    this.show(startHistory(canvas));
  }

  private isBatch(id: string): boolean {
    const node = edits.nodeIn(this.canvas, id);
    const chosen = node?.type === "source" ? node.settings.mode : undefined;
    return (chosen ?? this.state.check?.nodes[id]?.mode) === "batch";
  }

  private insertCopy(fragment: Fragment | undefined, at?: Point): void {
    const first = fragment?.nodes[0];
    if (fragment && first) {
      this.insert(edits.copyAt(fragment, at ?? freePlace(this.canvas, first.type, edits.cornerOf(fragment))), !at);
    }
  }

  private insert(fragment: Fragment, mayBeOutOfView: boolean): void {
    this.apply(edits.withFragment(this.canvas, fragment));
    this.select(fragment.nodes.map(({ id }) => id));
    if (mayBeOutOfView) {
      this.reveal();
    }
  }

  private reveal(): void {
    this.store.setState({ reveals: this.state.reveals + 1 });
  }

  private apply(canvas: Canvas, gesture?: string): void {
    this.step(record(this.state.history, canvas, gesture ? { name: gesture, millis: Date.now() } : undefined));
  }

  private step(history: History<Canvas>): void {
    if (history !== this.state.history) {
      this.show(history);
      this.onChange(history.present);
    }
  }

  private show(history: History<Canvas>): void {
    const { nodes, edges } = history.present;
    const ids = new Set([...nodes.map(({ id }) => id), ...edges.map(edgeId)]);
    this.store.setState({ history, selection: this.state.selection.filter((id) => ids.has(id)), refused: undefined });
  }
}

function withoutExtension(fileName: string): string {
  return fileName.replace(/\.gz$/i, "").replace(/(?<=.)\.[^.]*$/, "");
}
