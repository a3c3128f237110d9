import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export type Tone = "plain" | "accent" | "good" | "warning" | "danger";

const ICONS = { plain: Info, accent: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className={`notice tone-${tone}`} role={tone === "danger" ? "alert" : undefined}>
      <Icon size={13} aria-hidden />
      <div className="grow">{children}</div>
    </div>
  );
}

export function Failure({ message }: { message: string | undefined }) {
  return message ? <Notice tone="danger">{message}</Notice> : null;
}

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}
