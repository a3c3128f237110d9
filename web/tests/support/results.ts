import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { eventually } from "./fixtures";

type Cells = (string | null)[];

export function resultsGrid(page: Page): Locator {
  return page.getByRole("table", { name: /^Rows of / });
}

/** The columns' names, then each row that is drawn. */
export function readGrid(page: Page): Promise<Cells[]> {
  return resultsGrid(page).evaluate((table) => [
    [...table.querySelectorAll("[role=columnheader] strong")].map((name) => name.textContent),
    ...[...table.querySelectorAll("[role=rowgroup] [role=row]")].map((row) =>
      [...row.querySelectorAll("[role=cell]")].map((cell) =>
        cell.querySelector(".grid-null") ? null : cell.textContent,
      ),
    ),
  ]);
}

/** The first line has the columns' names. */
export async function expectGrid(page: Page, lines: Cells[]): Promise<void> {
  await eventually(() => readGrid(page)).toEqual(lines);
}

export async function download(page: Page, button: string): Promise<{ name: string; bytes: Buffer }> {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  const file = await started;
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}
