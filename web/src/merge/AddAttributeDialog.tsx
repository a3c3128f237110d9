import { useState } from "react";
import { ExpressionInput } from "../editor/ExpressionInput";
import { Dialog } from "../ui/Dialog";
import { Labelled } from "../ui/Labelled";
import { SaveOrCancel } from "../ui/SaveOrCancel";
import { mergeCompletions } from "./completions";
import type { MergeProps } from "./inputs";

const NO_EXPRESSION = { setting: "expression", message: "Give it an expression, such as _key." };

export function AddAttributeDialog({ node, check, onChange, onClose }: MergeProps & { onClose: () => void }) {
  const [name, setName] = useState("");
  const [expression, setExpression] = useState("");
  const [refused, setRefused] = useState(false);
  const isEmpty = expression.trim() === "";

  function save() {
    if (isEmpty) {
      setRefused(true);
    } else {
      const added = { name: name.trim() || expression.trim(), expression };
      onChange({ attributes: [...(node.settings.attributes ?? []), added] });
      onClose();
    }
  }

  return (
    <Dialog title="Add Attribute" onClose={onClose} actions={<SaveOrCancel onSave={save} onCancel={onClose} />}>
      <Labelled label="Name" hint="Left empty, it is named by its expression.">
        {(control) => <input {...control} value={name} onChange={(event) => setName(event.target.value)} />}
      </Labelled>
      <Labelled
        label="Expression"
        hint={
          <>
            <code>_key</code> is the row's key, from whichever input has it. Ctrl+Space lists what else there is.
          </>
        }
        remarks={{ problems: refused && isEmpty ? [NO_EXPRESSION] : [], warnings: [] }}
      >
        {(control) => (
          <ExpressionInput
            {...control}
            label="Expression"
            value={expression}
            completions={mergeCompletions(check)}
            problems={[]}
            onChange={setExpression}
          />
        )}
      </Labelled>
    </Dialog>
  );
}
