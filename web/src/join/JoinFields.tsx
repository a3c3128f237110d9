import { KeyRound } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button";
import { RemarkList, remarksOn } from "../ui/Labelled";
import { Badge } from "../ui/Notice";
import { JoinFieldsDialog } from "./JoinFieldsDialog";
import type { JoinProps } from "./sides";
import { Suggestions } from "./Suggestions";

export function JoinFields(props: JoinProps) {
  const { node, check, onChange } = props;
  const [open, setOpen] = useState(false);
  const pairs = node.settings.fields ?? [];
  return (
    <div className="section">
      <Button icon={KeyRound} onClick={() => setOpen(true)}>
        Join Fields
      </Button>
      {pairs.length > 0 && (
        <ul className="join-pairs" aria-label="Pairs of join fields">
          {pairs.map((pair, index) => (
            <li key={index}>
              <code>{pair.left}</code> = <code>{pair.right}</code> {pair.loose && <Badge>loose</Badge>}
            </li>
          ))}
        </ul>
      )}
      <RemarkList remarks={remarksOn(check, "fields")} />
      {pairs.length === 0 && (
        <Suggestions check={check} pairs={pairs} most={2} onChoose={(pair) => onChange({ fields: [pair] })} />
      )}
      {open && <JoinFieldsDialog {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}
