const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };

/** Parses JSON for `cellText`. Where the browser allows, a number keeps its spelling, and so all of its digits. */
export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_name, value: unknown, context?: { source?: string }) =>
    typeof value === "number" && rawJSON && context?.source ? rawJSON(context.source) : value,
  );
}

export function cellText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

export function perSecond(rate: number | undefined): string {
  return rate === undefined ? "–" : `${rate.toLocaleString("en-US", { maximumFractionDigits: rate < 10 ? 1 : 0 })}/s`;
}

/** A kind of step, or an outcome. */
export function words(label: string): string {
  return label.replace("asof", "as-of").replace("one_to_one", "one-to-one").replaceAll("_", " ");
}
