import type { CanvasNode, JoinSettings, MergeSettings } from "../api/canvas";
import type { NodeCheck } from "../api/check";
import type { Run } from "../api/run";
import { Notice } from "../ui/Notice";
import { MissesView } from "./MissesView";
import "./results.css";
import { ResultsTabs } from "./ResultsTabs";
import { RowsView } from "./RowsView";
import { tabsOf, viewId, type ResultsView } from "./views";

interface Props {
  run: Run;
  node: CanvasNode;
  check: NodeCheck | undefined;
  view: ResultsView;
  nameOf: (nodeId: string) => string;
  onView: (view: ResultsView) => void;
  onApplyFix: (settings: JoinSettings | MergeSettings) => void;
}

/** What a run made of one node. It fills the height of its parent. */
export function ResultsPanel({ run, node, check, view, nameOf, onView, onApplyFix }: Props) {
  const counts = run.nodes[node.id];
  const key = `${node.id} ${viewId(view)}`;
  const tabs = counts && <ResultsTabs tabs={tabsOf(node, counts, check, view, nameOf)} view={view} onView={onView} />;

  return (
    <div className="results nokey">
      <RunNotices run={run} />
      {!counts ? (
        <p className="results-empty">{node.name} was not part of this run. Complete it, and run again.</p>
      ) : (
        <div className="results-layout">
          {tabs}
          {view.kind === "rows" ? (
            <RowsView
              key={key}
              run={run}
              node={node}
              port={view.port}
              status={view.status}
              onStatus={(status) => onView({ ...view, status })}
            />
          ) : (
            <MissesView key={`${run.id} ${key}`} run={run} node={node} {...view} onApplyFix={onApplyFix} />
          )}
        </div>
      )}
    </div>
  );
}

function RunNotices({ run }: { run: Run }) {
  const failed = run.state === "failed";
  if (!failed && run.message === "" && run.warnings.length === 0) {
    return null;
  }
  return (
    <div className="results-notices" role="group" aria-label="Messages of the run" tabIndex={0}>
      {failed && <Notice tone="danger">The run failed. {run.message}</Notice>}
      {!failed && run.message !== "" && <Notice tone="warning">{run.message}</Notice>}
      {run.warnings.map((warning, index) => (
        <Notice key={index} tone="warning">
          {warning}
        </Notice>
      ))}
    </div>
  );
}
