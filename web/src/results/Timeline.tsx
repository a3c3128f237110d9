import type { Why } from "../api/run";
import { timeScale } from "./timeScale";
import { formatOffset } from "./words";

const OFF_THE_TRACK: Record<number, string> = { 0: "earlier", 100: "later" };

function describeSpan({ from, to }: NonNullable<Why["bounds"]>): string {
  if (from === undefined) {
    return to === undefined ? "at any time" : `up to ${formatOffset(to)}`;
  }
  return `from ${formatOffset(from)} ${to === undefined ? "on" : `to ${formatOffset(to)}`}`;
}

/** A record's near misses, each on a line of its own, against the span in which a partner had to lie. */
export function Timeline({ why: { time, bounds, candidates } }: { why: Why }) {
  const timed = candidates.flatMap(({ position, offsetMillis }) =>
    offsetMillis === undefined ? [] : [{ position, offset: offsetMillis }],
  );
  if (timed.length === 0) {
    return null;
  }
  const offsets = timed.map(({ offset }) => offset);
  const placeOf = timeScale([0, bounds?.from ?? 0, bounds?.to ?? 0, ...offsets.slice(0, 1)], offsets.slice(1));
  const span = bounds && {
    left: `${bounds.from === undefined ? 0 : placeOf(bounds.from)}%`,
    right: `${bounds.to === undefined ? 0 : 100 - placeOf(bounds.to)}%`,
  };

  const line = (name: string, offset: number, mark: string, words: string | undefined, key?: number) => (
    <div key={key} className="timeline-line">
      <span>{name}</span>
      <span className="timeline-track" aria-hidden>
        {span && <span className="timeline-span" style={span} />}
        <span
          className={`timeline-mark ${OFF_THE_TRACK[placeOf(offset)] ?? mark}`}
          style={{ left: `${placeOf(offset)}%` }}
        />
      </span>
      <span className="soft">{words}</span>
    </div>
  );

  return (
    <figure className="timeline" aria-label="Timeline of near misses">
      {bounds && <figcaption className="hint">A partner had to lie in the band: {describeSpan(bounds)}.</figcaption>}
      {line("This record", 0, "own", time)}
      {timed.map(({ position, offset }, index) => line(position, offset, "other", formatOffset(offset), index))}
    </figure>
  );
}
