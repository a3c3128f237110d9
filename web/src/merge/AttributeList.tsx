import { Plus, X } from "lucide-react";
import { useState } from "react";
import { ExpressionInput } from "../editor/ExpressionInput";
import { Button } from "../ui/Button";
import { RemarkList, remarksOn } from "../ui/Labelled";
import { ReorderList } from "../ui/ReorderList";
import { Section } from "../ui/Section";
import { AddAttributeDialog } from "./AddAttributeDialog";
import { AllOrSome } from "./AllOrSome";
import { withField, type Attribute } from "./attributes";
import { mergeCompletions } from "./completions";
import { inputsOf, type MergeProps } from "./inputs";

export function AttributeList(props: MergeProps) {
  const all = props.node.settings.allAttributes ?? false;
  return (
    <Section title="Attributes">
      <AllOrSome all={all} onChange={(allAttributes) => props.onChange({ allAttributes })} />
      {all ? (
        <p className="hint">The key, every input's attributes, and the summary.</p>
      ) : (
        <SomeAttributes {...props} />
      )}
    </Section>
  );
}

function SomeAttributes(props: MergeProps) {
  const { node, check, onChange } = props;
  const [adding, setAdding] = useState(false);
  const attributes = node.settings.attributes ?? [];
  const choose = (chosen: Attribute[]) => onChange({ attributes: chosen });

  return (
    <>
      {attributes.length === 0 ? (
        <RemarkList remarks={remarksOn(check, "attributes")} />
      ) : (
        <ReorderList label="Chosen attributes" items={attributes} nameOf={({ name }) => name} onChange={choose}>
          {(attribute, index) => {
            const edit = (change: Partial<Attribute>) => choose(attributes.with(index, { ...attribute, ...change }));
            return (
              <>
                <div className="merge-attribute">
                  <input
                    aria-label={`Name of attribute ${index + 1}`}
                    aria-invalid={remarksOn(check, `attributes.${index}.name`).problems.length > 0}
                    spellCheck={false}
                    value={attribute.name}
                    onChange={(event) => edit({ name: event.target.value })}
                  />
                  {attribute.input === undefined ? (
                    <ExpressionInput
                      label={`Expression of attribute ${index + 1}`}
                      value={attribute.expression ?? ""}
                      completions={mergeCompletions(check)}
                      problems={remarksOn(check, `attributes.${index}.expression`).problems}
                      onChange={(expression) => edit({ expression })}
                    />
                  ) : (
                    <code className="merge-name" title={`${attribute.input}.${attribute.field}`}>
                      {attribute.input}.{attribute.field}
                    </code>
                  )}
                  <Button
                    look="quiet"
                    icon={X}
                    label={`Remove ${attribute.name}`}
                    onClick={() => choose(attributes.toSpliced(index, 1))}
                  />
                </div>
                <RemarkList remarks={remarksOn(check, `attributes.${index}`)} />
              </>
            );
          }}
        </ReorderList>
      )}
      <div className="row">
        <SourceAttributePicker {...props} />
        <Button icon={Plus} onClick={() => setAdding(true)}>
          Add Attribute
        </Button>
      </div>
      <label className="merge-choice">
        <input
          type="checkbox"
          checked={node.settings.summary ?? false}
          onChange={(event) => onChange({ summary: event.target.checked })}
        />
        Add the summary: counts and status
      </label>
      {adding && <AddAttributeDialog {...props} onClose={() => setAdding(false)} />}
    </>
  );
}

/** What dragging an attribute onto the node does, for the keyboard. */
function SourceAttributePicker(props: MergeProps) {
  const attributes = props.node.settings.attributes ?? [];
  return (
    <select
      className="grow"
      aria-label="Add an attribute of a source"
      value=""
      onChange={(event) => {
        const [port, field] = JSON.parse(event.target.value) as [string, string];
        props.onChange({ attributes: withField(attributes, port, field) });
      }}
    >
      <option value="">From a source…</option>
      {inputsOf(props).map(({ port, name, fields }) => (
        <optgroup key={port} label={`${port}: ${name}`}>
          {fields
            .filter((field) => !attributes.some((one) => one.input === port && one.field === field.name))
            .map((field) => (
              <option key={field.name} value={JSON.stringify([port, field.name])}>
                {field.name}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}
