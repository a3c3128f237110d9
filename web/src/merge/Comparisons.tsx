import { Plus, X } from "lucide-react";
import type { MergeSettings } from "../api/canvas";
import { Button } from "../ui/Button";
import { FieldPicker } from "../ui/FieldPicker";
import { Labelled, remarksOn } from "../ui/Labelled";
import { Section } from "../ui/Section";
import { inputsOf, type MergeProps } from "./inputs";

type Comparison = NonNullable<MergeSettings["compare"]>[number];

export function Comparisons(props: MergeProps) {
  const { node, check, onChange } = props;
  const comparisons = node.settings.compare ?? [];
  const inputs = inputsOf(props);

  /** Inputs that have a field of the same name, and no choice yet, take it too. */
  function withChoice({ fields }: Comparison, port: string, name: string): Comparison["fields"] {
    const alike = inputs.filter((input) => !fields[input.port] && input.fields.some((field) => field.name === name));
    return { ...fields, ...Object.fromEntries(alike.map((input) => [input.port, name])), [port]: name };
  }

  return (
    <Section title="Fields to compare">
      {comparisons.length === 0 && <p className="hint">Mark the keys whose inputs disagree, such as on an amount.</p>}
      {comparisons.map((comparison, index) => {
        const edit = (change: Partial<Comparison>) =>
          onChange({ compare: comparisons.with(index, { ...comparison, ...change }) });
        return (
          <div key={index} className="merge-card merge-comparison" role="group" aria-label={`Comparison ${index + 1}`}>
            <Button
              look="quiet"
              icon={X}
              label="Remove"
              onClick={() => onChange({ compare: comparisons.toSpliced(index, 1) })}
            />
            {inputs.map(({ port, name, fields }) => (
              <Labelled key={port} label={name} remarks={remarksOn(check, `compare.${index}.fields.${port}`)}>
                {(control) => (
                  <FieldPicker
                    {...control}
                    fields={fields}
                    open={check?.live ?? false}
                    value={comparison.fields[port] ?? ""}
                    onChange={(field) => edit({ fields: withChoice(comparison, port, field) })}
                  />
                )}
              </Labelled>
            ))}
            <Labelled label="Tolerance" remarks={remarksOn(check, `compare.${index}.tolerance`)}>
              {(control) => (
                <input
                  {...control}
                  placeholder="None, or such as 0.01 or 2d"
                  value={comparison.tolerance ?? ""}
                  onChange={(event) => edit({ tolerance: event.target.value })}
                />
              )}
            </Labelled>
          </div>
        );
      })}
      <Button
        icon={Plus}
        disabled={inputs.length < 2}
        onClick={() => onChange({ compare: [...comparisons, { fields: {} }] })}
      >
        Add Comparison
      </Button>
    </Section>
  );
}
