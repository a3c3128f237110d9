import { useState } from "react";
import type { NodeCheck } from "../api/check";
import { Dialog } from "../ui/Dialog";
import { remarksOn } from "../ui/Labelled";
import { Notice } from "../ui/Notice";
import { SaveOrCancel } from "../ui/SaveOrCancel";
import { inputsOf, keyProblems, type Keys, type MergeInput, type MergeProps } from "./inputs";
import { KeyCard } from "./KeyCard";

interface Props {
  title: string;
  inputs: MergeInput[];
  keys: Keys;
  /** Missing while the node has yet to be made. */
  check?: NodeCheck;
  /** By port. */
  likelyKeys: Record<string, string | undefined> | undefined;
  onSave: (keys: Keys) => void;
  onClose: () => void;
}

const CARD_WIDTH = 300;

export function KeysDialog({ title, inputs, keys, check, likelyKeys, onSave, onClose }: Props) {
  const [draft, setDraft] = useState(keys);
  const [refused, setRefused] = useState(false);
  const problems = keyProblems(inputs, draft);
  const save = () => (Object.keys(problems).length === 0 ? onSave(draft) : setRefused(true));

  return (
    <Dialog
      title={title}
      width={40 + CARD_WIDTH * (inputs.length > 2 ? 3 : 2)}
      onClose={onClose}
      actions={<SaveOrCancel onSave={save} onCancel={onClose} />}
    >
      <p className="soft">
        There is one row for each key. Drag each source's key attributes into its box, in the same order.
      </p>
      {inputs.length < 2 && <Notice tone="accent">Connect two or more sources to this node.</Notice>}
      <div className="merge-cards">
        {inputs.map((input) => {
          const { port } = input;
          const isAsSaved = draft[port]?.key?.length && draft[port].key === keys[port]?.key;
          return (
            <KeyCard
              key={port}
              input={input}
              value={draft[port] ?? {}}
              likelyKey={likelyKeys?.[port]}
              open={check?.live ?? false}
              listedAtFirst={check === undefined}
              problem={refused ? problems[port] : undefined}
              remarks={isAsSaved ? remarksOn(check, `inputs.${port}`) : undefined}
              onChange={(value) => setDraft({ ...draft, [port]: value })}
            />
          );
        })}
      </div>
    </Dialog>
  );
}

export function ConfigureInputDialog({ onClose, ...props }: MergeProps & { onClose: () => void }) {
  return (
    <KeysDialog
      title="Configure Input"
      inputs={inputsOf(props)}
      keys={props.node.settings.inputs ?? {}}
      check={props.check}
      likelyKeys={props.check?.likelyKeys}
      onSave={(inputs) => {
        props.onChange({ inputs });
        onClose();
      }}
      onClose={onClose}
    />
  );
}
