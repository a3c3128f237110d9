import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useEffect, useLayoutEffect, useRef, type UIEvent } from "react";
import type { Row, RowPage, RowQuery } from "../api/run";
import "./grid.css";
import { GridCell, isNumeric, RowHeading } from "./GridCell";
import { useColumnWidths } from "./useColumnWidths";
import type { Slice } from "./useSlice";

type Order = Pick<RowQuery, "sort" | "descending">;

interface Props {
  label: string;
  slice: Slice<RowPage & { items: Row[] }>;
  query: RowQuery;
  busy: boolean;
  hasStatus: boolean;
  /** Whether to keep the last row in view. */
  following: boolean;
  empty: string;
  onSort: (order: Order) => void;
  onScreen: (rows: { first: number; last: number }) => void;
  onAtEnd: (atEnd: boolean) => void;
}

const ROW_HEIGHT = 26;
const NUMBER_WIDTH = 64;
const STATUS_WIDTH = 88;

/** Up, then down, then as the rows came. */
function nextOrder({ sort, descending }: Order, column: string): Order {
  if (sort === column && descending) {
    return { sort: undefined, descending: undefined };
  }
  return { sort: column, descending: sort === column || undefined };
}

/** A table that draws only the rows and columns near the screen. */
export function Grid({ label, slice, query, busy, hasStatus, following, empty, onSort, onScreen, onAtEnd }: Props) {
  const { offset, page, length } = slice;
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const widths = useColumnWidths(page);
  const gutter = NUMBER_WIDTH + (hasStatus ? STATUS_WIDTH : 0);

  // eslint-disable-next-line react-hooks/incompatible-library -- It matters only to the React Compiler, which is not used.
  const rows = useVirtualizer({
    count: length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const columns = useVirtualizer({
    horizontal: true,
    count: page.columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => widths[index] ?? 0,
    overscan: 12,
  });
  const shownRows = rows.getVirtualItems();
  const shownColumns = columns.getVirtualItems();
  const first = shownRows[0]?.index ?? 0;
  const last = shownRows.at(-1)?.index ?? 0;
  const gutterStyle = { width: gutter, marginRight: shownColumns[0]?.start };

  useLayoutEffect(() => columns.measure(), [columns, widths]);
  useEffect(() => onScreen({ first, last }), [onScreen, first, last]);
  useLayoutEffect(() => void scroller.current?.scrollTo({ top: 0 }), [query]);
  useLayoutEffect(() => {
    if (following) {
      scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    }
  }, [following, slice, query]);

  function onScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent) {
    // Rows that arrive also move the end away, so only scrolling up counts as leaving it.
    const atEnd = scrollHeight - scrollTop - clientHeight < ROW_HEIGHT;
    if (atEnd || scrollTop < lastTop.current) {
      onAtEnd(atEnd);
    }
    lastTop.current = scrollTop;
  }

  return (
    <div ref={scroller} className="grid" role="group" aria-label="Scrolling grid" tabIndex={0} onScroll={onScroll}>
      <div
        role="table"
        aria-label={label}
        aria-busy={busy}
        aria-rowcount={length + 1}
        aria-colcount={page.columns.length + 1}
        style={{ width: gutter + columns.getTotalSize() }}
      >
        <div className="grid-head" role="row" aria-rowindex={1}>
          <div className="grid-gutter" role="rowheader" aria-colindex={1} style={gutterStyle}>
            <span className="grid-number">Row</span> {hasStatus && "Status"}
          </div>
          {shownColumns.map(({ index, size }) => {
            const { name, type } = page.columns[index] ?? { name: "", type: "empty" };
            const direction = query.sort !== name ? undefined : query.descending ? "descending" : "ascending";
            const Arrow = query.descending ? ArrowDown : ArrowUp;
            return (
              <div
                key={index}
                className={isNumeric(type) ? "numeric" : undefined}
                role="columnheader"
                aria-colindex={index + 2}
                aria-sort={direction}
                style={{ width: size }}
              >
                <button type="button" title={`Sort by ${name}`} onClick={() => onSort(nextOrder(query, name))}>
                  <span className="grid-name">
                    <strong>{name}</strong>
                    {direction && <Arrow size={12} aria-hidden />}
                  </span>{" "}
                  <small>{type}</small>
                </button>
              </div>
            );
          })}
        </div>
        <div className="grid-rows" role="rowgroup" style={{ height: rows.getTotalSize() }}>
          {shownRows.map(({ index, start }) => {
            const row = page.rows[index - offset];
            return (
              <div
                key={index}
                role="row"
                aria-rowindex={index + 2}
                data-status={row?.status}
                style={{ top: start, height: ROW_HEIGHT }}
              >
                <div className="grid-gutter" role="rowheader" aria-colindex={1} style={gutterStyle}>
                  <RowHeading index={index} status={row?.status} />
                </div>
                {row &&
                  shownColumns.map(({ index: column, size }) => (
                    <GridCell key={column} row={row} column={column} type={page.columns[column]?.type} width={size} />
                  ))}
              </div>
            );
          })}
        </div>
      </div>
      {length === 0 && <p className="results-empty">{empty}</p>}
    </div>
  );
}
