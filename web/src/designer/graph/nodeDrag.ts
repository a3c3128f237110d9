import type { DragEvent } from "react";
import type { NodeType } from "../../api/canvas";
import { NODE_TYPES } from "../nodeKinds";

const MEDIA_TYPE = "application/x-braid-node";

export function startNodeDrag({ dataTransfer }: DragEvent, type: NodeType): void {
  dataTransfer.setData(MEDIA_TYPE, type);
  dataTransfer.effectAllowed = "copy";
}

export function isNodeDrag({ dataTransfer }: DragEvent): boolean {
  return dataTransfer.types.includes(MEDIA_TYPE);
}

export function draggedNodeType({ dataTransfer }: DragEvent): NodeType | undefined {
  return NODE_TYPES.find((type) => type === dataTransfer.getData(MEDIA_TYPE));
}
