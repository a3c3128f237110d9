import { useMemo, useState } from "react";
import type { RowPage } from "../api/run";

const CHARACTER = 7.6;
const PADDING = 34;
const NARROWEST = 84;
const WIDEST = 360;

/** Each column's width in pixels, by its text. A column only widens, so that scrolling does not shake the grid. */
export function useColumnWidths({ columns, rows }: RowPage): number[] {
  const needed = useMemo(
    () =>
      columns.map(({ name }, column) => {
        const longest = rows.reduce((most, { cells }) => Math.max(most, cells[column]?.length ?? 0), name.length);
        return Math.min(WIDEST, Math.max(NARROWEST, Math.ceil(longest * CHARACTER + PADDING)));
      }),
    [columns, rows],
  );
  const names = JSON.stringify(columns.map(({ name }) => name));
  const [kept, setKept] = useState({ names, widths: needed });

  if (kept.names !== names) {
    setKept({ names, widths: needed });
  } else if (needed.some((width, column) => width > (kept.widths[column] ?? 0))) {
    setKept({ names, widths: needed.map((width, column) => Math.max(width, kept.widths[column] ?? 0)) });
  }
  return kept.widths;
}
