import { ArrowDownToLine, Download } from "lucide-react";
import { useCallback, useMemo, useState } from "react";
import type { CanvasNode } from "../api/canvas";
import { runs } from "../api/canvases";
import type { RowPage, RowQuery, Run, Status } from "../api/run";
import { Button } from "../ui/Button";
import { formatCount } from "../ui/formatCount";
import { Grid } from "./Grid";
import { LoadFailure } from "./LoadFailure";
import { StatusFilter } from "./StatusFilter";
import { useSlice } from "./useSlice";
import { outputName } from "./views";

interface Props {
  run: Run;
  node: CanvasNode;
  port: string;
  status: Status | undefined;
  onStatus: (status: Status | undefined) => void;
}

type Choices = Pick<RowQuery, "sort" | "descending" | "search">;
type Format = "csv" | "xlsx";

const TOP = { first: 0, last: 0 };

export function RowsView({ run, node, port, status, onStatus }: Props) {
  const counts = run.nodes[node.id];
  const [choices, setChoices] = useState<Choices>({});
  const query = useMemo(() => ({ node: node.id, port, status, ...choices }), [node.id, port, status, choices]);
  const [onScreen, setOnScreen] = useState(TOP);
  const [atEnd, setAtEnd] = useState(true);
  const [refusal, setRefusal] = useState<{ format: Format; message: string }>();

  const load = useCallback(
    async (offset: number, limit: number) => {
      const page = await runs.rows(run.id, query, offset, limit);
      return { ...page, items: page.rows };
    },
    [run.id, query],
  );
  const canFollow = run.live && query.sort === undefined;
  const following = canFollow && atEnd;
  const version = `${run.state} ${counts?.outputs[port]}`;
  const { slice, isStale, failure, retry } = useSlice(load, version, following ? "end" : onScreen);

  function narrow(change: Choices) {
    setChoices({ ...choices, ...change });
    setOnScreen(TOP);
  }

  function download(format: Format) {
    const name = node.type === "split" ? `${node.name} ${outputName(node, port)}` : node.name;
    setRefusal(undefined);
    runs.download(run.id, query, format, name).catch(({ message }: Error) => setRefusal({ format, message }));
  }

  function whyEmpty() {
    if (slice && slice.page.kept > 0) {
      return "No row meets the filter.";
    }
    return run.state === "running" ? "Waiting for rows…" : "No rows.";
  }

  return (
    <>
      <div className="results-tools row">
        <input
          type="search"
          aria-label="Filter rows"
          placeholder="Filter rows"
          value={query.search ?? ""}
          onChange={(event) => narrow({ search: event.target.value })}
        />
        <Button icon={Download} aria-label="Download CSV" onClick={() => download("csv")}>
          CSV
        </Button>
        <Button icon={Download} aria-label="Download Excel" onClick={() => download("xlsx")}>
          Excel
        </Button>
      </div>
      <div className="results-body" role="tabpanel" aria-label={outputName(node, port)}>
        {counts?.statuses && <StatusFilter counts={counts.statuses} status={status} onChange={onStatus} />}
        {failure !== undefined && <LoadFailure message={failure} onRetry={retry} />}
        {refusal && <LoadFailure message={refusal.message} onRetry={() => download(refusal.format)} />}
        {slice && (
          <Grid
            label={`Rows of ${node.name}`}
            slice={slice}
            query={query}
            busy={isStale || (run.state === "running" && !run.live)}
            hasStatus={counts?.statuses !== undefined}
            following={following}
            empty={whyEmpty()}
            onSort={narrow}
            onScreen={setOnScreen}
            onAtEnd={setAtEnd}
          />
        )}
        {slice && <Extent page={slice.page} live={run.live} />}
        {canFollow && !atEnd && (
          <Button className="results-follow" icon={ArrowDownToLine} onClick={() => setAtEnd(true)}>
            Follow the latest
          </Button>
        )}
      </div>
    </>
  );
}

/** Says so when the grid has fewer rows than the node gave. */
function Extent({ page: { produced, kept, total }, live }: { page: RowPage; live: boolean }) {
  if (total === produced) {
    return null;
  }
  return (
    <p className="results-extent hint">
      {total < kept && `Showing ${formatCount(total)} of ${formatCount(kept)} rows. `}
      {kept < produced &&
        `Only the ${live ? "latest" : "first"} ${formatCount(kept)} of ${formatCount(produced)} rows are kept to ` +
          "show, sort and download. An output node writes them all."}
    </p>
  );
}
