import type { Mode, Properties, SourceSettings } from "../api/canvas";
import type { Field } from "../api/check";
import type { FormProps } from "../ui/form";
import { remarksOn } from "../ui/Labelled";
import { ConnectionTest } from "./ConnectionTest";
import { fileProperties, SOURCE_CONNECTORS } from "./connectors";
import { optionsOf, SelectField, TextField } from "./controls";
import { OtherProperties, PropertyFields, withProperty, type PropertiesProps } from "./properties";
import { FileChoice, StreamChoice } from "./sourceChoices";
import { SourceSample } from "./SourceSample";

const MODES: Record<Mode, { label: string; hint: string }> = {
  streaming: { label: "Streaming", hint: "Its records pass one by one. It fits either side of a join." },
  batch: { label: "Batch", hint: "It is read whole, as a table to look records up in." },
};

export function SourceForm({
  node,
  check,
  onChange,
  savedCanvasId,
}: FormProps<"source"> & { savedCanvasId: () => Promise<string> }) {
  const { connector = "file", properties = {}, stream } = node.settings;
  const mode = node.settings.mode ?? check?.mode ?? "streaming";
  const fields = check?.outputs.out?.fields ?? [];
  const isFile = connector === "file";
  const usual = isFile ? fileProperties(properties.DATASOURCE ?? "") : SOURCE_CONNECTORS[connector].properties;
  const shown = [...usual.map(({ name }) => name), "TIMESTAMP", "WATERMARK", ...(isFile ? ["DATASOURCE"] : [])];
  const list = { properties, check, onChange: (properties: Properties) => onChange({ properties }) };

  function changeConnector(next: NonNullable<SourceSettings["connector"]>) {
    // The server knows best whether a database or an existing stream is a batch.
    const mode = next === "jdbc" || next === "stream" ? undefined : "streaming";
    // The connector's own default is POST, with which a mere test or preview could change what it asks.
    const first: Properties = next === "httppull" ? { METHOD: "GET" } : {};
    onChange({ connector: next, mode, properties: first, stream: undefined, columns: undefined, sample: undefined });
  }

  return (
    <>
      <SelectField
        label="Read from"
        options={optionsOf(SOURCE_CONNECTORS)}
        value={connector}
        remarks={remarksOn(check, "connector")}
        onChange={changeConnector}
      />
      {isFile ? <FileChoice {...list} /> : <PropertyFields {...list} usual={usual} />}
      {connector === "stream" && (
        <StreamChoice
          value={stream}
          remarks={remarksOn(check, "stream")}
          onChange={(stream) => onChange({ stream, sample: undefined })}
        />
      )}
      <SelectField
        label="Mode"
        hint={MODES[mode].hint}
        options={optionsOf(MODES)}
        value={mode}
        remarks={remarksOn(check, "mode")}
        onChange={(mode) => onChange({ mode })}
      />
      {!isFile && (
        <ConnectionTest
          key={connector}
          node={node.id}
          savedCanvasId={savedCanvasId}
          onRecords={(sample) => onChange({ sample })}
        />
      )}
      <SourceSample fields={fields} source={check?.source} />
      <EventTime {...list} fields={fields} />
      {isFile && usual.length > 0 && (
        <fieldset className="form-group">
          <legend>How it is read</legend>
          <div className="form-columns">
            <PropertyFields {...list} usual={usual} />
          </div>
        </fieldset>
      )}
      <OtherProperties {...list} shown={shown} />
    </>
  );
}

function EventTime({ fields, ...list }: PropertiesProps & { fields: Field[] }) {
  const { properties, check, onChange } = list;
  const timeField = {
    label: "Time field",
    value: properties.TIMESTAMP ?? "",
    remarks: remarksOn(check, "properties.TIMESTAMP"),
    onChange: (value: string) => onChange(withProperty(properties, "TIMESTAMP", value)),
  };
  const times = fields.filter(({ readsAsTime }) => readsAsTime).map(({ name }) => [name, name] as const);
  return (
    <fieldset className="form-group">
      <legend>Event time</legend>
      <div className="form-columns">
        {fields.length > 0 ? (
          <SelectField {...timeField} options={[["", "None"], ...times]} />
        ) : (
          <TextField {...timeField} />
        )}
        <PropertyFields {...list} usual={[{ name: "WATERMARK", label: "Watermark", placeholder: "Such as 5s" }]} />
      </div>
      <p className="hint">The watermark is how long to wait for records that come out of order.</p>
    </fieldset>
  );
}
