import type { NodeCheck } from "../api/check";
import type { Suggestion } from "../editor/sqlEditing";

/** What the expression of a merge's attribute can name. */
export function mergeCompletions(check: NodeCheck | undefined): Suggestion[] {
  return [
    { label: "_key", detail: "the row's key" },
    { label: "_status", detail: "matched, missing, duplicate…" },
    { label: "_diff", detail: "the fields that differ" },
    { label: "gridRowColor", detail: "red for a duplicate" },
    ...Object.entries(check?.inputs ?? {}).flatMap(([port, { alias, fields }]) => [
      { label: `${port}_Count`, detail: "its records with this key" },
      { label: `${port}_HasData`, detail: "whether it has this key" },
      ...fields.map((field) => ({ label: `${alias}.${field.sql}`, detail: field.type })),
    ]),
  ];
}
