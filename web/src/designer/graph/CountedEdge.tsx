import { BaseEdge, EdgeLabelRenderer, getBezierPath, type EdgeProps } from "@xyflow/react";
import { Hourglass } from "lucide-react";
import { Badge } from "../../ui/Notice";
import { useDesigner } from "../session/context";
import { Count } from "./counts";

export function CountedEdge(props: EdgeProps) {
  const { id, source, target, targetHandleId } = props;
  const port = props.sourceHandleId ?? "out";
  const [path, x, y] = getBezierPath(props);
  const count = useDesigner(({ run }) => run?.nodes[source]?.outputs[port]);
  const heldBack = useDesigner(({ run }) => {
    const by = run?.state === "running" ? run.nodes[target]?.heldBackBy : undefined;
    return by?.port === targetHandleId ? by : undefined;
  });
  return (
    <>
      <BaseEdge path={path} />
      {count !== undefined && (
        <EdgeLabelRenderer>
          <div
            className="edge-label"
            data-edge={id}
            style={{ transform: `translate(-50%, -10px) translate(${x}px, ${y}px)` }}
          >
            <Count
              count={count}
              what={count === 1 ? "row" : "rows"}
              tone="plain"
              node={source}
              view={{ kind: "rows", port }}
            />
            {heldBack && (
              <span
                title={
                  heldBack.time ? `This input has only reached ${heldBack.time}.` : "This input has sent nothing yet."
                }
              >
                <Badge tone="warning">
                  <Hourglass size={11} aria-hidden />
                  holds time back
                </Badge>
              </span>
            )}
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
