import { Code, Combine, Redo2, Undo2 } from "lucide-react";
import { Button } from "../../ui/Button";
import { useDesigner, useSession } from "../session/context";
import { mergeableNodes } from "../session/Editor";
import { RunControls, RunStatus } from "./RunControls";
import { SaveMark } from "./SaveMark";

export function Toolbar() {
  const { editor, store } = useSession();
  const { past, present, future } = useDesigner((state) => state.history);
  const canMerge = useDesigner((state) => mergeableNodes(state).length > 0);
  return (
    <header className="designer-toolbar row">
      <input
        className="canvas-name"
        aria-label="Canvas name"
        value={present.name}
        onChange={(event) => editor.renameCanvas(event.target.value)}
      />
      <Button look="quiet" icon={Undo2} label="Undo" disabled={past.length === 0} onClick={() => editor.undo()} />
      <Button look="quiet" icon={Redo2} label="Redo" disabled={future.length === 0} onClick={() => editor.redo()} />
      <SaveMark />
      {canMerge && (
        <Button icon={Combine} onClick={() => store.setState({ dialog: "merge" })}>
          Merge Selected Streams
        </Button>
      )}
      <div className="grow" />
      <RunStatus />
      <Button icon={Code} disabled={present.nodes.length === 0} onClick={() => store.setState({ dialog: "sql" })}>
        Show SQL
      </Button>
      <RunControls />
    </header>
  );
}
