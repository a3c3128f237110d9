import type { ReactNode } from "react";
import type { Field, NodeCheck } from "../api/check";
import type { Suggestion } from "../editor/sqlEditing";
import { Labelled, RemarkList, type Remarks } from "../ui/Labelled";

interface Props<Value> {
  label: string;
  hint?: ReactNode;
  remarks?: Remarks;
  value: Value | undefined;
  onChange: (value: Value) => void;
}

export function TextField({
  value = "",
  onChange,
  placeholder,
  secret,
  ...labelled
}: Props<string> & { placeholder?: string; secret?: boolean }) {
  return (
    <Labelled {...labelled}>
      {(control) => (
        <input
          {...control}
          type={secret ? "password" : "text"}
          autoComplete={secret ? "new-password" : "off"}
          spellCheck={false}
          placeholder={placeholder}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Labelled>
  );
}

/** The options are values with their labels. A value that is not among them is shown too, so that none is hidden. */
export function SelectField<Value extends string>({
  value,
  onChange,
  options,
  ...labelled
}: Props<Value> & { options: (readonly [Value, string])[] }) {
  const shown =
    value === undefined || options.some(([option]) => option === value) ? options : [...options, [value, value]];
  return (
    <Labelled {...labelled}>
      {(control) => (
        <select {...control} value={value ?? ""} onChange={(event) => onChange(event.target.value as Value)}>
          {shown.map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function optionsOf<Value extends string>(choices: Record<Value, { label: string }>): [Value, string][] {
  return (Object.keys(choices) as Value[]).map((value) => [value, choices[value].label]);
}

/** Any number of the input's fields. */
export function FieldChoice({
  label,
  hint,
  remarks,
  value = [],
  onChange,
  fields,
}: Props<string[]> & { fields: Field[] }) {
  const names = [...new Set([...fields.map(({ name }) => name), ...value])];
  return (
    <fieldset className="form-group">
      <legend>{label}</legend>
      <div className="field-choice">
        {names.map((name) => (
          <label key={name} className="row">
            <input
              type="checkbox"
              checked={value.includes(name)}
              onChange={({ target }) =>
                onChange(target.checked ? [...value, name] : value.filter((other) => other !== name))
              }
            />
            {name}
          </label>
        ))}
      </div>
      <p className="hint">{names.length === 0 ? "The input's fields are listed once they are known." : hint}</p>
      <RemarkList remarks={remarks} />
    </fieldset>
  );
}

export function inputFields(check: NodeCheck | undefined): Field[] {
  return check?.inputs.in?.fields ?? [];
}

export function completionsOf(fields: Field[]): Suggestion[] {
  return fields.map(({ sql, type }) => ({ label: sql, detail: type }));
}

/** The remarks about a list as a whole, without those about its items. */
export function remarksExactlyOn(check: NodeCheck | undefined, setting: string): Remarks {
  return {
    problems: check?.problems.filter((remark) => remark.setting === setting) ?? [],
    warnings: check?.warnings.filter((remark) => remark.setting === setting) ?? [],
  };
}
