import { Waves } from "lucide-react";
import type { CanvasNode } from "../../api/canvas";
import type { NodeCheck } from "../../api/check";
import { Button } from "../../ui/Button";
import { RemarkList, remarksOn } from "../../ui/Labelled";
import { edgeId, inputsOf, outputsOf, wouldLoop } from "../document/ports";
import { useCanvas, useSession } from "../session/context";

/** Connects a node without dragging. */
export function Inputs({ node, check }: { node: CanvasNode; check: NodeCheck | undefined }) {
  const { editor } = useSession();
  const canvas = useCanvas();
  const ports = inputsOf(node, canvas.edges);
  if (ports.length === 0) {
    return null;
  }
  const choices = canvas.nodes
    .filter(({ id }) => !wouldLoop(canvas, id, node.id))
    .flatMap((from) =>
      outputsOf(from).map(({ id, label }) => ({
        value: `${from.id}:${id}`,
        label: label ? `${from.name}: ${label}` : from.name,
        from: from.id,
        fromPort: id,
      })),
    );
  const edgeInto = (port: string) => canvas.edges.find((edge) => edge.to === node.id && edge.toPort === port);
  const batchOnLeft = check?.inputs.left?.mode === "batch" ? edgeInto("left") : undefined;

  function choose(toPort: string, value: string) {
    const choice = choices.find((other) => other.value === value);
    if (choice) {
      editor.connect({ from: choice.from, fromPort: choice.fromPort, to: node.id, toPort });
    } else {
      editor.remove([edgeId({ to: node.id, toPort })]);
    }
  }

  return (
    <fieldset className="form-group">
      <legend>Inputs</legend>
      {ports.map(({ id, label }) => {
        const edge = edgeInto(id);
        return (
          <div key={id} className="row">
            {label && <span className="port-name soft">{label}</span>}
            <select
              aria-label={`Input ${id}`}
              aria-invalid={remarksOn(check, `ports.${id}`).problems.length > 0}
              value={edge ? `${edge.from}:${edge.fromPort}` : ""}
              onChange={(event) => choose(id, event.target.value)}
            >
              <option value="">Not connected</option>
              {choices.map(({ value, label }) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </div>
        );
      })}
      <RemarkList remarks={remarksOn(check, "ports")} />
      {batchOnLeft && (
        <Button icon={Waves} onClick={() => editor.playAsStream(batchOnLeft)}>
          Play as a stream
        </Button>
      )}
    </fieldset>
  );
}
