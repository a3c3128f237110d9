/** In English whatever the browser's language, as the counts in the server's sentences beside it are. */
export function formatCount(count: number): string {
  return count.toLocaleString("en");
}
