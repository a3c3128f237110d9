import { Plus, X } from "lucide-react";
import { Button } from "../../ui/Button";
import type { Rule } from "../api/rules";
import { cellText } from "../cells";

/** A value that has not been edited keeps its JSON type, since a hidden secret is restored only in an unchanged action. */
export interface Action {
  type: string;
  properties: { name: string; value: unknown }[];
}

/** What each type needs, to start from. */
const STARTS: Record<string, Record<string, string>> = {
  log: {},
  mqtt: { server: "tcp://127.0.0.1:1883", topic: "" },
  rest: { url: "", method: "post" },
  kafka: { brokers: "localhost:9092", topic: "" },
  jdbc: { url: "", table: "" },
  file: { path: "" },
  memory: { topic: "" },
  nop: {},
};

function actionOf(type: string, properties: Record<string, unknown> | null | undefined): Action {
  return { type, properties: Object.entries(properties ?? {}).map(([name, value]) => ({ name, value })) };
}

export function actionsOf(actions: Rule["actions"]): Action[] {
  return actions.flatMap((action) => Object.entries(action).map(([type, properties]) => actionOf(type, properties)));
}

export function ruleActions(actions: Action[]): Rule["actions"] {
  return actions.map(({ type, properties }) => ({
    [type]: Object.fromEntries(properties.filter(({ name }) => name !== "").map(({ name, value }) => [name, value])),
  }));
}

export function ActionList({ actions, onChange }: { actions: Action[]; onChange: (actions: Action[]) => void }) {
  return (
    <>
      <div className="row">
        <h3 className="grow">Actions</h3>
        <Button icon={Plus} onClick={() => onChange([...actions, actionOf("log", {})])}>
          Add action
        </Button>
      </div>
      {actions.map((action, index) => (
        <ActionFields
          key={index}
          name={`${action.type}_${index}`}
          action={action}
          onChange={(changed) => onChange(actions.with(index, changed))}
          onRemove={actions.length > 1 ? () => onChange(actions.toSpliced(index, 1)) : undefined}
        />
      ))}
    </>
  );
}

interface FieldsProps {
  name: string;
  action: Action;
  onChange: (action: Action) => void;
  onRemove: (() => void) | undefined;
}

function ActionFields({ name, action: { type, properties }, onChange, onRemove }: FieldsProps) {
  const set = (changed: Action["properties"]) => onChange({ type, properties: changed });
  return (
    <div className="rule-action" role="group" aria-label={`Action ${name}`}>
      <select
        aria-label="Type"
        value={type}
        onChange={({ target }) => onChange(actionOf(target.value, STARTS[target.value]))}
      >
        {[...new Set([...Object.keys(STARTS), type])].map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
      <div>
        <Button look="quiet" icon={Plus} onClick={() => set([...properties, { name: "", value: "" }])}>
          Add property
        </Button>
      </div>
      <Button look="quiet" icon={X} label={`Remove ${name}`} disabled={!onRemove} onClick={onRemove} />
      {properties.map((property, index) => (
        <div key={index} className="rule-property">
          <input
            aria-label="Property"
            placeholder="Property"
            value={property.name}
            onChange={({ target }) => set(properties.with(index, { ...property, name: target.value }))}
          />
          <textarea
            rows={1}
            aria-label={`Value of ${property.name}`}
            value={cellText(property.value)}
            onChange={({ target }) => set(properties.with(index, { ...property, value: target.value }))}
          />
          <Button
            look="quiet"
            icon={X}
            label={`Remove ${property.name}`}
            onClick={() => set(properties.toSpliced(index, 1))}
          />
        </div>
      ))}
    </div>
  );
}
