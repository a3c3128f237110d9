import { CircleAlert, CircleCheck, CirclePause, CirclePlay, Loader, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "../ui/formatCount";
import { Badge, type Tone } from "../ui/Notice";
import type { Count } from "./activity";
import type { RuleStatus } from "./api/rules";
import { perSecond } from "./cells";
import "./operate.css";

const STATES = {
  starting: ["accent", Loader],
  running: ["good", CirclePlay],
  stopping: ["accent", Loader],
  drained: ["plain", CirclePause],
  stopped: ["plain", CirclePause],
  done: ["plain", CircleCheck],
  failed: ["danger", CircleAlert],
} satisfies Record<string, [Tone, LucideIcon]>;

type State = keyof typeof STATES;

export function stateOf({ status, message }: RuleStatus): State {
  if (status === "stopped by error") {
    return "failed";
  }
  return status === "stopped" && message === "done" ? "done" : status;
}

export function StateBadge({ state }: { state: State }) {
  const [tone, Icon] = STATES[state];
  return (
    <Badge tone={tone}>
      <Icon size={12} aria-hidden />
      {state}
    </Badge>
  );
}

export function CountCell({ count }: { count: Count | undefined }) {
  return (
    <td className="figure">
      {count ? formatCount(count.total) : "–"}
      <span className="soft rate">{count?.rate === undefined ? "" : perSecond(count.rate)}</span>
    </td>
  );
}

export function Nothing({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <div className="operate-nothing stack soft">
      <Icon size={26} aria-hidden />
      <p>{children}</p>
    </div>
  );
}

export function ruleLink(id: string): string {
  return `#/rules/${encodeURIComponent(id)}`;
}
