import { ArrowDownToLine, History, PanelBottom, Play, Radio, Rocket, Square } from "lucide-react";
import { useMemo } from "react";
import type { Run } from "../../api/run";
import { Button } from "../../ui/Button";
import { Badge, type Tone } from "../../ui/Notice";
import { meanTheSame, nodeIn } from "../document/edits";
import { useCanvas, useDesigner, useSession } from "../session/context";
import { MODIFIER } from "../useShortcuts";

const STATES: Record<Run["state"], { tone: Tone } & Record<Run["kind"], string>> = {
  running: { tone: "good", preview: "Preview running", deployment: "Deployed" },
  done: { tone: "plain", preview: "Preview done", deployment: "Deployment done" },
  drained: { tone: "plain", preview: "Preview drained", deployment: "Deployment drained" },
  stopped: { tone: "plain", preview: "Preview stopped", deployment: "Deployment stopped" },
  failed: { tone: "danger", preview: "Preview failed", deployment: "Deployment failed" },
};

/** Whether the canvas has been edited since the run that is shown began. */
export function useOutOfDate(): boolean {
  const canvas = useCanvas();
  const ranOn = useDesigner((state) => state.ranOn);
  const hasRun = useDesigner((state) => state.run !== undefined);
  return useMemo(() => hasRun && !(ranOn && meanTheSame(ranOn, canvas)), [hasRun, ranOn, canvas]);
}

export function RunStatus() {
  const { runner } = useSession();
  const run = useDesigner((state) => state.run);
  const resultsOpen = useDesigner(({ history, results }) => nodeIn(history.present, results?.node) !== undefined);
  const deploymentHidden = useDesigner(
    ({ run, deployment }) => deployment?.state === "running" && run?.id !== deployment.id,
  );
  const outOfDate = useOutOfDate();
  return (
    <>
      <p className="row" role="status" aria-label="Run status" title={run?.message || undefined}>
        {run && <Badge tone={STATES[run.state].tone}>{STATES[run.state][run.kind]}</Badge>}
        {outOfDate && (
          <Badge tone="warning">
            <History size={11} aria-hidden />
            Out of date
          </Badge>
        )}
      </p>
      {deploymentHidden && (
        <Button icon={Radio} onClick={() => runner.showDeployment()}>
          Watch deployment
        </Button>
      )}
      {run && !resultsOpen && (
        <Button look="quiet" icon={PanelBottom} label="Show results" onClick={() => runner.openResults()} />
      )}
    </>
  );
}

export function RunControls() {
  const { runner } = useSession();
  const empty = useDesigner((state) => state.history.present.nodes.length === 0);
  const running = useDesigner((state) => state.run?.state === "running");
  const live = useDesigner((state) => state.run?.live);
  return (
    <>
      {running && live && (
        <Button
          icon={ArrowDownToLine}
          title="End the feeds, and close every window and join that waits"
          onClick={() => void runner.end("drain")}
        >
          Drain
        </Button>
      )}
      {running && (
        <Button
          icon={Square}
          title="End it where it stands. A deployment saves what it holds, for the next"
          onClick={() => void runner.end("stop")}
        >
          Stop
        </Button>
      )}
      <Button
        icon={Rocket}
        title="Run it on the server, writing to its outputs"
        disabled={empty}
        onClick={() => void runner.deploy()}
      >
        Deploy
      </Button>
      <Button
        look="primary"
        icon={Play}
        title={`Preview every node, writing to no output (${MODIFIER}Enter)`}
        disabled={empty}
        onClick={() => void runner.preview()}
      >
        Run
      </Button>
    </>
  );
}
