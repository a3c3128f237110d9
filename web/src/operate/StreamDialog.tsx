import { useState } from "react";
import { ExpressionInput } from "../editor/ExpressionInput";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Labelled } from "../ui/Labelled";
import { useAttempt } from "../ui/useAttempt";
import { streams, type Definition } from "./api/streams";
import { remarkOf } from "./refusal";

export interface StoredStatement {
  definition: Definition;
  sql: string;
}

interface Props {
  stored?: StoredStatement;
  onSaved: () => void;
  onClose: () => void;
}

const statement = (start: string, properties: string) => `CREATE ${start} () WITH (\n  ${properties}\n)`;

const EXAMPLES = {
  HTTP: statement("STREAM readings", 'TYPE="httppush", DATASOURCE="/readings"'),
  MQTT: statement("STREAM readings", 'TYPE="mqtt", SERVER="tcp://127.0.0.1:1883", DATASOURCE="plant/+/readings"'),
  Kafka: statement("STREAM readings", 'TYPE="kafka", BROKERS="localhost:9092", TOPIC="readings"'),
  Simulator: statement("STREAM readings", `TYPE="simulator", INTERVAL="1s", DATA='[{"t": 28}, {"t": 31.5}]'`),
  "Table from a file": statement("TABLE machines", 'TYPE="file", DATASOURCE="machines.csv"'),
};

const PROPERTIES = ["TYPE", "DATASOURCE", "FORMAT", "TIMESTAMP", "WATERMARK", "IDLE", "SERVER", "CONF_KEY", "KEY"];
const COMPLETIONS = PROPERTIES.map((label) => ({ label }));

export function StreamDialog({ stored, onSaved, onClose }: Props) {
  const [sql, setSql] = useState(stored?.sql ?? EXAMPLES.HTTP);
  const { busy, failure, attempt, forget } = useAttempt();
  const problems = failure === undefined ? [] : [remarkOf(failure, sql)];

  function change(text: string) {
    setSql(text);
    forget();
  }

  async function save() {
    if (stored && (await streams.statement(stored.definition)) !== stored.sql) {
      throw new Error("It has been changed elsewhere since you opened it. Copy your text, and open it again.");
    }
    await (stored ? streams.replace(stored.definition, sql) : streams.create(sql));
    onSaved();
    onClose();
  }

  return (
    <Dialog
      title={stored ? `Edit ${stored.definition.name}` : "New stream"}
      width={720}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" disabled={busy} onClick={() => attempt(save)}>
            Save
          </Button>
        </>
      }
    >
      {!stored && (
        <div className="row" role="group" aria-label="Examples">
          <span className="soft">Start from</span>
          {Object.entries(EXAMPLES).map(([name, example]) => (
            <Button key={name} onClick={() => change(example)}>
              {name}
            </Button>
          ))}
        </div>
      )}
      <Labelled
        label="Statement"
        hint={
          stored
            ? "A running rule keeps the old definition until it is restarted."
            : "With nothing in the first brackets, records may have any fields."
        }
        remarks={{ problems, warnings: [] }}
      >
        {(control) => (
          <ExpressionInput
            {...control}
            multiline
            label="Statement"
            value={sql}
            onChange={change}
            completions={COMPLETIONS}
            problems={problems}
          />
        )}
      </Labelled>
    </Dialog>
  );
}
