import type { StoreApi } from "zustand";
import type { Canvas, CanvasEdge } from "../../api/canvas";
import type { CanvasCheck } from "../../api/check";
import type { Run } from "../../api/run";
import type { ResultsView } from "../../results/views";
import type { History } from "../document/history";
import type { SaveStatus } from "../document/Saver";

/** Everything that the designer shows of one open canvas. */
export interface DesignerState {
  /** Left out until the server has the canvas. */
  id?: string;
  history: History<Canvas>;
  save: SaveStatus;
  check?: CanvasCheck;
  /** Whether the check is of an earlier revision than the one that was last saved. */
  checking: boolean;
  /** Ids of nodes and edges, in the order in which they were selected. */
  selection: string[];
  /** A batch that the user tried to connect to a join's left. */
  refused?: CanvasEdge;
  /** The names of the files that are on their way. */
  uploading: string[];
  /** Raised to have the graph bring all of its nodes into view. */
  reveals: number;

  /** The run whose counts are shown, and the canvas that it runs, if that is known. */
  run?: Run;
  ranOn?: Canvas;
  starting?: Run["kind"];
  deployment?: Run;
  /** What the bottom panel shows. Left out, it is closed. */
  results?: { node: string; view: ResultsView };

  dialog?: "sql" | "merge";
}

export type DesignerStore = StoreApi<DesignerState>;
