import { RequestError } from "../api/client";
import { rules, type RuleStatus } from "./api/rules";

export interface Count {
  total: number;
  /** Per second, from the second reading on. */
  rate?: number;
}

export interface NodeActivity {
  in: Count;
  out: Count;
  faults: number;
  lastError: string;
}

/** How a rule stood at one moment. */
export interface Activity {
  status: RuleStatus;
  atMillis: number;
  /** By their names in the topology. None until it has run. */
  nodes: Map<string, NodeActivity>;
}

export interface ListedRule extends Activity {
  id: string;
  name: string;
}

const IN = "_0_records_in_total";

/** A count that has fallen belongs to a new run, and gives no rate. */
export function countAfter(last: Count | undefined, total: number, elapsedMillis: number): Count {
  const hasRate = last !== undefined && total >= last.total && elapsedMillis > 0;
  return hasRate ? { total, rate: (1000 * (total - last.total)) / elapsedMillis } : { total };
}

export function activityOf(status: RuleStatus, atMillis: number, last?: Activity): Activity {
  const isSameRun = last?.status.lastStartTimestamp === status.lastStartTimestamp && status.status === "running";
  const elapsedMillis = atMillis - (last?.atMillis ?? 0);
  const nodes = new Map<string, NodeActivity>();
  for (const key of Object.keys(status).filter((name) => name.endsWith(IN))) {
    const node = key.slice(0, -IN.length);
    const before = isSameRun ? last.nodes.get(node) : undefined;
    nodes.set(node, {
      in: countAfter(before?.in, Number(status[key]), elapsedMillis),
      out: countAfter(before?.out, Number(status[`${node}_0_records_out_total`]), elapsedMillis),
      faults: Number(status[`${node}_0_exceptions_total`]),
      lastError: String(status[`${node}_0_last_exception`] ?? ""),
    });
  }
  return { status, atMillis, nodes };
}

function sum(counts: Count[]): Count {
  const hasRate = counts.length > 0 && counts.every((count) => count.rate !== undefined);
  return {
    total: counts.reduce((total, count) => total + count.total, 0),
    rate: hasRate ? counts.reduce((rate, count) => rate + (count.rate ?? 0), 0) : undefined,
  };
}

export function totalsOf({ status, nodes }: Activity) {
  const named = (prefix: string) => [...nodes].filter(([name]) => name.startsWith(prefix)).map(([, node]) => node);
  return {
    read: sum(named("source_").map((node) => node.in)),
    written: sum(named("sink_").map((node) => node.out)),
    faults: named("").reduce((total, node) => total + node.faults, 0),
    lastError:
      (status.message !== "done" && status.message) || (named("").find((node) => node.lastError)?.lastError ?? ""),
  };
}

export async function listRules(signal: AbortSignal, last: ListedRule[] = []): Promise<ListedRule[]> {
  const before = new Map(last.map((rule) => [rule.id, rule]));
  const listed = (await rules.list(signal)).map(async ({ id, name }) => {
    try {
      return [{ id, name, ...activityOf(await rules.status(id, signal), performance.now(), before.get(id)) }];
    } catch (failure) {
      if (failure instanceof RequestError && failure.status === 404) {
        return [];
      }
      throw failure;
    }
  });
  return (await Promise.all(listed)).flat();
}
