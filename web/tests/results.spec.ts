import type { Page } from "@playwright/test";
import { addNode, connect, dropFiles, gridRows, inspector, node, openDesigner, results, run } from "./support/designer";
import { eventually, expect, test } from "./support/fixtures";
import { press } from "./support/joining";
import { download, resultsGrid } from "./support/results";

const firstId = async (page: Page) => (await gridRows(page, "id")).at(0)?.[0];
const lastId = async (page: Page) => (await gridRows(page, "id")).at(-1)?.[0];

// Counts are spelled alike everywhere on the page, also where the browser would group digits with points.
test.use({ locale: "de-DE" });

test("100,000 rows are scrolled, sorted, filtered and downloaded", async ({ page }) => {
  const lines = Array.from({ length: 100_000 }, (_, id) => `${id},${id % 40_000 === 7 ? "<b>Rare</b>" : "usual"}\n`);
  await openDesigner(page);
  await dropFiles(page, { name: "many.csv", content: `id,kind\n${lines.join("")}` });
  await run(page);
  await expect(node(page, "many")).toContainText("100,000 rows");
  const grid = resultsGrid(page);
  await expect(grid).toHaveAttribute("aria-rowcount", "100001");
  await expect(grid.getByRole("columnheader")).toHaveText(["id integer", "kind text"]);

  await results(page).getByRole("group", { name: "Scrolling grid" }).press("End");
  await eventually(() => lastId(page)).toBe("99999");
  expect(await grid.getByRole("row").count()).toBeLessThan(100);

  await press(grid, "id integer");
  await eventually(() => firstId(page)).toBe("0");
  await press(grid, "id integer");
  await eventually(() => firstId(page)).toBe("99999");

  await results(page).getByLabel("Filter rows").fill("rare");
  const rare = ["80007", "40007", "7"].map((id) => [id, "<b>Rare</b>"]);
  await eventually(() => gridRows(page, "id", "kind")).toEqual(rare);
  await expect(results(page)).toContainText("Showing 3 of 100,000 rows.");

  const csv = await download(page, "Download CSV");
  expect(csv.name).toBe("many.csv");
  expect(csv.bytes.toString().trim().split(/\r?\n/)).toEqual(["id,kind", ...rare.map((row) => row.join())]);
  const workbook = await download(page, "Download Excel");
  expect(workbook.name).toBe("many.xlsx");
  expect(workbook.bytes.includes("xl/workbook.xml")).toBe(true);
});

test("the grid follows a feed until it is scrolled, and says what it keeps", async ({ page, braid }) => {
  const push = (from: number, count: number) =>
    braid.push(
      "/ticks",
      Array.from({ length: count }, (_, index) => ({ id: from + index })),
    );
  await openDesigner(page);
  await addNode(page, "Source", "ticks");
  await inspector(page).getByLabel("Read from").selectOption("httppush");
  await inspector(page).getByLabel("Path", { exact: true }).fill("/ticks");
  await run(page, "running");
  await expect(results(page)).toContainText("Waiting for rows");

  await push(0, 1000);
  await eventually(() => lastId(page)).toBe("999");
  await results(page).getByRole("group", { name: "Scrolling grid" }).press("Home");
  await eventually(() => firstId(page)).toBe("0");
  await push(1000, 1000);
  await expect(resultsGrid(page)).toHaveAttribute("aria-rowcount", "2001");
  expect(await firstId(page)).toBe("0");

  await press(results(page), "Follow the latest");
  await push(2000, 10_000);
  await eventually(() => lastId(page)).toBe("11999");
  await expect(results(page)).toContainText("Only the latest 10,000 of 12,000 rows are kept");
});

test("a malformed line is listed with its reason", async ({ page }) => {
  await openDesigner(page);
  await dropFiles(page, { name: "events.jsonl", content: '{"id":1}\n{"id":oops\n{"id":3}\n' });
  await run(page);
  await eventually(() => gridRows(page, "id")).toEqual([["1"], ["3"]]);

  await results(page).getByRole("tab", { name: "Rows 2" }).press("ArrowRight");
  await expect(results(page).getByRole("tab", { selected: true })).toHaveText("Malformed 1");
  await results(page).getByRole("button", { name: "events.jsonl:2" }).click();
  await expect(results(page).getByRole("region", { name: "Why" })).toContainText(/\w+.*This record.*\{"id":oops/);
});

test("a run's warnings are shown above its rows", async ({ page }) => {
  await openDesigner(page);
  await dropFiles(page, { name: "events.jsonl", content: '{"amount":1}\n' });
  await addNode(page, "Filter");
  await connect(page, "events", "Filter");
  await inspector(page).getByRole("textbox", { name: "Condition" }).fill("amout > 0");
  await run(page);
  await expect(results(page).getByRole("group", { name: "Messages of the run" })).toContainText(/amout.*amount/);
  await expect(results(page)).toContainText("No rows.");
});
