import { Search, WandSparkles } from "lucide-react";
import { useState } from "react";
import { Button } from "../../ui/Button";
import { formatCount } from "../../ui/formatCount";
import { Failure, Notice } from "../../ui/Notice";
import { Sentence } from "../../ui/Sentence";
import { useAttempt } from "../../ui/useAttempt";
import { rules, type Diagnosis, type Fix, type InputDiagnosis } from "../api/rules";
import { words } from "../cells";
import { Nothing } from "../parts";

const SPELLS = { "5s": "5 seconds", "10s": "10 seconds", "30s": "30 seconds", "2m": "2 minutes" };
const MASK = "******";

function edited(sql: string, { edits }: Fix): string {
  return edits
    .toSorted((first, second) => second.start - first.start)
    .reduce((text, { start, end, replacement }) => text.slice(0, start) + replacement + text.slice(end), sql);
}

export function WhyPanel({ id, sql, onEdit }: { id: string; sql: string; onEdit: (sql: string) => void }) {
  const [listening, setListening] = useState("10s");
  const [diagnosis, setDiagnosis] = useState<Diagnosis>();
  const { busy, failure, attempt } = useAttempt();
  // A hidden secret has another length than the real one, by which the edits count.
  const canEdit = (fix: Fix) => fix.edits.length > 0 && !sql.includes(MASK);
  return (
    <>
      <div className="rule-tools row">
        <label className="row">
          Listen for
          <select value={listening} onChange={(event) => setListening(event.target.value)}>
            {Object.entries(SPELLS).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <Button
          look="primary"
          icon={Search}
          disabled={busy}
          onClick={() => attempt(async () => setDiagnosis(await rules.why(id, listening)))}
        >
          Ask why
        </Button>
        <p className="soft" role="status">
          {busy && "Reading its inputs…"}
        </p>
      </div>
      <div className="rule-panel padded stack" tabIndex={0}>
        <Failure message={failure} />
        {!diagnosis && !failure && (
          <Nothing icon={Search}>
            Find out why records have no partner in this rule’s joins. A copy of its query reads the inputs, and writes
            nothing.
          </Nothing>
        )}
        {diagnosis?.complete === false && <Notice tone="warning">Time or memory ended the reading early.</Notice>}
        {diagnosis?.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
        {diagnosis?.steps.length === 0 && <Notice tone="plain">This rule has no join or reconcile.</Notice>}
        {diagnosis?.steps.map((step) => (
          <section key={step.name} className="stack">
            <h3>
              {step.name} ({words(step.kind)})
            </h3>
            {step.fixes.map((fix) => (
              <div key={fix.summary} className="rule-fix row tone-good">
                <p className="grow">
                  <Sentence text={fix.summary} />
                </p>
                {canEdit(fix) && (
                  <Button icon={WandSparkles} onClick={() => onEdit(edited(sql, fix))}>
                    Edit with this fix
                  </Button>
                )}
              </div>
            ))}
            {step.inputs.map((input) => (
              <Misses key={input.input} {...input} />
            ))}
          </section>
        ))}
      </div>
    </>
  );
}

function Misses({ input, records, matched, groups }: InputDiagnosis) {
  return (
    <div className="rule-misses">
      <p>
        <b>{input}</b>: {formatCount(matched)} of {formatCount(records)} matched
      </p>
      {groups?.map(({ summary, examples }) => (
        <details key={summary}>
          <summary>{summary}</summary>
          <ul>
            {examples.map(({ position, detail }) => (
              <li key={position}>
                <code>{position}</code> {detail}
              </li>
            ))}
          </ul>
        </details>
      ))}
    </div>
  );
}
