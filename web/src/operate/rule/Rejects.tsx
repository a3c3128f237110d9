import { CircleCheck } from "lucide-react";
import { useCallback } from "react";
import { Badge, Failure } from "../../ui/Notice";
import { rules } from "../api/rules";
import { cellText, words } from "../cells";
import { Nothing } from "../parts";
import { usePolled } from "../usePolled";

const FAULTS = ["malformed", "late", "failed"];

export function Rejects({ id }: { id: string }) {
  const load = useCallback((signal: AbortSignal) => rules.rejects(id, signal), [id]);
  const { value: rejects, failure } = usePolled(load, 2000);
  return (
    <div className="rule-panel" tabIndex={0}>
      <Failure message={failure} />
      {rejects?.length === 0 && <Nothing icon={CircleCheck}>No record has been set aside.</Nothing>}
      {rejects !== undefined && rejects.length > 0 && (
        <table className="operate-table data" aria-label="Rejects">
          <caption className="soft">The last 50 for each reason, newest first.</caption>
          <thead>
            <tr>
              <th>Reason</th>
              <th>Input</th>
              <th>Position</th>
              <th>Record</th>
              <th>Detail</th>
            </tr>
          </thead>
          <tbody>
            {rejects.toReversed().map(({ reason, input, position, record, detail }, index) => (
              <tr key={index}>
                <td>
                  <Badge tone={FAULTS.includes(reason) ? "danger" : "warning"}>{words(reason)}</Badge>
                </td>
                <td>{input}</td>
                <td>{position}</td>
                <td className="wrapped">
                  <code>{cellText(record)}</code>
                </td>
                <td className="wrapped">{detail}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
