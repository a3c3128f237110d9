import { Undo2 } from "lucide-react";
import type { TimeMatching } from "../api/canvas";
import { Button } from "../ui/Button";
import { Labelled, RemarkList, remarksOn } from "../ui/Labelled";
import { Badge } from "../ui/Notice";
import { Section } from "../ui/Section";
import type { JoinProps } from "./sides";

type Kind = TimeMatching["kind"];

const KINDS: Record<Kind, { name: string; meaning: string; duration?: string }> = {
  none: { name: "None", meaning: "Partners may be any time apart." },
  within: {
    name: "Within a duration",
    meaning: "Partners are at most this far apart, either way.",
    duration: "Within",
  },
  window: {
    name: "The same window",
    meaning: "Time is cut into windows, and partners share one.",
    duration: "Window size",
  },
  asof: { name: "As-of", meaning: "The latest right record at or before the left one.", duration: "Within (optional)" },
  nearest: { name: "Nearest", meaning: "The one right record that is closest in time.", duration: "Within" },
};

const FIRST_DURATION = "10s";

export function TimeMatchingChoice({ node, check, onChange }: JoinProps) {
  const own = node.settings.timeMatching;
  const preset = own === undefined && check?.join?.preset ? check.join.timeMatching : undefined;
  const { kind, duration } = own ?? preset ?? { kind: "none" };
  const { meaning, duration: durationLabel } = KINDS[kind];

  function choose(chosen: Kind) {
    const needsDuration = chosen !== "none" && chosen !== "asof";
    onChange({ timeMatching: { kind: chosen, duration: needsDuration ? duration || FIRST_DURATION : undefined } });
  }

  return (
    <Section
      title="Time matching"
      aside={
        own ? (
          <Button
            look="quiet"
            className="join-reset"
            icon={Undo2}
            title="Go by the watermarks again"
            onClick={() => onChange({ timeMatching: undefined })}
          >
            Automatic
          </Button>
        ) : (
          preset && <Badge tone="accent">Preset</Badge>
        )
      }
    >
      <select
        aria-label="Time matching"
        aria-invalid={remarksOn(check, "timeMatching.kind").problems.length > 0}
        value={kind}
        onChange={(event) => choose(event.target.value as Kind)}
      >
        {Object.entries(KINDS).map(([value, { name }]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
      {durationLabel && (
        <Labelled label={durationLabel}>
          {(control) => (
            <input
              {...control}
              aria-invalid={remarksOn(check, "timeMatching.duration").problems.length > 0}
              placeholder="Such as 500ms, 10s or 2h"
              value={duration ?? ""}
              onChange={(event) => onChange({ timeMatching: { kind, duration: event.target.value } })}
            />
          )}
        </Labelled>
      )}
      <p className="hint">
        {meaning}
        {preset && " It is preset to the larger of the two watermark thresholds."}
      </p>
      <RemarkList remarks={remarksOn(check, "timeMatching")} />
    </Section>
  );
}
