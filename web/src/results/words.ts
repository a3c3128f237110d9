import { Check, CircleDashed, Copy, EqualNot, KeyRound, type LucideIcon } from "lucide-react";
import type { Miss, Status } from "../api/run";
import type { Tone } from "../ui/Notice";

export const MISS_NAMES: Record<Miss, string> = {
  unmatched: "Unmatched",
  no_key: "No key",
  late: "Late",
  failed: "Failed",
  malformed: "Malformed",
};

export const STATUSES: Record<Status, { name: string; icon: LucideIcon; tone: Tone }> = {
  matched: { name: "Matched", icon: Check, tone: "good" },
  missing: { name: "Missing", icon: CircleDashed, tone: "warning" },
  duplicate: { name: "Duplicate", icon: Copy, tone: "danger" },
  mismatch: { name: "Mismatch", icon: EqualNot, tone: "warning" },
  no_key: { name: "No key", icon: KeyRound, tone: "warning" },
};

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
] as const;

/** A distance in time from a record, such as `1.5 s before`. */
export function formatOffset(millis: number): string {
  if (millis === 0) {
    return "the same time";
  }
  const size = Math.abs(millis);
  const [unit, length] = UNITS.find(([, unitLength]) => size >= unitLength) ?? ["ms", 1];
  return `${Number((size / length).toPrecision(4))} ${unit} ${millis < 0 ? "before" : "after"}`;
}
