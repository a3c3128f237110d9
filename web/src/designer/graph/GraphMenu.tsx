import { useReactFlow } from "@xyflow/react";
import { ClipboardPaste, Combine, Copy, CopyPlus, Maximize, Network, Play, SquareDashed, Trash2 } from "lucide-react";
import { Menu, type MenuItem } from "../../ui/Menu";
import type { Point } from "../document/edits";
import { useSession } from "../session/context";
import { mergeableNodes } from "../session/Editor";
import { MODIFIER } from "../useShortcuts";
import { FIT } from "./useKeepInView";
import { useTidy } from "./ViewControls";

export interface MenuRequest {
  on: "background" | "node" | "edge";
  id?: string;
  at: Point;
}

export function GraphMenu({ request: { on, id, at }, onClose }: { request: MenuRequest; onClose: () => void }) {
  const { editor, runner, store } = useSession();
  const { screenToFlowPosition, fitView } = useReactFlow();
  const tidy = useTidy();

  const merge: MenuItem[] =
    mergeableNodes(store.getState()).length > 0
      ? [{ label: "Merge Selected Streams", icon: Combine, action: () => store.setState({ dialog: "merge" }) }]
      : [];
  const remove = { label: "Delete", icon: Trash2, shortcut: "Del", action: () => editor.remove() };
  const items: Record<MenuRequest["on"], MenuItem[]> = {
    background: [
      ...merge,
      {
        label: "Paste",
        icon: ClipboardPaste,
        shortcut: `${MODIFIER}V`,
        disabled: !editor.canPaste(),
        action: () => editor.paste(screenToFlowPosition(at)),
      },
      { label: "Select all", icon: SquareDashed, shortcut: `${MODIFIER}A`, action: () => editor.selectAll() },
      { label: "Tidy layout", icon: Network, action: tidy },
      { label: "Fit to view", icon: Maximize, action: () => void fitView(FIT) },
    ],
    node: [
      { label: "Run", icon: Play, shortcut: `${MODIFIER}Enter`, action: () => void runner.preview(id) },
      ...merge,
      { label: "Copy", icon: Copy, shortcut: `${MODIFIER}C`, action: () => editor.copy() },
      { label: "Duplicate", icon: CopyPlus, shortcut: `${MODIFIER}D`, action: () => editor.duplicate() },
      remove,
    ],
    edge: [remove],
  };
  return <Menu label={`Actions on the ${on}`} at={at} items={items[on]} onClose={onClose} />;
}
