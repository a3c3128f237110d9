import { useEffect, useState } from "react";
import type { Side } from "../api/canvas";
import { Dialog } from "../ui/Dialog";
import { FieldPicker } from "../ui/FieldPicker";
import { Labelled, remarksOn, type Remarks } from "../ui/Labelled";
import { SaveOrCancel } from "../ui/SaveOrCancel";
import { inputName, type JoinProps } from "./sides";
import { readWatermark, type Watermark, type WatermarkDraft } from "./watermark";

interface Props extends JoinProps {
  side: Side;
  onClose: () => void;
}

/** A complete watermark goes on the canvas at once, so that the server's refusal can be shown at its field. */
export function WatermarkDialog({ side, onClose, ...props }: Props) {
  const { node, check, onChange } = props;
  const { watermarks } = node.settings;
  const [original] = useState(watermarks?.[side]);
  const [draft, setDraft] = useState({ field: original?.field ?? "", seconds: String(original?.seconds ?? "") });
  const [saving, setSaving] = useState(false);

  const reading = readWatermark(draft);
  const fields = check?.inputs[side]?.fields ?? [];
  const candidates = fields.filter((field) => field.readsAsTime || field.computed);
  const sample = fields.find((field) => field.name === draft.field)?.samples[0];
  const accepted = "watermark" in reading && remarksOn(check, `watermarks.${side}`).problems.length === 0;

  // A refusal may be of the previous value, and about to go, so saving waits for that instead of failing.
  useEffect(() => {
    if (saving && accepted) {
      onClose();
    }
  }, [saving, accepted, onClose]);

  function apply(watermark: Watermark | undefined) {
    if (watermark !== watermarks?.[side]) {
      onChange({ watermarks: { ...watermarks, [side]: watermark } });
    }
  }

  function edit(change: Partial<WatermarkDraft>) {
    const edited = { ...draft, ...change };
    const next = readWatermark(edited);
    setDraft(edited);
    setSaving(false);
    if ("watermark" in next) {
      apply(next.watermark);
    }
  }

  function cancel() {
    apply(original);
    onClose();
  }

  function remarksAt(control: keyof WatermarkDraft): Remarks {
    if ("watermark" in reading) {
      return remarksOn(check, `watermarks.${side}.${control}`);
    }
    const isShown = saving && reading.control === control;
    return { problems: isShown ? [{ setting: control, message: reading.problem }] : [], warnings: [] };
  }

  function fieldHint() {
    if (sample !== undefined) {
      return `Such as ${sample}`;
    }
    return fields.length > 0 && candidates.length === 0
      ? "None of this input's fields reads as a date, a time or an epoch."
      : "A field that holds a date, a time or an epoch.";
  }

  return (
    <Dialog
      title={`Configure the ${side} input: ${inputName(props, side) ?? ""}`}
      width={440}
      onClose={cancel}
      actions={<SaveOrCancel onSave={() => setSaving(true)} onCancel={cancel} />}
    >
      <Labelled label="Watermark Time Field" hint={fieldHint()} remarks={remarksAt("field")}>
        {(control) => (
          <FieldPicker
            {...control}
            fields={candidates}
            open={check?.live ?? false}
            none="None"
            value={draft.field}
            onChange={(field) => edit({ field })}
          />
        )}
      </Labelled>
      <Labelled
        label="Watermark Window Threshold"
        hint="Seconds to wait for late events. Any that come later are set aside, and counted as late."
        remarks={remarksAt("seconds")}
      >
        {(control) => (
          <input
            {...control}
            inputMode="decimal"
            value={draft.seconds}
            onChange={(event) => edit({ seconds: event.target.value })}
            onKeyDown={(event) => {
              if (event.key === "Enter") {
                // Otherwise the key goes on to press the button that gets the focus back.
                event.preventDefault();
                setSaving(true);
              }
            }}
          />
        )}
      </Labelled>
    </Dialog>
  );
}
