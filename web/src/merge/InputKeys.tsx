import { KeyRound, Sparkles } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button";
import { RemarkList, remarksOn } from "../ui/Labelled";
import { Badge } from "../ui/Notice";
import { Section } from "../ui/Section";
import { inputsOf, type MergeProps } from "./inputs";
import { ConfigureInputDialog } from "./KeysDialog";

export function InputKeys(props: MergeProps) {
  const { node, check, onChange } = props;
  const [open, setOpen] = useState(false);
  const keys = node.settings.inputs ?? {};
  const inputs = inputsOf(props);
  const likely = inputs.flatMap(({ port }) => {
    const field = check?.likelyKeys?.[port];
    return field === undefined || keys[port]?.key?.length ? [] : [{ port, field }];
  });

  function takeLikelyKeys() {
    const taken = likely.map(({ port, field }) => [port, { ...keys[port], key: [field] }]);
    onChange({ inputs: { ...keys, ...Object.fromEntries(taken) } });
  }

  return (
    <Section title="Keys">
      {inputs.map(({ port, name }) => (
        <div key={port} className="labelled">
          <div className="row">
            <Badge tone="accent">{port}</Badge>
            <span className="merge-name grow">{name}</span>
            <code className="merge-name">{keys[port]?.key?.join(", ")}</code>
            {keys[port]?.many && <Badge>repeats</Badge>}
          </div>
          <RemarkList remarks={remarksOn(check, `inputs.${port}`)} />
        </div>
      ))}
      {likely.length > 0 && (
        <Button className="merge-likely" icon={Sparkles} onClick={takeLikelyKeys}>
          Use the likely {likely.length === 1 ? "key" : "keys"}: {likely.map(({ field }) => field).join(", ")}
        </Button>
      )}
      <Button icon={KeyRound} onClick={() => setOpen(true)}>
        Configure Input
      </Button>
      {open && <ConfigureInputDialog {...props} onClose={() => setOpen(false)} />}
    </Section>
  );
}
