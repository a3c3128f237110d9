const TOKEN = /^(?:[\p{L}\p{N}_]+|`[^`\n]*`|'[^'\n]*'|"[^"\n]*"|\S)/u;
const LAST_TOKEN = /(?:[\p{L}\p{N}_]+|\S)$/u;

/** What to underline for a problem at an offset: the word there, or the last one if the text has ended too soon. */
export function markedRange(text: string, offset: number): { from: number; to: number } {
  const rest = text.slice(offset).trimStart();
  const token = TOKEN.exec(rest)?.[0];
  if (token !== undefined) {
    const from = text.length - rest.length;
    return { from, to: from + token.length };
  }
  const written = text.trimEnd();
  return { from: LAST_TOKEN.exec(written)?.index ?? 0, to: written.length };
}
