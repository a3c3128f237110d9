import { memo } from "react";
import type { ValueType } from "../api/check";
import type { Row, Status } from "../api/run";
import { formatCount } from "../ui/formatCount";
import { Badge } from "../ui/Notice";
import { STATUSES } from "./words";

export const isNumeric = (type: ValueType | undefined) => type === "integer" || type === "number";

const MARKS = {
  differing: { icon: STATUSES.mismatch.icon, meaning: "Differs between the inputs" },
  missing: { icon: STATUSES.missing.icon, meaning: "Its input lacks this key" },
};

interface Props {
  row: Row;
  column: number;
  type: ValueType | undefined;
  width: number;
}

export const GridCell = memo(function GridCell({ row, column, type, width }: Props) {
  const text = row.cells[column] ?? null;
  const kind = row.differing?.includes(column) ? "differing" : row.missing?.includes(column) ? "missing" : undefined;
  const mark = kind && MARKS[kind];
  return (
    <div
      className={isNumeric(type) ? "numeric" : undefined}
      role="cell"
      aria-colindex={column + 2}
      data-mark={kind}
      title={mark?.meaning ?? text ?? undefined}
      style={{ width }}
    >
      {mark && <mark.icon size={12} role="img" aria-label={mark.meaning} />}
      {text ?? <span className="grid-null">null</span>}
    </div>
  );
});

export const RowHeading = memo(function RowHeading({ index, status }: { index: number; status: Status | undefined }) {
  const look = status && STATUSES[status];
  return (
    <>
      <span className="grid-number">{formatCount(index + 1)}</span>{" "}
      {look && (
        <Badge tone={look.tone}>
          <look.icon size={11} aria-hidden />
          {look.name}
        </Badge>
      )}
    </>
  );
});
