import { Pencil, Plus, Radio, Trash2 } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button";
import { DeleteDialog } from "../ui/DeleteDialog";
import { Badge, Failure } from "../ui/Notice";
import { useAttempt } from "../ui/useAttempt";
import { listRules, type ListedRule } from "./activity";
import { streams, type Definition } from "./api/streams";
import { perSecond } from "./cells";
import { Nothing, ruleLink } from "./parts";
import { StreamDialog, type StoredStatement } from "./StreamDialog";
import { usePolled } from "./usePolled";

export function StreamsPage() {
  const { value: definitions, failure, refresh } = usePolled(streams.list, 5000);
  const { value: rules = [] } = usePolled(listRules, 1500);
  const opening = useAttempt();
  const [editing, setEditing] = useState<{ stored?: StoredStatement }>();
  const [deleting, setDeleting] = useState<Definition>();
  const edit = (definition: Definition) =>
    opening.attempt(async () => setEditing({ stored: { definition, sql: await streams.statement(definition) } }));
  return (
    <div className="operate stack">
      <header className="row">
        <div className="grow">
          <h1>Streams</h1>
          <p className="soft">The streams and tables that rules and canvases can read by name.</p>
        </div>
        <Button look="primary" icon={Plus} onClick={() => setEditing({})}>
          New stream
        </Button>
      </header>
      <Failure message={failure ?? opening.failure} />
      {definitions?.length === 0 && (
        <Nothing icon={Radio}>There are no streams yet. One gives a name to a topic, a path or a file.</Nothing>
      )}
      {definitions !== undefined && definitions.length > 0 && (
        <table className="operate-table operate-card" aria-label="Streams">
          <thead>
            <tr>
              <th>Name</th>
              <th>Source</th>
              <th>Fields</th>
              <th>Being read by</th>
              <th className="figure">Rate</th>
              <th className="wide">Last error</th>
              <th>
                <span className="unseen">Commands</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {definitions.map((definition) => (
              <StreamRow
                key={definition.name}
                definition={definition}
                rules={rules}
                onEdit={() => edit(definition)}
                onDelete={() => setDeleting(definition)}
              />
            ))}
          </tbody>
        </table>
      )}
      {editing && <StreamDialog {...editing} onSaved={refresh} onClose={() => setEditing(undefined)} />}
      {deleting && (
        <DeleteDialog
          name={deleting.name}
          consequence="Only its definition is deleted, and none of its data."
          onDelete={() => streams.remove(deleting).then(refresh)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </div>
  );
}

interface RowProps {
  definition: Definition;
  rules: ListedRule[];
  onEdit: () => void;
  onDelete: () => void;
}

function StreamRow({ definition: { collection, name, fields, options }, rules, onEdit, onDelete }: RowProps) {
  const readers = rules.flatMap(({ id, status, nodes }) => {
    const source = nodes.get(`source_${name}`);
    return source && status.status === "running" ? [{ id, source }] : [];
  });
  // Each rule reads every record, so the rates are not added.
  const rates = readers.flatMap(({ source }) => source.in.rate ?? []);
  const lastError = readers.find(({ source }) => source.lastError)?.source.lastError;
  const address = options.datasource ?? options.topic ?? options.table ?? options.url;
  const fieldList = fields.map((field) => `${field.name} ${field.type}`).join(", ");
  return (
    <tr>
      <th scope="row">
        {name} {collection === "tables" && <Badge>table</Badge>}
      </th>
      <td className="clipped" title={address}>
        <Badge tone="accent">{options.type ?? (collection === "tables" ? "file" : "mqtt")}</Badge>{" "}
        <code>{address}</code>
      </td>
      <td className="clipped" title={fieldList}>
        {fieldList || <span className="soft">any</span>}
      </td>
      <td>
        <div className="row readers">
          {readers.map(({ id }) => (
            <a key={id} href={ruleLink(id)}>
              {id}
            </a>
          ))}
          {readers.length === 0 && <span className="soft">no rule</span>}
        </div>
      </td>
      <td className="figure">{perSecond(rates.length > 0 ? Math.max(...rates) : undefined)}</td>
      <td className="wide error" title={lastError}>
        {lastError}
      </td>
      <td>
        <div className="row commands">
          <Button look="quiet" icon={Pencil} label={`Edit ${name}`} onClick={onEdit} />
          <Button look="quiet" icon={Trash2} label={`Delete ${name}`} onClick={onDelete} />
        </div>
      </td>
    </tr>
  );
}
