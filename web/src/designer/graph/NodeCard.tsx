import { Handle, Position, useUpdateNodeInternals, type NodeProps } from "@xyflow/react";
import { Layers, Radio, Waves } from "lucide-react";
import { memo, useEffect, type PointerEvent } from "react";
import type { CanvasNode } from "../../api/canvas";
import type { NodeCheck } from "../../api/check";
import { JOIN_TYPE_NAMES, JoinPicture } from "../../join/JoinPicture";
import { Notice } from "../../ui/Notice";
import { nodeIn } from "../document/edits";
import { inputsOf, outputsOf, type Port } from "../document/ports";
import { NodeIcon } from "../NodeIcon";
import { useDesigner, useSession } from "../session/context";
import { JoinCounts, MergeCounts, SetAsideCounts } from "./counts";
import { MergeTarget } from "./MergeTarget";
import "./node.css";
import { Refusal } from "./Refusal";
import { SourceFields } from "./SourceFields";
import { summaryOf } from "./summary";

export const NodeCard = memo(function NodeCard({ id }: NodeProps) {
  const node = useDesigner((state) => nodeIn(state.history.present, id));
  if (node?.type === "merge") {
    return (
      <MergeTarget node={node}>
        <Card node={node} />
      </MergeTarget>
    );
  }
  return node && <Card node={node} />;
});

function Card({ node }: { node: CanvasNode }) {
  const { editor } = useSession();
  const check = useDesigner((state) => state.check?.nodes[node.id]);
  const edges = useDesigner((state) => state.history.present.edges);
  const inputs = inputsOf(node, edges);
  const outputs = outputsOf(node);
  const summary = summaryOf(node, check);

  const measureHandles = useUpdateNodeInternals();
  const portIds = [...inputs, ...outputs].map(({ id }) => id).join();
  useEffect(() => measureHandles(node.id), [measureHandles, node.id, portIds]);

  // Firefox keeps Shift with a right click for its own menu, and sends the page only the press.
  function onPointerDown({ shiftKey, button }: PointerEvent) {
    if (shiftKey && button === 2) {
      editor.toggle(node.id);
    }
  }

  return (
    <div className={check?.problems.length ? "node has-problem" : "node"} onPointerDown={onPointerDown}>
      <div className="node-head row">
        <NodeIcon type={node.type} />
        <div className="grow">
          <p className="node-name" title={node.name}>
            {node.name}
          </p>
          <ModeMark check={check} />
        </div>
        {inputs.map((port) => !port.label && <PortHandle key={port.id} port={port} type="target" />)}
        {outputs.map((port) => !port.label && <PortHandle key={port.id} port={port} type="source" />)}
      </div>
      {node.type === "join" && (
        <p className="node-summary row">
          <JoinPicture type={node.settings.joinType} width={24} />
          {JOIN_TYPE_NAMES[node.settings.joinType ?? "left"]}
        </p>
      )}
      {summary && (
        <p className="node-summary" title={summary}>
          {summary}
        </p>
      )}
      {inputs.map(
        (port) =>
          port.label && (
            <div key={port.id} className="node-port" data-port={port.id}>
              <PortHandle port={port} type="target" />
              {port.label}
              {node.type === "join" && <JoinCounts node={node.id} port={port.id} />}
              {node.type === "join" && port.id === "left" && <Refusal node={node.id} />}
            </div>
          ),
      )}
      {outputs.map(
        (port) =>
          port.label && (
            <div key={port.id} className="node-port outgoing" data-port={port.id}>
              <PortHandle port={port} type="source" />
              {port.label}
            </div>
          ),
      )}
      {node.type === "source" && <SourceFields node={node.id} fields={check?.outputs.out?.fields ?? []} />}
      {node.type === "merge" && <MergeCounts node={node.id} />}
      <SetAsideCounts node={node} />
      <FirstRemark check={check} />
    </div>
  );
}

function PortHandle({ port, type }: { port: Port; type: "source" | "target" }) {
  return <Handle id={port.id} type={type} position={type === "source" ? Position.Right : Position.Left} />;
}

function ModeMark({ check }: { check: NodeCheck | undefined }) {
  if (check?.mode === undefined) {
    return null;
  }
  const Icon = check.mode === "batch" ? Layers : check.live ? Radio : Waves;
  return (
    <p className="node-mode">
      <Icon size={11} aria-hidden />
      {check.mode === "batch" ? "Batch" : check.live ? "Streaming, live" : "Streaming"}
    </p>
  );
}

function FirstRemark({ check }: { check: NodeCheck | undefined }) {
  const remarks = [...(check?.problems ?? []), ...(check?.warnings ?? [])];
  return (
    remarks[0] && (
      // The inspector announces the same remarks, in full.
      <div className="node-remark" aria-live="off" title={remarks.map(({ message }) => message).join("\n")}>
        <Notice tone={check?.problems.length ? "danger" : "warning"}>
          {remarks[0].message}
          {remarks.length > 1 && ` (+${remarks.length - 1} more)`}
        </Notice>
      </div>
    )
  );
}
