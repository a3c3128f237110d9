import { ChevronDown, ChevronRight, GripVertical, KeyRound, Plus, Sparkles, X } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button";
import { RemarkList, type Remarks } from "../ui/Labelled";
import { Badge, Notice } from "../ui/Notice";
import { startAttributeDrag } from "./attributeDrag";
import type { Keys, MergeInput } from "./inputs";
import "./merge.css";
import { useAttributeDrop } from "./useAttributeDrop";

interface Props {
  input: MergeInput;
  value: Keys[string];
  likelyKey?: string;
  /** Whether the input may have attributes that no sample has shown. */
  open: boolean;
  listedAtFirst: boolean;
  problem?: string;
  remarks?: Remarks;
  onChange: (value: Keys[string]) => void;
}

/** One input of a merge: its attributes, and the box into which those of its key are dragged. */
export function KeyCard({ input, value, likelyKey, open, listedAtFirst, problem, remarks, onChange }: Props) {
  const [listed, setListed] = useState(listedAtFirst);
  const [stranger, setStranger] = useState<string>();
  const key = value.key ?? [];

  function add(field: string) {
    setStranger(undefined);
    if (!key.includes(field)) {
      onChange({ ...value, key: [...key, field] });
    }
  }

  const remove = (field: string) => onChange({ ...value, key: key.filter((part) => part !== field) });
  const toggle = (field: string) => (key.includes(field) ? remove(field) : add(field));
  const drop = useAttributeDrop(({ node, field }) => (node === input.node ? add(field) : setStranger(field)));

  return (
    <div className="merge-card" role="group" aria-label={input.name}>
      <h3 className="row">
        <Badge tone="accent">{input.port}</Badge> <span className="merge-name">{input.name}</span>
      </h3>
      <div className="merge-key" role="group" aria-label={`Key of ${input.name}`} {...drop}>
        {key.length === 0 && <span className="soft">Drag the key attributes here</span>}
        {key.map((field) => (
          <span key={field} className="merge-chip">
            <KeyRound size={12} aria-hidden />
            <span className="merge-name">{field}</span>
            <Button look="quiet" icon={X} label={`Remove ${field} from the key`} onClick={() => remove(field)} />
          </span>
        ))}
      </div>
      {stranger !== undefined && <Notice tone="danger">{stranger} is an attribute of another input.</Notice>}
      {problem && <Notice tone="danger">{problem}</Notice>}
      <RemarkList remarks={remarks} />
      {likelyKey !== undefined && (
        <Button
          className="merge-likely"
          icon={Sparkles}
          aria-pressed={key.includes(likelyKey)}
          onClick={() => toggle(likelyKey)}
        >
          Likely key: {likelyKey}
        </Button>
      )}
      <label className="merge-choice" title="Its repeats are not duplicates, and its numbers are summed when compared.">
        <input
          type="checkbox"
          checked={value.many ?? false}
          onChange={(event) => onChange({ ...value, many: event.target.checked })}
        />
        A key may repeat here
      </label>
      <Button
        look="quiet"
        className="merge-toggle"
        icon={listed ? ChevronDown : ChevronRight}
        aria-expanded={listed}
        onClick={() => setListed(!listed)}
      >
        Show the List of Attributes
      </Button>
      {listed && input.fields.length > 0 && (
        <ul className="merge-attributes" aria-label={`Attributes of ${input.name}`}>
          {input.fields.map(({ name, samples }) => (
            <li
              key={name}
              draggable
              onDragStart={(event) => startAttributeDrag(event, { node: input.node, field: name })}
            >
              <GripVertical size={14} aria-hidden />
              <span className="merge-name">{name}</span>
              <span className="merge-name grow hint">{samples.join(", ")}</span>
              <Button
                look="quiet"
                icon={key.includes(name) ? KeyRound : Plus}
                label={`Use ${name} as key`}
                aria-pressed={key.includes(name)}
                onClick={() => toggle(name)}
              />
            </li>
          ))}
        </ul>
      )}
      {(input.fields.length === 0 || (listed && open)) && <TypedAttribute onAdd={add} />}
    </div>
  );
}

function TypedAttribute({ onAdd }: { onAdd: (field: string) => void }) {
  const [text, setText] = useState("");

  function add() {
    if (text.trim() !== "") {
      onAdd(text.trim());
      setText("");
    }
  }

  return (
    <div className="row">
      <input
        aria-label="Key attribute that no sample has shown"
        placeholder="Type an attribute's name"
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && add()}
      />
      <Button icon={Plus} label="Add to the key" disabled={text.trim() === ""} onClick={add} />
    </div>
  );
}
