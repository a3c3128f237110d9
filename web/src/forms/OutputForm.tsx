import type { Properties } from "../api/canvas";
import type { FormProps } from "../ui/form";
import { remarksOn } from "../ui/Labelled";
import { OUTPUT_CONNECTORS } from "./connectors";
import { optionsOf, SelectField } from "./controls";
import { OtherProperties, PropertyFields } from "./properties";

export function OutputForm({ node, check, onChange }: FormProps<"output">) {
  const { connector = "file", properties = {} } = node.settings;
  const usual = OUTPUT_CONNECTORS[connector].properties;
  const list = { properties, check, onChange: (properties: Properties) => onChange({ properties }) };
  return (
    <>
      <SelectField
        label="Write to"
        options={optionsOf(OUTPUT_CONNECTORS)}
        value={connector}
        remarks={remarksOn(check, "connector")}
        onChange={(connector) => onChange({ connector, properties: {} })}
      />
      <PropertyFields {...list} usual={usual} />
      <OtherProperties {...list} shown={usual.map(({ name }) => name)} />
    </>
  );
}
