import { ArrowDownToLine, Square } from "lucide-react";
import { canvases, runs } from "../api/canvases";
import type { Run } from "../api/run";
import { canvasLink } from "../shell/route";
import { Button } from "../ui/Button";
import { useAttempt } from "../ui/useAttempt";
import { countAfter, type Count } from "./activity";
import { CountCell, StateBadge } from "./parts";
import { usePolled } from "./usePolled";

interface Deployment {
  name: string;
  run: Run;
  read: Count;
}

async function listDeployments(_signal: AbortSignal, last: Deployment[] = []): Promise<Deployment[]> {
  return (await canvases.list()).flatMap(({ name, deployment: run }) => {
    if (!run) {
      return [];
    }
    const before = last.find((other) => other.run.id === run.id && run.state === "running");
    const total = Object.values(run.nodes)
      .flatMap(({ inputs: { source }, outputs }) => (source ? [outputs.out ?? 0, source.malformed ?? 0] : []))
      .reduce((sum, count) => sum + count, 0);
    return [{ name, run, read: countAfter(before?.read, total, run.now - (before?.run.now ?? 0)) }];
  });
}

/** The canvases that run as jobs. It shows nothing if there are none. */
export function Deployments() {
  const { value: deployments = [], refresh } = usePolled(listDeployments, 1500);
  if (deployments.length === 0) {
    return null;
  }
  return (
    <>
      <h2>Deployed canvases</h2>
      <table className="operate-table operate-card" aria-label="Deployed canvases">
        <thead>
          <tr>
            <th>Canvas</th>
            <th>State</th>
            <th className="figure with-rate">Read</th>
            <th className="wide">Last error</th>
            <th>
              <span className="unseen">Commands</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {deployments.map((deployment) => (
            <DeploymentRow key={deployment.run.id} {...deployment} onChanged={refresh} />
          ))}
        </tbody>
      </table>
    </>
  );
}

function DeploymentRow({ name, run, read, onChanged }: Deployment & { onChanged: () => void }) {
  const { busy, failure, attempt } = useAttempt();
  const disabled = busy || run.state !== "running";
  return (
    <tr>
      <th scope="row">
        <a href={canvasLink(run.canvas)}>{name}</a>
      </th>
      <td>
        <StateBadge state={run.state} />
      </td>
      <CountCell count={read} />
      <td className="wide error" title={failure ?? run.message}>
        {failure ?? run.message}
      </td>
      <td>
        <div className="row commands">
          <Button
            icon={ArrowDownToLine}
            title="End its feeds, and let every window and join that waits give its rows"
            disabled={disabled}
            onClick={() => attempt(() => runs.drain(run.id).finally(onChanged))}
          >
            Drain
          </Button>
          <Button
            icon={Square}
            title="End it where it stands"
            disabled={disabled}
            onClick={() => attempt(() => runs.stop(run.id).finally(onChanged))}
          >
            Stop
          </Button>
        </div>
      </td>
    </tr>
  );
}
