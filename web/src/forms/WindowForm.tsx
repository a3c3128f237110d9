import type { WindowSettings } from "../api/canvas";
import type { FormProps } from "../ui/form";
import { remarksOn } from "../ui/Labelled";
import { FieldChoice, inputFields, optionsOf, SelectField, TextField } from "./controls";
import { NamedExpressions } from "./NamedExpressions";

type Kind = NonNullable<WindowSettings["kind"]>;

/** `size` and `step` are what those settings are called for the kind. */
const KINDS: Record<Kind, { label: string; hint: string; size: string; step?: string }> = {
  tumbling: { label: "Tumbling", hint: "One after another, with no overlap.", size: "Length" },
  hopping: {
    label: "Hopping",
    hint: "A new one starts at each hop, so they can overlap.",
    size: "Length",
    step: "Hop",
  },
  sliding: { label: "Sliding", hint: "One ends at each record.", size: "Length" },
  session: {
    label: "Session",
    hint: "One ends when no record has come for the gap.",
    size: "Greatest length",
    step: "Gap",
  },
  count: { label: "Count", hint: "One for every so many records.", size: "Records" },
};

export function WindowForm({ node: { settings }, check, onChange }: FormProps<"window">) {
  const { kind = "tumbling" } = settings;
  const { hint, size, step } = KINDS[kind];

  function changeKind(next: Kind) {
    const sameUnit = (next === "count") === (kind === "count");
    onChange({ kind: next, size: sameUnit ? settings.size : undefined, step: KINDS[next].step && settings.step });
  }

  return (
    <>
      <SelectField
        label="Kind"
        hint={hint}
        options={optionsOf(KINDS)}
        value={kind}
        remarks={remarksOn(check, "kind")}
        onChange={changeKind}
      />
      <TextField
        label={size}
        placeholder={kind === "count" ? "100" : "1m"}
        value={settings.size}
        remarks={remarksOn(check, "size")}
        onChange={(size) => onChange({ size })}
      />
      {step && (
        <TextField
          label={step}
          placeholder="10s"
          value={settings.step}
          remarks={remarksOn(check, "step")}
          onChange={(step) => onChange({ step })}
        />
      )}
      <FieldChoice
        label="Group by"
        fields={inputFields(check)}
        value={settings.groupBy}
        remarks={remarksOn(check, "groupBy")}
        onChange={(groupBy) => onChange({ groupBy })}
      />
      <NamedExpressions
        noun="Aggregate"
        setting="aggregates"
        placeholder="avg(temperature)"
        check={check}
        items={settings.aggregates}
        onChange={(aggregates) => onChange({ aggregates })}
      />
    </>
  );
}
