import type { JoinSettings, MergeSettings } from "./canvas";
import type { ValueType } from "./check";

/** A preview, which writes to no output, or a deployment. A preview ends a minute after it was last asked about. */
export interface Run {
  id: string;
  kind: "preview" | "deployment";
  canvas: string;
  /** Of the canvas when the run began. */
  revision: number;
  state: "running" | "done" | "drained" | "stopped" | "failed";
  live: boolean;
  /** Why it failed, or which connections are being retried. */
  message: string;
  warnings: string[];
  /** The server's clock, in epoch milliseconds, from which rates can be worked out. */
  now: number;
  /** Only those that were ready. */
  nodes: Record<string, NodeRun>;
}

export type Outcome =
  | "matched"
  | "unmatched"
  | "no_key"
  | "passed"
  | "filtered"
  | "duplicate"
  | "late"
  | "failed"
  | "pending"
  | "malformed";

/** The outcomes whose records can be listed. */
export type Miss = "unmatched" | "no_key" | "late" | "failed" | "malformed";

export type Status = "matched" | "missing" | "duplicate" | "mismatch" | "no_key";

export interface NodeRun {
  /** How many rows have left by each port, which is the count of its edges. An output node has its rows under `out`. */
  outputs: Record<string, number>;
  /** By input port; a source has its own under `source`. A join's `late` includes what its watermarks set aside. */
  inputs: Record<string, Partial<Record<Outcome, number>>>;
  /** Of a merge. */
  statuses?: Record<Status, number>;
  /** Of a live node that goes by time: the input that is furthest behind, and the ISO time that it has reached, if any. */
  heldBackBy?: { port: string; time?: string };
}

export interface RowQuery {
  node: string;
  port: string;
  /** A column's name. */
  sort?: string;
  descending?: boolean;
  /** Text to find in any cell, in any letter case. */
  search?: string;
  status?: Status;
}

export interface RowPage {
  columns: { name: string; type: ValueType }[];
  /** How many rows the port has given; how many of them are kept, a file's first or a feed's latest; and how many of those meet the query. */
  produced: number;
  kept: number;
  total: number;
  rows: Row[];
}

export interface Row {
  /** As text, so that every digit is kept. */
  cells: (string | null)[];
  /** Of a merge's row: its status, and the indexes of the cells that differ and of those whose input lacks the key. */
  status?: Status;
  differing?: number[];
  missing?: number[];
}

export interface MissPage {
  /** How many can be listed, which may be fewer than were counted. */
  total: number;
  records: MissedRecord[];
}

export interface MissedRecord {
  /** Such as `orders.csv:7`. */
  position: string;
  /** JSON text; for a malformed record, its raw text. */
  record: string;
  detail: string;
}

export interface Why {
  cause:
    | "no_key"
    | "partner_late"
    | "key_spelling"
    | "condition"
    | "window_edge"
    | "time_bound"
    | "not_chosen"
    | "no_partner"
    | "late";
  /** A sentence. */
  detail: string;
  /** The record's ISO time, and in milliseconds from it the span in which a partner had to lie. */
  time?: string;
  bounds?: { from?: number; to?: number };
  /** The nearest first. */
  candidates: (MissedRecord & { offsetMillis?: number })[];
  fix?: {
    /** A sentence, with the count that was verified. */
    text: string;
    /** Settings that replace those of the same names on the node. Left out if the fix has to be made by hand. */
    settings?: JoinSettings | MergeSettings;
  };
}
