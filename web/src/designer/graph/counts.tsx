import type { CanvasNode } from "../../api/canvas";
import type { Miss, Status } from "../../api/run";
import type { ResultsView } from "../../results/views";
import { STATUSES } from "../../results/words";
import { formatCount } from "../../ui/formatCount";
import type { Tone } from "../../ui/Notice";
import { useDesigner, useSession } from "../session/context";

const COMPACT_FROM = 1_000_000;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 2 });

interface CountProps {
  count: number;
  what: string;
  tone: Tone;
  /** Whose records a click shows. */
  node: string;
  view: ResultsView;
}

export function Count({ count, what, tone, node, view }: CountProps) {
  const { runner } = useSession();
  return (
    <button
      type="button"
      className={`count nodrag nopan nokey tone-${count === 0 ? "plain" : tone}`}
      title={`Show the records: ${formatCount(count)} ${what}`}
      onClick={(event) => {
        event.stopPropagation();
        runner.showResults(node, view);
      }}
    >
      <b>{count < COMPACT_FROM ? formatCount(count) : COMPACT.format(count)}</b> {what}
    </button>
  );
}

function MissCount({ node, port, outcome, count }: { node: string; port: string; outcome: Miss; count: number }) {
  const tone = outcome === "unmatched" || outcome === "no_key" ? "warning" : "danger";
  return (
    <Count
      count={count}
      what={outcome.replace("_", " ")}
      tone={tone}
      node={node}
      view={{ kind: "misses", port, outcome }}
    />
  );
}

export function JoinCounts({ node, port }: { node: string; port: string }) {
  const counts = useDesigner((state) => state.run?.nodes[node]?.inputs[port]);
  return (
    counts && (
      <div className="counts">
        <Count
          count={counts.matched ?? 0}
          what="matched"
          tone="good"
          node={node}
          view={{ kind: "rows", port: "out" }}
        />
        {(["unmatched", "late", "no_key", "failed"] as const).map(
          (outcome) =>
            (outcome === "unmatched" || outcome === "late" || Boolean(counts[outcome])) && (
              <MissCount key={outcome} node={node} port={port} outcome={outcome} count={counts[outcome] ?? 0} />
            ),
        )}
        {Boolean(counts.pending) && (
          <span className="count tone-plain">{formatCount(counts.pending ?? 0)} pending</span>
        )}
      </div>
    )
  );
}

export function MergeCounts({ node }: { node: string }) {
  const statuses = useDesigner((state) => state.run?.nodes[node]?.statuses);
  return (
    statuses && (
      <div className="counts node-counts">
        {(Object.keys(STATUSES) as Status[]).map(
          (status) =>
            (status === "matched" || statuses[status] > 0) && (
              <Count
                key={status}
                count={statuses[status]}
                what={status.replace("_", " ")}
                tone={STATUSES[status].tone}
                node={node}
                view={{ kind: "rows", port: "out", status }}
              />
            ),
        )}
      </div>
    )
  );
}

/** The records that a node could not use. A join has its own beside its ports. */
export function SetAsideCounts({ node }: { node: CanvasNode }) {
  const inputs = useDesigner((state) => state.run?.nodes[node.id]?.inputs);
  const misses = Object.entries(node.type === "join" ? {} : (inputs ?? {})).flatMap(([port, counts]) =>
    (["malformed", "late", "failed"] as const).flatMap((outcome) => {
      const count = counts[outcome];
      return count ? [{ port, outcome, count }] : [];
    }),
  );
  return (
    misses.length > 0 && (
      <div className="counts node-counts">
        {misses.map((miss) => (
          <MissCount key={miss.port + miss.outcome} node={node.id} {...miss} />
        ))}
      </div>
    )
  );
}
