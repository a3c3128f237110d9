import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const WEB = resolve(import.meta.dirname, "../..");
export const CHECKOUT = resolve(WEB, "..");
export const BRAID = process.env.BRAID_COMMAND ?? join(CHECKOUT, "braid");

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function findChromium(): string {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => CHROMIUM_NAMES.map((name) => join(folder, name)));
  const found = process.env.BRAID_CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (found === undefined) {
    throw new Error("Chromium was not found. Install it, or set BRAID_CHROMIUM to its path.");
  }
  return found;
}
