import type { OutputSettings, SourceSettings } from "../api/canvas";

export interface Property {
  name: string;
  label: string;
  /** What it is when left empty, or else an example. */
  placeholder?: string;
  hint?: string;
  /** The first is what it is when left out. */
  choices?: string[];
}

export interface Connector {
  label: string;
  /** The usual ones. Any other can be added by name. */
  properties: Property[];
}

const LOGIN: Property[] = [
  { name: "USERNAME", label: "User name" },
  { name: "PASSWORD", label: "Password" },
];
const MESSAGE_FORMAT: Property = { name: "FORMAT", label: "Format", choices: ["json", "delimited", "binary"] };
const MQTT_SERVER: Property = { name: "SERVER", label: "Broker", placeholder: "tcp://127.0.0.1:1883" };
const KAFKA_TOPIC: Property[] = [
  { name: "BROKERS", label: "Brokers", placeholder: "host:9092", hint: "With commas between them." },
  { name: "TOPIC", label: "Topic" },
];
const KAFKA_LOGIN: Property[] = [
  { name: "SASLAUTHTYPE", label: "Authentication", choices: ["none", "plain", "scram", "scram-sha-256"] },
  { name: "SASLUSERNAME", label: "User name" },
  { name: "PASSWORD", label: "Password" },
];
const DATABASE: Property[] = [
  { name: "URL", label: "URL", placeholder: "postgres://host:5432/database" },
  ...LOGIN,
  { name: "TABLE", label: "Table" },
];
const HTTP_URL: Property = { name: "URL", label: "URL", placeholder: "https://host/path" };
const HTTP_HEADERS: Property = { name: "HEADERS", label: "Headers", hint: "A JSON object." };

export const SOURCE_CONNECTORS: Record<NonNullable<SourceSettings["connector"]>, Connector> = {
  file: { label: "File", properties: [] },
  mqtt: {
    label: "MQTT",
    properties: [
      MQTT_SERVER,
      { name: "DATASOURCE", label: "Topic", placeholder: "sensors/+/temperature" },
      { name: "QOS", label: "Quality of service", choices: ["1", "0", "2"] },
      MESSAGE_FORMAT,
      ...LOGIN,
    ],
  },
  httppush: {
    label: "HTTP push",
    properties: [
      {
        name: "DATASOURCE",
        label: "Path",
        placeholder: "/orders",
        hint: "Records are posted here, on the server's push port.",
      },
      { name: "METHOD", label: "Method", choices: ["POST", "PUT"] },
    ],
  },
  httppull: {
    label: "HTTP pull",
    properties: [
      HTTP_URL,
      { name: "METHOD", label: "Method", choices: ["POST", "GET", "PUT", "PATCH", "DELETE"] },
      { name: "INTERVAL", label: "Ask every", placeholder: "10s" },
      HTTP_HEADERS,
      { name: "BODY", label: "Body" },
    ],
  },
  kafka: {
    label: "Kafka",
    properties: [
      ...KAFKA_TOPIC,
      { name: "START", label: "Start at", choices: ["earliest", "latest"] },
      { name: "GROUPID", label: "Group", hint: "With one, progress is committed." },
      MESSAGE_FORMAT,
      ...KAFKA_LOGIN,
    ],
  },
  jdbc: {
    label: "Database (JDBC)",
    properties: [
      ...DATABASE,
      { name: "QUERY", label: "Query", hint: "Instead of a table." },
      { name: "INCREASING", label: "Increasing column", hint: "With one, new rows are read as they come." },
    ],
  },
  memory: { label: "Memory topic", properties: [{ name: "DATASOURCE", label: "Topic" }] },
  stream: { label: "Existing stream", properties: [] },
};

export const OUTPUT_CONNECTORS: Record<NonNullable<OutputSettings["connector"]>, Connector> = {
  file: {
    label: "File",
    properties: [
      {
        name: "PATH",
        label: "Path",
        placeholder: "result.csv",
        hint: "In the server's data folder. Its extension gives the format: csv, tsv, jsonl, json, xlsx or parquet.",
      },
    ],
  },
  mqtt: {
    label: "MQTT",
    properties: [
      MQTT_SERVER,
      { name: "TOPIC", label: "Topic" },
      { name: "QOS", label: "Quality of service", choices: ["0", "1", "2"] },
      MESSAGE_FORMAT,
      ...LOGIN,
    ],
  },
  rest: {
    label: "HTTP",
    properties: [HTTP_URL, { name: "METHOD", label: "Method", choices: ["POST", "PUT", "PATCH"] }, HTTP_HEADERS],
  },
  kafka: {
    label: "Kafka",
    properties: [...KAFKA_TOPIC, { name: "KEY", label: "Key", placeholder: "{{.id}}" }, MESSAGE_FORMAT, ...KAFKA_LOGIN],
  },
  jdbc: {
    label: "Database (JDBC)",
    properties: [
      ...DATABASE,
      { name: "KEYFIELD", label: "Key columns", hint: "With these, a row replaces the one of its key." },
    ],
  },
  memory: { label: "Memory topic", properties: [{ name: "TOPIC", label: "Topic" }] },
  log: { label: "The server's log", properties: [] },
  nop: { label: "Nowhere", properties: [] },
};

const HEADER_ROW: Property = { name: "HEADER_ROW", label: "Header row", placeholder: "Detected" };
const AS_TYPED: Property[] = [
  { name: "DECIMAL", label: "Decimal sign", choices: ["Detected", ".", ","] },
  { name: "DATE_ORDER", label: "Order of dates", choices: ["Detected", "dmy", "mdy"] },
];

/** What overrides the way in which a file of this name is read. */
export function fileProperties(path: string): Property[] {
  if (/\.xls[xm]?$/i.test(path)) {
    return [{ name: "SHEET", label: "Sheet", placeholder: "The first" }, HEADER_ROW, ...AS_TYPED];
  }
  if (/\.(csv|tsv|txt)(\.gz)?$/i.test(path)) {
    return [
      { name: "DELIMITER", label: "Separator", placeholder: "Detected" },
      { name: "ENCODING", label: "Encoding", placeholder: "Detected" },
      HEADER_ROW,
      ...AS_TYPED,
    ];
  }
  return [];
}

export function isSecret(name: string): boolean {
  return /password|token|secret|jaas/i.test(name);
}
