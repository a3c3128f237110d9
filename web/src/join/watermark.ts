export interface Watermark {
  field?: string;
  seconds?: number;
}

/** A watermark as it stands in its two controls. */
export interface WatermarkDraft {
  field: string;
  seconds: string;
}

export type Reading = { watermark: Watermark | undefined } | { control: keyof WatermarkDraft; problem: string };

/** Both parts or neither. */
export function readWatermark(draft: WatermarkDraft): Reading {
  const hasField = draft.field.trim() !== "";
  const hasSeconds = draft.seconds.trim() !== "";
  const seconds = Number(draft.seconds);
  if (!Number.isFinite(seconds) || seconds < 0) {
    return { control: "seconds", problem: "Give a number of seconds, 0 or more." };
  }
  if (hasField && !hasSeconds) {
    return { control: "seconds", problem: "A time field needs a threshold." };
  }
  if (hasSeconds && !hasField) {
    return { control: "field", problem: "A threshold needs a time field." };
  }
  return { watermark: hasField ? { field: draft.field, seconds } : undefined };
}

export function describeWatermark(watermark: Watermark | undefined): string {
  return watermark?.field === undefined ? "No watermark" : `${watermark.field}, waits ${watermark.seconds ?? 0} s`;
}
