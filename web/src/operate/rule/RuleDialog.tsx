import { useState } from "react";
import { takeoverAfter, type Takeover } from "../../api/client";
import { ExpressionInput } from "../../editor/ExpressionInput";
import type { Suggestion } from "../../editor/sqlEditing";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Labelled } from "../../ui/Labelled";
import { Failure } from "../../ui/Notice";
import { useAttempt } from "../../ui/useAttempt";
import { rules, type Rule } from "../api/rules";
import { streams } from "../api/streams";
import { remarkOf } from "../refusal";
import { usePolled } from "../usePolled";
import { ActionList, actionsOf, ruleActions } from "./ActionList";
import { useSqlCheck } from "./useSqlCheck";

interface Props {
  /** Left out, a rule is created. */
  stored?: Rule;
  /** To start from, in place of the stored query. */
  sql?: string;
  staysStopped?: boolean;
  onSaved: (id: string) => void;
  onClose: () => void;
}

async function listNames(signal: AbortSignal): Promise<Suggestion[]> {
  const asSql = (name: string) => (/^[A-Za-z_]\w*$/.test(name) ? name : `\`${name.replaceAll("`", "``")}\``);
  return (await streams.list(signal)).flatMap(({ collection, name, fields }) => [
    { label: asSql(name), detail: collection === "tables" ? "table" : "stream" },
    ...fields.map((field) => ({ label: asSql(field.name), detail: `${field.type} in ${name}` })),
  ]);
}

export function RuleDialog({ stored, sql: suggested, staysStopped = false, onSaved, onClose }: Props) {
  const [id, setId] = useState(stored?.id ?? "");
  const [sql, setSql] = useState(suggested ?? stored?.sql ?? "");
  const [actions, setActions] = useState(() => actionsOf(stored?.actions ?? [{ log: {} }]));
  const [options, setOptions] = useState(stored?.options);
  const { value: names = [] } = usePolled(listNames, 30_000);
  const remarks = useSqlCheck(sql, options);
  const { busy, failure, attempt, forget } = useAttempt();
  const refusal = failure === undefined ? undefined : remarkOf(failure, sql).message;
  const wayOut = failure === undefined ? undefined : takeoverAfter(failure);

  async function save(takeover?: Takeover) {
    if (stored && JSON.stringify(await rules.get(id)) !== JSON.stringify(stored)) {
      throw new Error("It has been changed elsewhere since you opened it. Copy your query, and open it again.");
    }
    const rule = { ...stored, id, sql, actions: ruleActions(actions), options, triggered: !staysStopped };
    await (stored ? rules.replace(rule, takeover) : rules.create(rule));
    onClose();
    onSaved(id);
  }

  return (
    <Dialog
      title={stored ? `Edit ${id}` : "New rule"}
      width={760}
      onClose={onClose}
      actions={
        <>
          <p className="hint grow">{stored && !staysStopped && "Saving restarts the rule, with what it holds."}</p>
          <Button onClick={onClose}>Cancel</Button>
          {wayOut && (
            <Button disabled={busy} onClick={() => attempt(() => save(wayOut))}>
              {"drain" in wayOut ? "Drain and save" : "Save afresh"}
            </Button>
          )}
          <Button look="primary" disabled={busy || id === "" || sql.trim() === ""} onClick={() => attempt(save)}>
            {stored ? "Save" : "Create and start"}
          </Button>
        </>
      }
    >
      {!stored && (
        <Labelled label="Name" hint="Letters, digits, - and _.">
          {(control) => <input {...control} value={id} onChange={(event) => setId(event.target.value.trim())} />}
        </Labelled>
      )}
      <Labelled label="Query" remarks={remarks}>
        {(control) => (
          <ExpressionInput
            {...control}
            multiline
            label="Query"
            placeholder="SELECT * FROM readings WHERE t > 30"
            value={sql}
            onChange={(text) => {
              setSql(text);
              forget();
            }}
            completions={names}
            problems={remarks?.problems ?? []}
          />
        )}
      </Labelled>
      <label className="row">
        <input
          type="checkbox"
          checked={options?.isEventTime === true}
          onChange={(event) => setOptions({ ...options, isEventTime: event.target.checked })}
        />
        Go by each stream’s TIMESTAMP, instead of by arrival
      </label>
      <ActionList actions={actions} onChange={setActions} />
      <Failure message={refusal === remarks?.problems[0]?.message ? undefined : refusal} />
    </Dialog>
  );
}
