import { newId, unusedName } from "../designer/document/edits";
import type { FormProps } from "../ui/form";
import { RemarkList, remarksOn } from "../ui/Labelled";
import { completionsOf, FieldChoice, inputFields, TextField } from "./controls";
import { ExpressionField } from "./ExpressionField";
import { ItemList } from "./ItemList";
import { NamedExpressions } from "./NamedExpressions";

export function FilterForm({ node, check, onChange }: FormProps<"filter">) {
  return (
    <ExpressionField
      label="Condition"
      placeholder="amount > 100 AND city = 'Oslo'"
      value={node.settings.condition}
      completions={completionsOf(inputFields(check))}
      remarks={remarksOn(check, "condition")}
      onChange={(condition) => onChange({ condition })}
    />
  );
}

export function CalculateForm({ node, check, onChange }: FormProps<"calculate">) {
  return (
    <>
      <NamedExpressions
        noun="Field"
        setting="fields"
        placeholder="price * quantity"
        check={check}
        items={node.settings.fields}
        onChange={(fields) => onChange({ fields })}
      />
      <p className="hint">A field with the name of one that comes in replaces it.</p>
    </>
  );
}

export function SplitForm({ node, check, onChange }: FormProps<"split">) {
  const { branches = [] } = node.settings;
  const names = branches.map(({ name }) => name);
  const newBranch = () => ({ id: newId("branch"), name: unusedName("Branch 1", names), condition: "" });
  return (
    <>
      <ItemList
        noun="Branch"
        setting="branches"
        check={check}
        items={branches}
        newItem={newBranch}
        onChange={(branches) => onChange({ branches })}
      >
        {({ name, condition }, setting, change) => (
          <>
            <TextField
              label="Name"
              value={name}
              remarks={remarksOn(check, `${setting}.name`)}
              onChange={(name) => change({ name })}
            />
            <ExpressionField
              label="Condition"
              placeholder="unit = 'F'"
              value={condition}
              completions={completionsOf(inputFields(check))}
              remarks={remarksOn(check, `${setting}.condition`)}
              onChange={(condition) => change({ condition })}
            />
          </>
        )}
      </ItemList>
      <p className="hint">A record that fits no branch leaves by “other”.</p>
    </>
  );
}

export function UnionForm({ node, check, onChange }: FormProps<"union">) {
  return (
    <div className="labelled">
      <label className="row">
        <input
          type="checkbox"
          checked={node.settings.ordered ?? false}
          onChange={(event) => onChange({ ordered: event.target.checked })}
        />
        In time order
      </label>
      <p className="hint">Each source then needs a time field.</p>
      <RemarkList remarks={remarksOn(check, "ordered")} />
    </div>
  );
}

export function DeduplicateForm({ node: { settings }, check, onChange }: FormProps<"deduplicate">) {
  return (
    <>
      <FieldChoice
        label="Key"
        hint="Records that agree in these fields are duplicates."
        fields={inputFields(check)}
        value={settings.key}
        remarks={remarksOn(check, "key")}
        onChange={(key) => onChange({ key })}
      />
      <TextField
        label="Within"
        placeholder="2h"
        hint="How long a key is remembered. Left empty, for ever."
        value={settings.within}
        remarks={remarksOn(check, "within")}
        onChange={(within) => onChange({ within: within || undefined })}
      />
    </>
  );
}

export function SqlForm({ node, check, onChange }: FormProps<"sql">) {
  const inputs = Object.values(check?.inputs ?? {});
  const aliases = inputs.map(({ alias }) => alias);
  const fields = new Map(inputs.flatMap(({ fields }) => fields).map((field) => [field.sql, field]));
  return (
    <ExpressionField
      label="Query"
      multiline
      placeholder={`SELECT * FROM ${aliases[0] ?? "…"}`}
      hint={aliases.length > 0 ? `One SELECT, which can read ${aliases.join(", ")}.` : "One SELECT."}
      value={node.settings.query}
      completions={[...aliases.map((label) => ({ label, detail: "input" })), ...completionsOf([...fields.values()])]}
      remarks={remarksOn(check, "query")}
      onChange={(query) => onChange({ query })}
    />
  );
}
