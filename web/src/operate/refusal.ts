import type { Remark } from "../api/check";

/** What was checked, perhaps the part of it that is wrong, the line and column, and the error's code. */
const PLACED = /^(?:(?:Rule|Stream|Table) [^:]*|The statement: definition|(.*?)):(\d+):(\d+) [A-Z_]+: /;

/**
 * Words a refusal for a form. It is about the setting `sql`, with an offset, if its place is in that text, and not in an
 * action or a stream that the text names.
 */
export function remarkOf(refusal: string, sql: string): Remark {
  const placed = PLACED.exec(refusal);
  if (!placed) {
    return { setting: "", message: refusal };
  }
  const [whole, elsewhere, line, column] = placed;
  const message = refusal.slice(whole.length);
  if (elsewhere !== undefined) {
    return { setting: "", message: `In the ${elsewhere.replace(/^\w+ [^:]*: (rule [^,]*, )?/, "")}: ${message}` };
  }
  const lines = sql.split("\n");
  const above = lines.slice(0, Number(line) - 1).reduce((length, text) => length + text.length + 1, 0);
  // A column counts code points, and an offset UTF-16 units.
  const before = [...(lines[Number(line) - 1] ?? "")].slice(0, Number(column) - 1).join("");
  return { setting: "sql", message: `Line ${line}: ${message}`, offset: above + before.length };
}
