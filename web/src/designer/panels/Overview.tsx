import { CircleAlert, TriangleAlert } from "lucide-react";
import { NodeIcon } from "../NodeIcon";
import { useCanvas, useDesigner, useSession } from "../session/context";
import { MODIFIER } from "../useShortcuts";

const SHORTCUTS = [
  ["Run", `${MODIFIER}Enter`],
  ["Select several", "Shift+click"],
  ["Move", "Arrow keys"],
  ["Copy, paste", `${MODIFIER}C, ${MODIFIER}V`],
  ["Undo, redo", `${MODIFIER}Z, ${MODIFIER}Y`],
  ["Delete", "Del"],
];

/** What the inspector shows unless one node is selected. */
export function Overview() {
  const { editor } = useSession();
  const { nodes } = useCanvas();
  const check = useDesigner((state) => state.check);
  const selection = useDesigner((state) => state.selection);
  return (
    <>
      <div className="inspector-head row">
        <h2>{selection.length > 1 ? `${selection.length} selected` : "Nodes"}</h2>
      </div>
      <div className="inspector-body stack">
        <p className="hint">Select a node to set it up. Drag from one node's port to another's to connect them.</p>
        <div>
          {nodes.map(({ id, type, name }) => (
            <button
              key={id}
              type="button"
              className="palette-item row"
              aria-pressed={selection.includes(id)}
              onClick={(event) => (event.shiftKey ? editor.toggle(id) : editor.select([id]))}
            >
              <NodeIcon type={type} />
              <span className="grow">{name}</span>
              {check?.nodes[id]?.problems.length ? (
                <CircleAlert size={14} color="var(--danger)" role="img" aria-label="has a problem" />
              ) : (
                Boolean(check?.nodes[id]?.warnings.length) && (
                  <TriangleAlert size={14} color="var(--warning)" role="img" aria-label="has a warning" />
                )
              )}
            </button>
          ))}
        </div>
        <dl className="shortcuts hint">
          {SHORTCUTS.map(([action, keys]) => (
            <div key={action} className="row">
              <dt className="grow">{action}</dt>
              <dd>{keys}</dd>
            </div>
          ))}
        </dl>
      </div>
    </>
  );
}
