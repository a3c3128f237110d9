import type { CanvasNode, JoinSettings, MergeSettings } from "../api/canvas";
import type { NodeCheck } from "../api/check";
import type { Miss, Run } from "../api/run";

export type ResultsView = { kind: "rows"; port: string } | { kind: "misses"; port: string; outcome: Miss };

interface Props {
  run: Run;
  node: CanvasNode;
  check: NodeCheck | undefined;
  view: ResultsView;
  nameOf: (nodeId: string) => string;
  onView: (view: ResultsView) => void;
  onApplyFix: (settings: JoinSettings | MergeSettings) => void;
}

/** It fills the height of its parent. */
export function ResultsPanel({ run }: Props) {
  return <p>{run.state}</p>;
}
