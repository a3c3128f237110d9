import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { ExpressionInput } from "../editor/ExpressionInput";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Labelled, RemarkList, remarksOn } from "../ui/Labelled";
import { SaveOrCancel } from "../ui/SaveOrCancel";
import type { JoinProps } from "./sides";

export function AdvancedCriteria(props: JoinProps) {
  const [open, setOpen] = useState(false);
  const criteria = props.node.settings.criteria ?? "";
  const remarks = remarksOn(props.check, "criteria");
  return (
    <div className="section">
      <Button icon={SlidersHorizontal} onClick={() => setOpen(true)}>
        Advanced
      </Button>
      <textarea
        className="join-criteria"
        readOnly
        rows={1}
        aria-label="Advanced criteria"
        aria-invalid={remarks.problems.length > 0}
        placeholder="No further criteria"
        value={criteria}
        onClick={() => setOpen(true)}
      />
      <RemarkList remarks={remarks} />
      {open && <AdvancedDialog {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** What is typed goes on the canvas at once, so that the server checks it, and cancelling takes it back. */
function AdvancedDialog({ node, check, onChange, onClose }: JoinProps & { onClose: () => void }) {
  const { criteria } = node.settings;
  const [original] = useState(criteria);
  const remarks = remarksOn(check, "criteria");
  const completions = Object.values(check?.inputs ?? {}).flatMap(({ alias, fields }) =>
    fields.map((field) => ({ label: `${alias}.${field.sql}`, detail: field.type })),
  );
  const left = check?.inputs.left?.alias ?? "a";
  const right = check?.inputs.right?.alias ?? "b";

  function cancel() {
    if (criteria !== original) {
      onChange({ criteria: original });
    }
    onClose();
  }

  return (
    <Dialog title="Advanced" width={620} onClose={cancel} actions={<SaveOrCancel onSave={onClose} onCancel={cancel} />}>
      <Labelled
        label="Criteria"
        hint={
          <>
            What partners must meet besides the join fields. The left input is <code>{left}</code> and the right is{" "}
            <code>{right}</code>. Ctrl+Space lists their fields.
          </>
        }
        remarks={remarks}
      >
        {(control) => (
          <ExpressionInput
            {...control}
            label="Criteria"
            value={criteria ?? ""}
            placeholder={`${right}.amount >= ${left}.amount`}
            completions={completions}
            problems={remarks.problems}
            onChange={(text) => onChange({ criteria: text })}
          />
        )}
      </Labelled>
      <p className="hint">
        Criteria can bound time too: <code>{`${right}.ts BETWEEN ${left}.ts AND ${left}.ts + 5m`}</code>
      </p>
    </Dialog>
  );
}
