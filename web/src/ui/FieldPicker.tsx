import { useState } from "react";
import type { Field } from "../api/check";
import type { ControlProps } from "./Labelled";

interface Props extends Partial<ControlProps> {
  "aria-label"?: string;
  fields: Field[];
  value: string;
  /** Whether the input may have fields that no sample has shown, as a feed may. */
  open: boolean;
  /** What the empty choice is called. */
  none?: string;
  onChange: (name: string) => void;
}

/** No field can have this name. */
const ANOTHER = "\0";

/** Chooses one of an input's fields. A name that the input has not shown yet is typed. */
export function FieldPicker({ fields, value, open, none = "Choose a field", onChange, ...control }: Props) {
  const [choseToType, setChoseToType] = useState(false);

  if (choseToType || (open && fields.length === 0)) {
    return (
      <input
        {...control}
        autoFocus={choseToType}
        placeholder="Type the field's name"
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onBlur={() => setChoseToType(false)}
      />
    );
  }
  return (
    <select
      {...control}
      value={value}
      onChange={({ target }) => (target.value === ANOTHER ? setChoseToType(true) : onChange(target.value))}
    >
      <option value="">{none}</option>
      {fields.map((field) => (
        <option key={field.name} value={field.name}>
          {field.name} ({field.type ?? "computed"})
        </option>
      ))}
      {value !== "" && fields.every((field) => field.name !== value) && <option value={value}>{value}</option>}
      {open && <option value={ANOTHER}>Type another name…</option>}
    </select>
  );
}
