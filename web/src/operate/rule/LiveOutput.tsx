import { Pause, Play, Radio } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { messageOf } from "../../api/client";
import { Button } from "../../ui/Button";
import { formatCount } from "../../ui/formatCount";
import { rules } from "../api/rules";
import { cellText, parseExactly } from "../cells";
import { Nothing } from "../parts";
import { Tail, type OutputRow } from "./Tail";

const MOST_ROWS = 100;
const MOST_COLUMNS = 50;
const MOST_CELL_CHARACTERS = 1000;
const REDRAW_MILLIS = 400;
const RETRY_MILLIS = 2000;

/** Feeds the tail until the signal, through any loss of the connection, and says how that stands. */
async function follow(id: string, tail: Tail, signal: AbortSignal, report: (connection: string) => void) {
  while (!signal.aborted) {
    try {
      const reader = (await rules.output(id, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
      tail.reconnect();
      report("Listening");
      for (let piece = await reader?.read(); piece?.value !== undefined; piece = await reader?.read()) {
        tail.add(piece.value);
      }
      report("Connecting");
    } catch (failure) {
      if (!signal.aborted) {
        report(`Trying again: ${messageOf(failure)}`);
      }
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
  }
}

export function LiveOutput({ id }: { id: string }) {
  const [tail] = useState(() => new Tail(MOST_ROWS));
  const [rows, setRows] = useState<OutputRow[]>([]);
  const [connection, setConnection] = useState("Connecting");
  const [paused, setPaused] = useState(false);

  useEffect(() => {
    if (paused) {
      return;
    }
    const ending = new AbortController();
    void follow(id, tail, ending.signal, setConnection);
    let drawn = 0;
    const timer = setInterval(() => {
      if (drawn !== tail.count) {
        drawn = tail.count;
        setRows(tail.newestFirst());
      }
    }, REDRAW_MILLIS);
    return () => {
      ending.abort();
      clearInterval(timer);
    };
  }, [id, tail, paused]);

  const table = useMemo(() => <OutputTable rows={rows} />, [rows]);
  const seen = rows[0]?.number ?? 0;
  return (
    <>
      <div className="rule-tools row">
        <p className="soft grow">
          <span role="status">{paused ? "Paused" : connection}</span>
          {seen > rows.length && ` · the latest ${rows.length} of ${formatCount(seen)} rows`}
        </p>
        <Button icon={paused ? Play : Pause} onClick={() => setPaused(!paused)}>
          {paused ? "Resume" : "Pause"}
        </Button>
      </div>
      <div className="rule-panel" tabIndex={0}>
        {rows.length === 0 ? <Nothing icon={Radio}>Rows appear here as the rule gives them.</Nothing> : table}
      </div>
    </>
  );
}

function OutputTable({ rows }: { rows: OutputRow[] }) {
  const records = rows.map((row) => new Map(Object.entries(parseExactly(row.json) as object)));
  // Oldest first, so that the columns do not change places with each new row.
  const names = [...new Set(records.toReversed().flatMap((record) => [...record.keys()]))];
  const columns = names.slice(0, MOST_COLUMNS);
  return (
    <table className="operate-table data" aria-label="Output">
      <thead>
        <tr>
          <th className="figure">#</th>
          {columns.map((name) => (
            <th key={name}>{name}</th>
          ))}
          <td className="wide soft">{names.length > columns.length && `and ${names.length - columns.length} more`}</td>
        </tr>
      </thead>
      <tbody>
        {records.map((record, index) => (
          // In a flood every row is new each time, and changing its text costs less than replacing it.
          <tr key={index}>
            <td className="figure soft">{rows[index]?.number}</td>
            {columns.map((name) => (
              <td key={name} className="clipped">
                {cellText(record.get(name)).slice(0, MOST_CELL_CHARACTERS)}
              </td>
            ))}
            <td />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
