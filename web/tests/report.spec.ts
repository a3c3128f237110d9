import type { Page } from "@playwright/test";
import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, expectAccessible, pageTest as test } from "./support/fixtures";
import { BRAID } from "./support/programs";

const BOOKS = {
  "ledger.csv": "ref,amount\nA1,10.50\nA2,20.00\nA3,30.00\nA4,40.00\n",
  "bank.csv": "ref,amount\nA1,10.50\nA2,21.00\nA3,30.00\nA3,30.00\nA5,50.00\n",
};
const RECONCILE = ["reconcile", "ledger.csv", "bank.csv", "--key", "ref", "--compare", "amount"];

/** Returns what the command said on standard error. */
async function writeReport(files: Record<string, string>, command: string[]): Promise<string> {
  for (const [name, text] of Object.entries(files)) {
    await writeFile(test.info().outputPath(name), text);
  }
  const cwd = test.info().outputPath();
  return (await promisify(execFile)(BRAID, [...command, "--output", "report.html"], { cwd })).stderr;
}

async function openReport(page: Page, files: Record<string, string>, command: string[]): Promise<string> {
  const said = await writeReport(files, command);
  await page.goto(pathToFileURL(test.info().outputPath("report.html")).href);
  return said;
}

const lines = (page: Page) => page.locator(".grid tbody tr");
const column = (page: Page, number: number) => lines(page).locator(`td:nth-child(${number})`);

test("a reconcile shows its totals, its flow and its breaks", async ({ page }) => {
  await openReport(page, BOOKS, RECONCILE);

  await expect(page).toHaveTitle("Reconciliation of ledger and bank");
  await expect(page.getByRole("table", { name: "Keys by status" }).getByRole("row")).toHaveText([
    "matched120.0%",
    "mismatch120.0%",
    "missing240.0%",
    "duplicate120.0%",
  ]);
  await expect(page.getByRole("img")).toHaveAccessibleName(
    "ledger: 3 matched, ledger: 1 unmatched, bank: 3 matched, bank: 1 unmatched, bank: 1 duplicate",
  );
  await expect(page.locator("mark")).toHaveText(["20.00", "21.00"]);
  await expect(lines(page).filter({ hasText: "A3" })).toHaveCSS("color", "rgb(179, 38, 30)");

  await page.getByRole("button", { name: "missing 2" }).click();
  await expect(column(page, 3)).toHaveText(["A4", "A5"]);
  await page.getByRole("searchbox").fill("a5");
  await expect(column(page, 3)).toHaveText(["A5"]);
});

test("it is accessible in light and dark, and the same bytes every run", async ({ page }) => {
  await openReport(page, BOOKS, RECONCILE);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);

  const first = await readFile(test.info().outputPath("report.html"), "utf8");
  await writeReport(BOOKS, RECONCILE);
  expect(await readFile(test.info().outputPath("report.html"), "utf8")).toBe(first);
});

test("a join's rows say which have no partner", async ({ page }) => {
  await openReport(page, BOOKS, ["join", "ledger.csv", "bank.csv", "--key", "ref", "--full"]);

  await expect(page).toHaveTitle("Join of ledger and bank");
  await page.getByRole("button", { name: "only in ledger 1" }).click();
  await expect(column(page, 3)).toHaveText(["A4"]);
  await page.getByRole("button", { name: "only in bank 1" }).click();
  await expect(column(page, 3)).toHaveText(["A5"]);
  await page.getByRole("button", { name: "matched 4" }).click();
  await expect(column(page, 3)).toHaveText(["A1", "A2", "A3", "A3"]);
});

test("a merge's rows say where they are from, and a count of joined rows has no status", async ({ page }) => {
  await openReport(page, BOOKS, ["merge", "ledger.csv", "bank.csv", "--key", "ref"]);
  await page.getByRole("button", { name: "from bank 1" }).click();
  await expect(column(page, 3)).toHaveText(["A5"]);

  await openReport(page, BOOKS, [
    "run",
    "-e",
    "SELECT count(*) AS n FROM 'ledger.csv' LEFT JOIN 'bank.csv' USING (ref)",
  ]);
  await expect(lines(page).getByRole("cell")).toHaveText(["1", "5"]);
});

test("markup in names, values and warnings stays text", async ({ page }) => {
  const markup = "</script><img src=x onerror=alert(1)><!--";
  const records = [{ [markup]: markup, n: "a\u0007\u202eb" }].map((record) => JSON.stringify(record));
  const query = "SELECT *, `<i>absent</i>` FROM '<b>.jsonl'";
  await openReport(page, { "<b>.jsonl": `${records.join("\n")}\n{broken\n` }, ["run", "-e", query]);

  await expect(page.getByRole("columnheader", { name: markup })).toBeVisible();
  await expect(column(page, 2)).toHaveText([markup]);
  await expect(column(page, 3)).toHaveText(["a\\u0007\\u202eb"]);
  await expect(page.getByRole("region", { name: "Warnings and notes" })).toContainText("<i>absent</i>");
  await expect(page.getByRole("img")).toHaveAccessibleName(/1 malformed/);
  await expect(page.locator("img, i")).toHaveCount(0);
});

test("its policy lets no other script run", async ({ page, consoleErrors }) => {
  consoleErrors.allow(/policy|Trusted/i);
  await openReport(page, BOOKS, RECONCILE);
  const file = test.info().outputPath("report.html");
  await writeFile(file, `${await readFile(file, "utf8")}<script>document.body.remove()</script>`);
  await page.reload();

  await expect(lines(page)).toHaveCount(5);
  expect(consoleErrors.seen.join()).toContain("script-src");
});

test("a long table keeps the breaks, and says what it left out", async ({ page }) => {
  const book = (last: string) =>
    `ref,amount\n${Array.from({ length: 200_000 }, (_, row) => `R${row},1\n`).join("")}last,${last}\n`;
  const said = await openReport(page, { "ledger.csv": book("1"), "bank.csv": book("2") }, RECONCILE);

  expect(said).toContain("counts all 200,001 rows");
  await expect(page.getByText(/leaves out [\d,]+ rows.* of the 200,000 “matched” rows/)).toBeVisible();
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.getByRole("status")).toContainText("101 to 200 of");
  await page.getByRole("button", { name: "mismatch 1" }).click();
  await expect(column(page, 3)).toHaveText(["last"]);
});
