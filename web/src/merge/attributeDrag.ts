import type { MergeSettings, NodeOf } from "../api/canvas";
import type { NodeCheck } from "../api/check";
import { withField } from "./attributes";

const MEDIA_TYPE = "application/x-braid-attribute";

/** The browser's own drag event, or React's. */
type Drag = Pick<DragEvent, "dataTransfer">;

/** A node's id, and the name of one of its fields. */
export interface DraggedAttribute {
  node: string;
  field: string;
}

export function startAttributeDrag({ dataTransfer }: Drag, attribute: DraggedAttribute): void {
  if (dataTransfer) {
    dataTransfer.setData(MEDIA_TYPE, JSON.stringify(attribute));
    dataTransfer.effectAllowed = "copy";
  }
}

/** All that a browser tells of a drag before the drop. */
export function isAttributeDrag({ dataTransfer }: Drag): boolean {
  return dataTransfer?.types.includes(MEDIA_TYPE) ?? false;
}

export function draggedAttribute({ dataTransfer }: Drag): DraggedAttribute | undefined {
  const text = dataTransfer?.getData(MEDIA_TYPE);
  return text ? (JSON.parse(text) as DraggedAttribute) : undefined;
}

/** The change that a drop on a merge makes: none unless it is an attribute of one of its inputs. */
export function attributeDropped(
  event: Drag,
  node: NodeOf<"merge">,
  check: NodeCheck | undefined,
): Partial<MergeSettings> | undefined {
  const dragged = draggedAttribute(event);
  const port = Object.entries(check?.inputs ?? {}).find(([, input]) => input.node === dragged?.node)?.[0];
  if (dragged === undefined || port === undefined) {
    return undefined;
  }
  const { allAttributes, attributes = [] } = node.settings;
  return allAttributes ? {} : { attributes: withField(attributes, port, dragged.field) };
}
