import type { Status } from "../api/run";
import { formatCount } from "../ui/formatCount";
import { STATUSES } from "./words";

interface Props {
  counts: Record<Status, number>;
  status: Status | undefined;
  onChange: (status: Status | undefined) => void;
}

export function StatusFilter({ counts, status, onChange }: Props) {
  const all = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return (
    <div className="results-statuses" role="group" aria-label="Filter by status">
      <button type="button" aria-pressed={status === undefined} onClick={() => onChange(undefined)}>
        All <strong>{formatCount(all)}</strong>
      </button>
      {(Object.keys(STATUSES) as Status[]).map((one) => {
        const { name, icon: Icon, tone } = STATUSES[one];
        return (
          <button
            key={one}
            type="button"
            className={counts[one] > 0 ? `tone-${tone}` : "soft"}
            aria-pressed={status === one}
            onClick={() => onChange(status === one ? undefined : one)}
          >
            <Icon size={12} aria-hidden />
            {name} <strong>{formatCount(counts[one])}</strong>
          </button>
        );
      })}
    </div>
  );
}
