import { Plus, X } from "lucide-react";
import { useState, type SubmitEvent } from "react";
import type { Properties } from "../api/canvas";
import type { NodeCheck } from "../api/check";
import { Button } from "../ui/Button";
import { RemarkList, remarksOn } from "../ui/Labelled";
import { isSecret, type Property } from "./connectors";
import { SelectField, TextField } from "./controls";

export interface PropertiesProps {
  properties: Properties;
  check: NodeCheck | undefined;
  onChange: (properties: Properties) => void;
}

/** An empty value leaves the property out. */
export function withProperty(properties: Properties, name: string, value: string): Properties {
  return Object.fromEntries(
    Object.entries({ ...properties, [name]: value }).filter(([key]) => key !== name || value !== ""),
  );
}

export function PropertyFields({ usual, properties, check, onChange }: PropertiesProps & { usual: Property[] }) {
  return usual.map(({ name, label, hint, placeholder, choices }) => {
    const field = {
      label,
      hint,
      remarks: remarksOn(check, `properties.${name}`),
      onChange: (value: string) => onChange(withProperty(properties, name, value)),
    };
    const value = properties[name] ?? "";
    return choices ? (
      <SelectField
        key={name}
        {...field}
        value={value === choices[0] ? "" : value}
        options={choices.map((choice, index) => [index === 0 ? "" : choice, choice])}
      />
    ) : (
      <TextField key={name} {...field} value={value} placeholder={placeholder} secret={isSecret(name)} />
    );
  });
}

/** The properties that have no field of their own, and what is wrong with any that are not there at all. */
export function OtherProperties({ shown, properties, check, onChange }: PropertiesProps & { shown: string[] }) {
  const [typed, setTyped] = useState("");
  const others = Object.keys(properties).filter((name) => !shown.includes(name));
  const hasField = [...shown, ...others].map((name) => `properties.${name}`);
  const { problems, warnings } = remarksOn(check, "properties");
  const homeless = ({ setting }: { setting: string }) => !hasField.includes(setting);
  const name = typed.trim().toUpperCase();

  function add(event: SubmitEvent) {
    event.preventDefault();
    onChange({ [name]: "", ...properties });
    setTyped("");
  }

  return (
    <fieldset className="form-group">
      <legend>Other properties</legend>
      {others.map((other) => (
        <div key={other} className="other-property">
          <TextField
            label={other}
            secret={isSecret(other)}
            value={properties[other]}
            remarks={remarksOn(check, `properties.${other}`)}
            onChange={(value) => onChange({ ...properties, [other]: value })}
          />
          <Button
            look="quiet"
            icon={X}
            label={`Remove ${other}`}
            onClick={() => onChange(withProperty(properties, other, ""))}
          />
        </div>
      ))}
      <form className="row" onSubmit={add}>
        <input
          aria-label="New property"
          placeholder="A property's name"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" icon={Plus} label="Add property" disabled={name === ""} />
      </form>
      <RemarkList remarks={{ problems: problems.filter(homeless), warnings: warnings.filter(homeless) }} />
    </fieldset>
  );
}
