import { Plus } from "lucide-react";
import { useState } from "react";
import type { Side } from "../api/canvas";
import { Button } from "../ui/Button";
import { SIDE_NAMES, SIDES } from "./sides";

/** Names a field of a feed that no sample has shown. */
export function UnseenField({ onAdd }: { onAdd: (side: Side, field: string) => void }) {
  const [side, setSide] = useState<Side>("left");
  const [field, setField] = useState("");

  function add() {
    if (field.trim() !== "") {
      onAdd(side, field.trim());
      setField("");
    }
  }

  return (
    <div className="join-unseen">
      <select aria-label="Input of another field" value={side} onChange={({ target }) => setSide(target.value as Side)}>
        {SIDES.map((value) => (
          <option key={value} value={value}>
            {SIDE_NAMES[value]}
          </option>
        ))}
      </select>
      <input
        aria-label="Another field"
        placeholder="Another field"
        spellCheck={false}
        value={field}
        onChange={(event) => setField(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && add()}
      />
      <Button look="quiet" icon={Plus} label="Add to the output" disabled={field.trim() === ""} onClick={add} />
    </div>
  );
}
