import { ArrowDown01, Funnel, GitMerge, LogOut, Radio, Settings2, type LucideIcon } from "lucide-react";
import { useLayoutEffect, useMemo, useRef, useState } from "react";
import { formatCount } from "../../ui/formatCount";
import type { Activity } from "../activity";
import type { Tally, Topology } from "../api/rules";
import { words } from "../cells";
import { BOX, layOut } from "./layOut";

interface Props {
  topology: Topology;
  activity: Activity;
  tally: Tally;
}

const OUTCOMES = [
  "matched",
  "unmatched",
  "no_key",
  "duplicate",
  "filtered",
  "late",
  "failed",
  "malformed",
  "unread",
  "pending",
];

/** A graph that is too wide is shrunk, but only as far as it can be read. Past that it scrolls. */
const LEAST_ZOOM = 0.8;

export function RuleGraph({ topology, activity, tally }: Props) {
  const { width, height, nodes, edges } = useMemo(() => layOut(topology), [topology]);
  const titleOf = (node: string) => describe(node, tally).title;
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(Infinity);

  useLayoutEffect(() => {
    const element = frame.current;
    if (element) {
      const observer = new ResizeObserver(() => setRoom(element.clientWidth - 1));
      observer.observe(element);
      return () => observer.disconnect();
    }
  }, []);

  return (
    <div ref={frame} className="rule-graph operate-card" tabIndex={0} role="group" aria-label="Steps">
      <div style={{ width, height, zoom: Math.min(1, Math.max(LEAST_ZOOM, room / width)) }}>
        <svg width={width} height={height} aria-hidden>
          {edges.map(({ from, to, path }) => (
            <path key={`${from} ${to}`} d={path} />
          ))}
        </svg>
        {nodes.map(({ name, x, y }) => {
          const { title, icon: Icon, role, accounts } = describe(name, tally);
          const outcomes = outcomesOf(accounts);
          return (
            <div
              key={name}
              className="rule-step"
              style={{ ...BOX, left: x, top: y }}
              title={[title, ...outcomes].join("\n")}
            >
              <h3 className="row">
                <Icon size={14} aria-hidden />
                <span className="grow">{title}</span>
              </h3>
              <p className="soft">{outcomes.join("\n") || role}</p>
            </div>
          );
        })}
        {edges.map(({ from, to, middle }) => (
          <div key={`${from} ${to}`} className="rule-count" style={{ left: middle.x, top: middle.y }}>
            <span className="unseen">
              {titleOf(from)} to {titleOf(to)}:{" "}
            </span>
            {formatCount(activity.nodes.get(from)?.out.total ?? 0)}
          </div>
        ))}
      </div>
    </div>
  );
}

type Account = Record<string, number | undefined>;

function describe(node: string, tally: Tally): { title: string; icon: LucideIcon; role: string; accounts: Account[] } {
  const [, prefix, name = node] = /^(source|sink|op_\d+)_(.*)$/s.exec(node) ?? [];
  if (prefix === "source") {
    return { title: name, icon: Radio, role: "source", accounts: [tally.sources[name] ?? {}] };
  }
  if (prefix === "sink") {
    const step = tally.steps.find((other) => other.kind === "sink" && other.name === name);
    return { title: name, icon: LogOut, role: "action", accounts: Object.values(step?.inputs ?? {}) };
  }
  // Operators are numbered from 1 in the tally's order, in which sinks come last.
  const step = tally.steps[Number(prefix?.slice("op_".length)) - 1];
  // This is how a rule that goes by event time sorts each of its streams.
  if (name === "ordered_merge" && step && Object.keys(step.inputs).length === 1) {
    return { title: "time order", icon: ArrowDown01, role: "step", accounts: Object.values(step.inputs) };
  }
  const combines = /(join|merge|reconcile)$/.test(name);
  const icon = combines ? GitMerge : name === "filter" ? Funnel : Settings2;
  return { title: words(name), icon, role: "step", accounts: Object.values(step?.inputs ?? {}) };
}

function outcomesOf(accounts: Account[]): string[] {
  return OUTCOMES.flatMap((outcome) => {
    const count = accounts.reduce((total, account) => total + (account[outcome] ?? 0), 0);
    return count > 0 ? `${formatCount(count)} ${words(outcome)}` : [];
  });
}
