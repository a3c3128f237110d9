import type { NodeOf, NodeType, SettingsByType } from "../api/canvas";
import type { NodeCheck } from "../api/check";

/** What the form of each type of node is given. */
export interface FormProps<Type extends NodeType> {
  node: NodeOf<Type>;
  /** It follows a change by a moment, and is missing until the first has come. */
  check: NodeCheck | undefined;
  /** The display name of another node. */
  nameOf: (nodeId: string) => string;
  /** Replaces the settings of the same names, as one step that can be undone. */
  onChange: (settings: Partial<SettingsByType[Type]>) => void;
}
