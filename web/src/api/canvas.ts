/** A canvas as it is stored and exported. Any setting may be left out while a node is incomplete. */
export interface Canvas {
  format: 1;
  name: string;
  nodes: CanvasNode[];
  edges: CanvasEdge[];
}

/**
 * Most nodes have one input, `in`, and one output, `out`. A source has no input, and an output no output. A join's inputs
 * are `left` and `right`. A union, merge or SQL node has `in`, `in_2`, `in_3` and so on. A split has an output for each
 * branch, named by its id, and `other`. An input takes one edge.
 */
export interface CanvasEdge {
  from: string;
  fromPort: string;
  to: string;
  toPort: string;
}

export interface SettingsByType {
  source: SourceSettings;
  filter: FilterSettings;
  calculate: CalculateSettings;
  split: SplitSettings;
  union: UnionSettings;
  deduplicate: DeduplicateSettings;
  window: WindowSettings;
  sql: SqlSettings;
  join: JoinSettings;
  merge: MergeSettings;
  output: OutputSettings;
}

export type NodeType = keyof SettingsByType;

export interface NodeOf<Type extends NodeType> {
  /** Letters, digits, `-` and `_`. */
  id: string;
  type: Type;
  /** The display name. The server makes the node's name in SQL from it. */
  name: string;
  x: number;
  y: number;
  settings: SettingsByType[Type];
}

export type CanvasNode = { [Type in NodeType]: NodeOf<Type> }[NodeType];

export type Mode = "streaming" | "batch";

/** A `WITH` list, with names in upper case. A secret comes back as `******`, and can be saved again as that. */
export type Properties = Record<string, string>;

export interface SourceSettings {
  /** `stream` reads the server's stream or table of the name in `stream`. */
  connector?: "file" | "mqtt" | "httppush" | "httppull" | "kafka" | "jdbc" | "memory" | "stream";
  stream?: string;
  mode?: Mode;
  /** A file's path is `DATASOURCE`. Its event time, if it has its own, is `TIMESTAMP` and `WATERMARK`. */
  properties?: Properties;
  /** Only in an export: the columns that were declared for the stream that this source stood for. */
  columns?: { name: string; type: string }[];
  /** What a connection test last received, each record as JSON text. It gives the fields of all but a file. */
  sample?: string[];
}

export interface FilterSettings {
  condition?: string;
}

export interface NamedExpression {
  name: string;
  expression: string;
}

export interface CalculateSettings {
  /** One that has the name of an input field replaces it. */
  fields?: NamedExpression[];
}

export interface SplitSettings {
  /** A record goes to the first whose condition holds, else to the output `other`. */
  branches?: { id: string; name: string; condition: string }[];
}

export interface UnionSettings {
  /** In event-time order. */
  ordered?: boolean;
}

export interface DeduplicateSettings {
  key?: string[];
  /** A duration, such as `2h`. */
  within?: string;
}

export interface WindowSettings {
  kind?: "tumbling" | "hopping" | "sliding" | "session" | "count";
  /** A duration; for a session its greatest length, and for a count window a number. */
  size?: string;
  /** A hopping window's hop, or a session's gap. */
  step?: string;
  groupBy?: string[];
  /** Such as `avg(temperature)`. */
  aggregates?: NamedExpression[];
}

export interface SqlSettings {
  /** One SELECT, which names its inputs by their aliases. */
  query?: string;
}

export type Side = "left" | "right";

export interface JoinSettings {
  /** The default is `left`. */
  joinType?: "inner" | "left" | "right" | "full";
  /** Each becomes the upstream source's `TIMESTAMP`, `WATERMARK` and `LATE="reject"`. */
  watermarks?: Partial<Record<Side, { field?: string; seconds?: number }>>;
  /** A loose pair ignores case, spaces and leading zeros. */
  fields?: { left: string; right: string; loose?: boolean }[];
  /** A further condition, which names the inputs by their aliases. */
  criteria?: string;
  /** Left out, the server presets it, and says to what in `JoinCheck.timeMatching`. */
  timeMatching?: TimeMatching;
  /** Left out, every field. */
  outputFields?: { side: Side; field: string; name: string }[];
}

export interface TimeMatching {
  kind: "none" | "within" | "window" | "asof" | "nearest";
  /** Such as `10s`. Only `asof` can do without. */
  duration?: string;
}

export interface MergeSettings {
  /** By input: the fields of its key, and whether a key may repeat in it. */
  inputs?: Record<string, { key?: string[]; many?: boolean }>;
  /** Each has a field for every input, and perhaps a tolerance: a number or a duration. */
  compare?: { fields: Record<string, string>; tolerance?: string }[];
  /** A duration. With it, a key's records belong together only if so close in time; live inputs need it. */
  within?: string;
  /** Every input's attributes and the summary, instead of `attributes`. */
  allAttributes?: boolean;
  /** One that was dragged from a source has `input` and `field`; one that was typed has `expression`, such as `_key`. */
  attributes?: { name: string; input?: string; field?: string; expression?: string }[];
  /** Adds to `attributes` each input's `_Count` and `_HasData`, then `gridRowColor`, `_diff` and `_status`. */
  summary?: boolean;
}

export interface OutputSettings {
  connector?: "file" | "mqtt" | "rest" | "kafka" | "jdbc" | "memory" | "log" | "nop";
  properties?: Properties;
}
