import { ListChecks, Play, Plus, Square, Trash2 } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button";
import { DeleteDialog } from "../ui/DeleteDialog";
import { Failure } from "../ui/Notice";
import { useAttempt } from "../ui/useAttempt";
import { listRules, totalsOf, type ListedRule } from "./activity";
import { rules } from "./api/rules";
import { Deployments } from "./Deployments";
import { CountCell, Nothing, ruleLink, StateBadge, stateOf } from "./parts";
import { RuleDialog } from "./rule/RuleDialog";
import { usePolled } from "./usePolled";

export function RulesPage() {
  const { value: listed, failure, refresh } = usePolled(listRules, 1500);
  const [creating, setCreating] = useState(false);
  const [deleting, setDeleting] = useState<string>();
  return (
    <div className="operate stack">
      <header className="row">
        <div className="grow">
          <h1>Rules</h1>
          <p className="soft">A rule is a query that keeps running, and the actions that take its rows.</p>
        </div>
        <Button look="primary" icon={Plus} onClick={() => setCreating(true)}>
          New rule
        </Button>
      </header>
      <Failure message={failure} />
      {listed?.length === 0 && (
        <Nothing icon={ListChecks}>
          There are no rules yet. Define a <a href="#/streams">stream</a>, and then write a rule that reads it.
        </Nothing>
      )}
      {listed !== undefined && listed.length > 0 && (
        <table className="operate-table operate-card" aria-label="Rules">
          <thead>
            <tr>
              <th>Rule</th>
              <th>State</th>
              <th className="figure with-rate">Read</th>
              <th className="figure with-rate">Written</th>
              <th className="wide">Last error</th>
              <th>
                <span className="unseen">Commands</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {listed.map((rule) => (
              <RuleRow key={rule.id} rule={rule} onChanged={refresh} onDelete={() => setDeleting(rule.id)} />
            ))}
          </tbody>
        </table>
      )}
      <Deployments />
      {creating && <RuleDialog onSaved={(id) => location.assign(ruleLink(id))} onClose={() => setCreating(false)} />}
      {deleting !== undefined && (
        <DeleteDialog
          name={deleting}
          consequence="The rule is stopped and forgotten. What it has written stays."
          onDelete={() => rules.remove(deleting).then(refresh)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </div>
  );
}

function RuleRow({ rule, onChanged, onDelete }: { rule: ListedRule; onChanged: () => void; onDelete: () => void }) {
  const { busy, failure, attempt } = useAttempt();
  const { read, written, lastError } = totalsOf(rule);
  const isStopped = rule.status.status.startsWith("stopped");
  const hasRun = rule.nodes.size > 0;
  return (
    <tr>
      <th scope="row">
        <a href={ruleLink(rule.id)}>{rule.name}</a> {rule.name !== rule.id && <span className="soft">{rule.id}</span>}
      </th>
      <td>
        <StateBadge state={stateOf(rule.status)} />
      </td>
      <CountCell count={hasRun ? read : undefined} />
      <CountCell count={hasRun ? written : undefined} />
      <td className="wide error" title={failure ?? lastError}>
        {failure ?? lastError}
      </td>
      <td>
        <div className="row commands">
          <Button
            icon={isStopped ? Play : Square}
            disabled={busy}
            onClick={() => attempt(() => rules.command(rule.id, isStopped ? "start" : "stop").finally(onChanged))}
          >
            {isStopped ? "Start" : "Stop"}
          </Button>
          <Button look="quiet" icon={Trash2} label={`Delete ${rule.id}`} onClick={onDelete} />
        </div>
      </td>
    </tr>
  );
}
