import type { NodeType } from "../api/canvas";
import { NODE_KINDS } from "./nodeKinds";

const TONES = { "In and out": "good", Combine: "accent", Transform: "plain" };

export function NodeIcon({ type }: { type: NodeType }) {
  const { icon: Icon, group } = NODE_KINDS[type];
  return (
    <span className={`node-icon tone-${TONES[group]}`}>
      <Icon size={15} aria-hidden />
    </span>
  );
}
