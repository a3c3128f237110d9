import type { Mode, Side, TimeMatching } from "./canvas";

/** What the server makes of a saved canvas, without running it. */
export interface CanvasCheck {
  revision: number;
  nodes: Record<string, NodeCheck>;
}

export interface NodeCheck {
  /** Left out until it can be known. */
  mode?: Mode;
  /** Whether its records come from a feed that does not end. */
  live: boolean;
  /** Whether it can run: neither it nor anything upstream has a problem. */
  ready: boolean;
  problems: Remark[];
  warnings: Remark[];
  /** By port, for each that is connected. */
  inputs: Record<string, InputCheck>;
  /** By port. */
  outputs: Record<string, { fields: Field[] }>;
  source?: SourceCheck;
  join?: JoinCheck;
  /** Of a merge: the likely key field of each input, where there is one. */
  likelyKeys?: Record<string, string>;
}

export interface Remark {
  /**
   * The path of the setting that it is about, such as `condition`, `fields.1.right`, `watermarks.left.field`,
   * `properties.SERVER` or `inputs.in_2.key`; `ports.left` for a connection; empty for the node as a whole.
   */
  setting: string;
  message: string;
  /** Where in the setting's text, counting from 0. */
  offset?: number;
}

export interface InputCheck {
  /** The upstream node's id. */
  node: string;
  /** What expressions call this input, spelled as SQL. */
  alias: string;
  mode?: Mode;
  fields: Field[];
}

export type ValueType =
  "empty" | "boolean" | "integer" | "number" | "date" | "datetime" | "text" | "bytes" | "array" | "object" | "mixed";

export interface Field {
  name: string;
  /** Its name spelled as SQL. */
  sql: string;
  /** Left out for a computed field. */
  type?: ValueType;
  samples: string[];
  /** Whether its samples read as a date, a time or an epoch. */
  readsAsTime: boolean;
  computed: boolean;
}

export interface SourceCheck {
  /** Of a file: how many records were counted, and whether that is all. */
  records?: number;
  whole?: boolean;
  /** What was found about how it was saved. */
  notes: string[];
  /** Its first few records, with a cell for each of the output's fields. */
  rows: (string | null)[][];
}

export interface JoinCheck {
  /** The one in effect, and whether the server chose it. */
  timeMatching: TimeMatching;
  preset: boolean;
  /** The best first. The rates, from 0 to 1, are the shares of each side's records that would match. */
  suggestions: { left: string; right: string; loose: boolean; rates: Record<Side, number> }[];
  /** What the node gives when `outputFields` is left out. */
  allOutputFields: { side: Side; field: string; name: string }[];
}
