import { Plus, X } from "lucide-react";
import { Fragment, useState } from "react";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { FieldPicker } from "../ui/FieldPicker";
import { RemarkList, remarksOn } from "../ui/Labelled";
import { Notice } from "../ui/Notice";
import { SaveOrCancel } from "../ui/SaveOrCancel";
import { inputName, SIDE_NAMES, SIDES, type JoinProps } from "./sides";
import { Suggestions, type Pair } from "./Suggestions";

const isBlank = (pair: Pair) => pair.left === "" && pair.right === "";
const isHalf = (pair: Pair) => (pair.left === "") !== (pair.right === "");

export function JoinFieldsDialog({ onClose, ...props }: JoinProps & { onClose: () => void }) {
  const { node, check, onChange } = props;
  const applied = node.settings.fields ?? [];
  const [pairs, setPairs] = useState(applied);
  const [refused, setRefused] = useState(false);

  function update() {
    if (pairs.some(isHalf)) {
      setRefused(true);
    } else {
      onChange({ fields: pairs.filter((pair) => !isBlank(pair)) });
      onClose();
    }
  }

  return (
    <Dialog
      title="Join Fields"
      width={640}
      onClose={onClose}
      actions={<SaveOrCancel label="Update" onSave={update} onCancel={onClose} />}
    >
      <p className="soft">
        Two records are partners when they agree in every pair. A loose pair ignores case, spaces and leading zeros.
      </p>
      {pairs.length > 0 && (
        <div className="join-pair" aria-hidden>
          {SIDES.map((side) => (
            <h3 key={side} className={side}>
              {SIDE_NAMES[side]}: {inputName(props, side) ?? "not connected"}
            </h3>
          ))}
        </div>
      )}
      {pairs.map((pair, index) => {
        const edit = (change: Partial<Pair>) => setPairs(pairs.with(index, { ...pair, ...change }));
        return (
          <div key={index} className="labelled" role="group" aria-label={`Pair ${index + 1}`}>
            <div className="join-pair">
              {SIDES.map((side) => (
                <Fragment key={side}>
                  {side === "right" && <span aria-hidden>=</span>}
                  <FieldPicker
                    aria-label={`${SIDE_NAMES[side]} field`}
                    aria-invalid={refused && isHalf(pair) && pair[side] === ""}
                    fields={check?.inputs[side]?.fields ?? []}
                    open={check?.live ?? false}
                    value={pair[side]}
                    onChange={(name) => edit({ [side]: name })}
                  />
                </Fragment>
              ))}
              <label className="row">
                <input
                  type="checkbox"
                  role="switch"
                  checked={pair.loose ?? false}
                  onChange={(event) => edit({ loose: event.target.checked })}
                />
                Loose
              </label>
              <Button look="quiet" icon={X} label="Remove" onClick={() => setPairs(pairs.toSpliced(index, 1))} />
            </div>
            {refused && isHalf(pair) && <Notice tone="danger">Choose a field on each side.</Notice>}
            {/* The server's remarks are about the pairs as they were applied. */}
            {applied.includes(pair) && <RemarkList remarks={remarksOn(check, `fields.${applied.indexOf(pair)}`)} />}
          </div>
        );
      })}
      <div>
        <Button icon={Plus} onClick={() => setPairs([...pairs, { left: "", right: "" }])}>
          Add Field
        </Button>
      </div>
      <Suggestions
        check={check}
        pairs={pairs}
        most={4}
        onChoose={(chosen) => setPairs([...pairs.filter((pair) => !isBlank(pair)), chosen])}
      />
    </Dialog>
  );
}
