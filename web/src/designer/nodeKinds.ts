import {
  Calculator,
  Code,
  Combine,
  CopyMinus,
  Database,
  Funnel,
  GitMerge,
  Merge,
  Send,
  Split,
  Timer,
  type LucideIcon,
} from "lucide-react";
import type { NodeType, SettingsByType } from "../api/canvas";

interface NodeKind<Type extends NodeType> {
  /** Also a new node's name. */
  label: string;
  group: (typeof GROUPS)[number];
  icon: LucideIcon;
  description: string;
  /** What a new node starts with. */
  settings: SettingsByType[Type];
}

export const GROUPS = ["In and out", "Combine", "Transform"] as const;

export const NODE_KINDS: { [Type in NodeType]: NodeKind<Type> } = {
  source: {
    label: "Source",
    group: "In and out",
    icon: Database,
    description: "Reads a file, a feed or a database.",
    settings: { connector: "file", mode: "streaming" },
  },
  output: {
    label: "Output",
    group: "In and out",
    icon: Send,
    description: "Writes its rows once the canvas is deployed.",
    settings: { connector: "file" },
  },
  join: {
    label: "Streaming Join",
    group: "Combine",
    icon: GitMerge,
    description: "Pairs each record on the left with its partners on the right.",
    settings: {},
  },
  merge: {
    label: "Merge",
    group: "Combine",
    icon: Combine,
    description: "Gives one row for each key, and shows what is missing, doubled or different.",
    settings: {},
  },
  union: {
    label: "Union",
    group: "Combine",
    icon: Merge,
    description: "Puts the records of several inputs into one stream.",
    settings: {},
  },
  filter: {
    label: "Filter",
    group: "Transform",
    icon: Funnel,
    description: "Keeps the records for which a condition holds.",
    settings: {},
  },
  calculate: {
    label: "Calculate",
    group: "Transform",
    icon: Calculator,
    description: "Adds fields, or replaces them.",
    settings: { fields: [{ name: "", expression: "" }] },
  },
  split: {
    label: "Split",
    group: "Transform",
    icon: Split,
    description: "Sends each record down the first branch whose condition holds.",
    settings: { branches: [{ id: "first", name: "Branch 1", condition: "" }] },
  },
  deduplicate: {
    label: "Deduplicate",
    group: "Transform",
    icon: CopyMinus,
    description: "Keeps the first record of each key.",
    settings: {},
  },
  window: {
    label: "Window",
    group: "Transform",
    icon: Timer,
    description: "Sums up records by time or by count.",
    settings: { kind: "tumbling", size: "1m", aggregates: [{ name: "records", expression: "count(*)" }] },
  },
  sql: { label: "SQL", group: "Transform", icon: Code, description: "Runs a SELECT over its inputs.", settings: {} },
};

export const NODE_TYPES = Object.keys(NODE_KINDS) as NodeType[];
