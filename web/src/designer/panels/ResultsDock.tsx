import { X } from "lucide-react";
import { useState, type KeyboardEvent, type PointerEvent } from "react";
import type { CanvasNode } from "../../api/canvas";
import { ResultsPanel } from "../../results/ResultsPanel";
import type { ResultsView } from "../../results/views";
import { FaultBoundary } from "../../shell/FaultBoundary";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { nodeIn } from "../document/edits";
import { useDesigner, useNameOf, useSession } from "../session/context";
import { useOutOfDate } from "./RunControls";

const LEAST_HEIGHT = 120;
const LEAST_ABOVE = 160;
const KEY_STEP = 32;

/** The bottom panel. */
export function ResultsDock() {
  const results = useDesigner((state) => state.results);
  const node = useDesigner((state) => nodeIn(state.history.present, state.results?.node));
  const [height, setHeight] = useState(() => Math.round(innerHeight * 0.37));
  if (results === undefined || node === undefined) {
    return null;
  }
  const most = innerHeight - LEAST_ABOVE;
  const resize = (wanted: number) => setHeight(Math.max(LEAST_HEIGHT, Math.min(most, Math.round(wanted))));

  function onPointerMove(event: PointerEvent) {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) {
      resize(innerHeight - event.clientY);
    }
  }

  function onKeyDown({ key }: KeyboardEvent) {
    resize(height + (key === "ArrowUp" ? KEY_STEP : key === "ArrowDown" ? -KEY_STEP : 0));
  }

  return (
    <section className="dock nokey" aria-label="Results" style={{ height }}>
      <div
        className="dock-grip"
        role="separator"
        tabIndex={0}
        aria-label="Height of the results"
        aria-valuenow={height}
        aria-valuemin={LEAST_HEIGHT}
        aria-valuemax={most}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
        onKeyDown={onKeyDown}
      />
      <FaultBoundary key={node.id}>
        <NodeResults node={node} view={results.view} />
      </FaultBoundary>
    </section>
  );
}

function NodeResults({ node, view }: { node: CanvasNode; view: ResultsView }) {
  const { editor, runner } = useSession();
  const run = useDesigner((state) => state.run);
  const check = useDesigner((state) => state.check?.nodes[node.id]);
  const nameOf = useNameOf();
  const outOfDate = useOutOfDate();
  if (run === undefined) {
    return null;
  }
  return (
    <>
      <div className="dock-head row">
        <h2>{node.name}</h2>
        <div className="grow">
          {outOfDate && (
            <Notice tone="warning">
              The canvas has changed since these results. {run.kind === "preview" ? "Run" : "Deploy"} it again to bring
              them up to date.
            </Notice>
          )}
        </div>
        <Button look="quiet" icon={X} label="Hide results" onClick={() => runner.closeResults()} />
      </div>
      <div className="dock-body">
        <ResultsPanel
          run={run}
          node={node}
          check={check}
          view={view}
          nameOf={nameOf}
          onView={(next) => runner.showResults(node.id, next)}
          onApplyFix={(settings) => {
            editor.configure(node.id, settings);
            void runner.preview(node.id);
          }}
        />
      </div>
    </>
  );
}
