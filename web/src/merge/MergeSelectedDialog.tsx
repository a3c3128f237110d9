import { useState } from "react";
import type { MergeSettings } from "../api/canvas";
import type { Field } from "../api/check";
import { numberedInput } from "../designer/document/ports";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Badge } from "../ui/Notice";
import { AllOrSome } from "./AllOrSome";
import { KEY_ATTRIBUTE, withField, type Attribute } from "./attributes";
import { type Keys } from "./inputs";
import { KeysDialog } from "./KeysDialog";

interface Props {
  /** In the order `in`, `in_2` and so on. */
  sources: { id: string; name: string; fields: Field[] }[];
  /** By node id. */
  likelyKeys: Record<string, string>;
  onSave: (settings: MergeSettings) => void;
  onClose: () => void;
}

/** A merge in one go: first its keys, then its attributes. */
export function MergeSelectedDialog({ sources, likelyKeys, onSave, onClose }: Props) {
  const inputs = sources.map(({ id, name, fields }, index) => ({ port: numberedInput(index), node: id, name, fields }));
  const [keys, setKeys] = useState<Keys>({});
  const [step, setStep] = useState<"keys" | "attributes">("keys");
  const [all, setAll] = useState(true);
  const [attributes, setAttributes] = useState<Attribute[]>([KEY_ATTRIBUTE]);

  if (step === "keys") {
    const likelyByPort = Object.fromEntries(inputs.map(({ port, node }) => [port, likelyKeys[node]]));
    return (
      <KeysDialog
        title="Merge Selected Streams"
        inputs={inputs}
        keys={keys}
        likelyKeys={likelyByPort}
        onSave={(saved) => {
          setKeys(saved);
          setStep("attributes");
        }}
        onClose={onClose}
      />
    );
  }

  const save = () => onSave(all ? { inputs: keys, allAttributes: true } : { inputs: keys, attributes, summary: true });

  return (
    <Dialog
      title="Attributes of the merge"
      width={640}
      onClose={onClose}
      actions={
        <>
          <Button onClick={() => setStep("keys")}>Back</Button>
          <Button look="primary" onClick={save}>
            Save
          </Button>
        </>
      }
    >
      <AllOrSome all={all} onChange={setAll} />
      <div className="merge-cards">
        {inputs.map(({ port, name, fields }) => (
          <div key={port} className="merge-card" role="group" aria-label={name}>
            <h3 className="row">
              <Badge tone="accent">{port}</Badge> <span className="merge-name">{name}</span>
            </h3>
            {fields.length === 0 && <p className="hint">No sample has shown its attributes yet.</p>}
            {fields.map(({ name: field }) => {
              const index = attributes.findIndex((one) => one.input === port && one.field === field);
              return (
                !keys[port]?.key?.includes(field) && (
                  <label key={field} className="merge-choice">
                    <input
                      type="checkbox"
                      disabled={all}
                      checked={all || index >= 0}
                      onChange={() =>
                        setAttributes(index < 0 ? withField(attributes, port, field) : attributes.toSpliced(index, 1))
                      }
                    />
                    <span className="merge-name">{field}</span>
                  </label>
                )
              );
            })}
          </div>
        ))}
      </div>
      <p className="hint">
        The result also has <code>_key</code>, each input's <code>_Count</code> and <code>_HasData</code>,{" "}
        <code>gridRowColor</code>, <code>_diff</code> and <code>_status</code>.
      </p>
    </Dialog>
  );
}
