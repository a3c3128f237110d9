import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronRight } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import type { CanvasNode, JoinSettings, MergeSettings } from "../api/canvas";
import { runs } from "../api/canvases";
import type { Miss, MissedRecord, Run } from "../api/run";
import { formatCount } from "../ui/formatCount";
import { LoadFailure } from "./LoadFailure";
import "./misses.css";
import { useSlice } from "./useSlice";
import { WhyPane } from "./WhyPane";
import { MISS_NAMES } from "./words";

interface Props {
  run: Run;
  node: CanvasNode;
  port: string;
  outcome: Miss;
  onApplyFix: (settings: JoinSettings | MergeSettings) => void;
}

const ROW_HEIGHT = 28;

/** The records of one input that had one outcome, and beside them why the chosen one did. */
export function MissesView({ run, node, port, outcome, onApplyFix }: Props) {
  const counted = run.nodes[node.id]?.inputs[port]?.[outcome] ?? 0;
  const scroller = useRef<HTMLDivElement>(null);
  const [onScreen, setOnScreen] = useState({ first: 0, last: 0 });
  const [chosen, setChosen] = useState<MissedRecord>();

  const load = useCallback(
    async (offset: number, limit: number) => {
      const { total, records } = await runs.misses(run.id, node.id, port, outcome, offset, limit);
      return { total, items: records };
    },
    [run.id, node.id, port, outcome],
  );
  const { slice, failure, retry } = useSlice(load, `${run.state} ${counted}`, onScreen);

  // eslint-disable-next-line react-hooks/incompatible-library -- It matters only to the React Compiler, which is not used.
  const rows = useVirtualizer({
    count: slice?.length ?? 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const shown = rows.getVirtualItems();
  const first = shown[0]?.index ?? 0;
  const last = shown.at(-1)?.index ?? 0;
  useEffect(() => setOnScreen({ first, last }), [first, last]);

  return (
    <div className="results-body misses" role="tabpanel" aria-label={MISS_NAMES[outcome]}>
      <div className="misses-records">
        {failure !== undefined && <LoadFailure message={failure} onRetry={retry} />}
        <div ref={scroller} className="misses-scroller">
          <ul aria-label={`${MISS_NAMES[outcome]} records`} style={{ height: rows.getTotalSize() }}>
            {shown.map(({ index, start }) => {
              const missed = slice?.page.items[index - slice.offset];
              return (
                missed && (
                  <li key={index} style={{ top: start, height: ROW_HEIGHT }}>
                    <button
                      type="button"
                      aria-current={missed.position === chosen?.position}
                      onClick={() => setChosen(missed)}
                    >
                      <span className="soft">
                        <bdi>{missed.position}</bdi>
                      </span>{" "}
                      <code className="grow">{missed.record}</code>
                      <ChevronRight size={14} aria-hidden />
                    </button>
                  </li>
                )
              );
            })}
          </ul>
          {slice && counted === 0 && <p className="results-empty">None in this run.</p>}
        </div>
        {slice && slice.length < counted && (
          <p className="results-extent hint">
            Only {formatCount(slice.length)} of these {formatCount(counted)} records are kept to show.
          </p>
        )}
      </div>
      {chosen ? (
        <WhyPane
          key={chosen.position}
          run={run}
          node={node}
          port={port}
          outcome={outcome}
          missed={chosen}
          onApplyFix={onApplyFix}
        />
      ) : (
        <div className="why">{counted > 0 && <p className="results-empty">Choose a record to see why.</p>}</div>
      )}
    </div>
  );
}
