import { Trash2 } from "lucide-react";
import type { CanvasNode } from "../../api/canvas";
import { NodeForm } from "../../forms/NodeForm";
import { FaultBoundary } from "../../shell/FaultBoundary";
import { Button } from "../../ui/Button";
import { Labelled, RemarkList, remarksOn } from "../../ui/Labelled";
import { nodeIn } from "../document/edits";
import { NodeIcon } from "../NodeIcon";
import { NODE_KINDS } from "../nodeKinds";
import { useDesigner, useFormProps, useSession } from "../session/context";
import { Inputs } from "./Inputs";
import { Overview } from "./Overview";

export function Inspector() {
  const empty = useDesigner((state) => state.history.present.nodes.length === 0);
  const node = useDesigner(({ selection, history }) =>
    selection.length === 1 ? nodeIn(history.present, selection[0]) : undefined,
  );
  return (
    !empty && (
      <aside key={node?.id} className="inspector nokey" aria-label="Inspector" tabIndex={-1}>
        {node ? <NodeSettings node={node} /> : <Overview />}
      </aside>
    )
  );
}

function NodeSettings({ node }: { node: CanvasNode }) {
  const session = useSession();
  const { editor } = session;
  const form = useFormProps(node);
  const { label, description } = NODE_KINDS[node.type];
  return (
    <>
      <div className="inspector-head row">
        <NodeIcon type={node.type} />
        <h2 className="grow">{label}</h2>
        <Button look="quiet" icon={Trash2} label="Delete node" onClick={() => editor.remove([node.id])} />
      </div>
      <div className="inspector-body stack">
        <p className="hint">{description}</p>
        <RemarkList remarks={remarksOn(form.check, "")} />
        <Labelled label="Display Name" remarks={remarksOn(form.check, "name")}>
          {(control) => (
            <input {...control} value={node.name} onChange={(event) => editor.rename(node.id, event.target.value)} />
          )}
        </Labelled>
        <Inputs node={node} check={form.check} />
        <FaultBoundary>
          <NodeForm {...form} savedCanvasId={() => session.savedId()} />
        </FaultBoundary>
      </div>
    </>
  );
}
