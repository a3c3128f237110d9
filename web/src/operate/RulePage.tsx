import { ArrowDownToLine, ArrowLeft, Eraser, Pencil, Play, RotateCw, Square } from "lucide-react";
import { useCallback, useState } from "react";
import { messageOf } from "../api/client";
import { Button } from "../ui/Button";
import { formatCount } from "../ui/formatCount";
import { Failure, Notice } from "../ui/Notice";
import { useAttempt } from "../ui/useAttempt";
import { activityOf, totalsOf, type Activity } from "./activity";
import { rules, type CommandOptions, type Rule, type RuleVerb, type Tally, type Topology } from "./api/rules";
import { perSecond } from "./cells";
import { StateBadge, stateOf } from "./parts";
import { RuleDialog } from "./rule/RuleDialog";
import { RuleGraph } from "./rule/RuleGraph";
import { RuleTabs } from "./rule/RuleTabs";
import { usePolled } from "./usePolled";

interface Reading {
  rule: Rule;
  activity: Activity;
  tally: Tally;
  /** Or why the rule cannot be planned. */
  topology: Topology | string;
}

async function read(id: string, signal: AbortSignal, last?: Reading): Promise<Reading> {
  const [rule, activity, tally] = await Promise.all([
    rules.get(id, signal),
    rules.status(id, signal).then((status) => activityOf(status, performance.now(), last?.activity)),
    rules.tally(id, signal),
  ]);
  // The server plans a stopped rule afresh to draw it, which is too much to ask every second.
  const isSame =
    JSON.stringify(last?.rule) === JSON.stringify(rule) &&
    last?.activity.status.lastStartTimestamp === activity.status.lastStartTimestamp;
  const topology = isSame ? last.topology : await rules.topology(id, signal).catch(messageOf);
  return { rule, activity, tally, topology };
}

export function RulePage({ id }: { id: string }) {
  const load = useCallback((signal: AbortSignal, last?: Reading) => read(id, signal, last), [id]);
  const { value: reading, failure, refresh } = usePolled(load, 1000);
  const command = useAttempt();
  const [editing, setEditing] = useState<{ stored: Rule; sql?: string }>();
  const send = (verb: RuleVerb, options?: CommandOptions) =>
    command.attempt(() => rules.command(id, verb, options).finally(refresh));
  const state = reading && stateOf(reading.activity.status);
  const isStopped = reading?.activity.status.status.startsWith("stopped");
  return (
    <div className="operate fills stack">
      <header className="row">
        <a className="button quiet icon-only" href="#/rules" aria-label="All rules" title="All rules">
          <ArrowLeft size={17} aria-hidden />
        </a>
        <h1>{reading?.rule.name || id}</h1>
        <div className="grow">{state && <StateBadge state={state} />}</div>
        {reading && (
          <>
            <Button icon={Pencil} onClick={() => setEditing({ stored: reading.rule })}>
              Edit
            </Button>
            <Button icon={RotateCw} disabled={command.busy || isStopped} onClick={() => send("restart")}>
              Restart
            </Button>
            <Button
              icon={ArrowDownToLine}
              title="Stop, and close every window and join that waits"
              disabled={command.busy}
              onClick={() => send("stop", { drain: true })}
            >
              Drain
            </Button>
            {isStopped && reading.activity.status.message.startsWith("STATE_") && (
              <Button
                icon={Eraser}
                look="danger"
                title="Give up what it has saved"
                disabled={command.busy}
                onClick={() => send("start", { afresh: true })}
              >
                Start afresh
              </Button>
            )}
            <Button
              look={isStopped ? "primary" : undefined}
              icon={isStopped ? Play : Square}
              title={isStopped ? undefined : "Take in no more, and save what it holds for its next start"}
              disabled={command.busy}
              onClick={() => send(isStopped ? "start" : "stop")}
            >
              {isStopped ? "Start" : "Stop"}
            </Button>
          </>
        )}
      </header>
      <Failure message={failure ?? command.failure} />
      {reading && (
        <>
          <Figures {...reading} />
          {typeof reading.topology === "string" ? (
            <Failure message={reading.topology} />
          ) : (
            <RuleGraph topology={reading.topology} activity={reading.activity} tally={reading.tally} />
          )}
          <RuleTabs id={id} rule={reading.rule} onEdit={(sql) => setEditing({ stored: reading.rule, sql })} />
        </>
      )}
      {editing && (
        <RuleDialog
          {...editing}
          staysStopped={state === "stopped"}
          onSaved={refresh}
          onClose={() => setEditing(undefined)}
        />
      )}
    </div>
  );
}

function Figures({ activity, tally }: Reading) {
  const { read, written, faults, lastError } = totalsOf(activity);
  const { status, lastStartTimestamp, nextStartTimestamp } = activity.status;
  const figures = [
    { name: "Read", text: formatCount(read.total), rate: read.rate },
    { name: "Written", text: formatCount(written.total), rate: written.rate },
    { name: "Malformed, late or failed", text: formatCount(faults) },
    nextStartTimestamp > 0
      ? { name: "Starts again", text: timeOf(nextStartTimestamp) }
      : { name: "Started", text: lastStartTimestamp > 0 ? timeOf(lastStartTimestamp) : "–" },
  ];
  return (
    <>
      <dl className="rule-figures">
        {figures.map(({ name, text, rate }) => (
          <div key={name} className="operate-card">
            <dt className="soft">{name}</dt>
            <dd>
              {text} {rate !== undefined && <span className="soft">{perSecond(rate)}</span>}
            </dd>
          </div>
        ))}
      </dl>
      {lastError && (
        <Notice tone={status === "stopped by error" ? "danger" : "warning"}>Last error: {lastError}</Notice>
      )}
      {tally.warnings.length > 0 && (
        <Notice tone="warning">
          <div className="rule-warnings" tabIndex={0} role="group" aria-label="Warnings">
            {tally.warnings.join("\n")}
          </div>
        </Notice>
      )}
    </>
  );
}

function timeOf(epochMillis: number): string {
  return new Date(epochMillis).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
