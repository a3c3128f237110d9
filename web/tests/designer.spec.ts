import type { Locator, Page } from "@playwright/test";
import {
  addNode,
  connect,
  dropFiles,
  edgeLabel,
  gridRows,
  inspector,
  node,
  nodeNames,
  openBackgroundMenu,
  openDesigner,
  palette,
  port,
  results,
  run,
  runStatus,
  selectNode,
  settled,
  toolbarButton,
  typeExpression,
} from "./support/designer";
import { eventually, expect, expectAccessible, test } from "./support/fixtures";
import { expectGrid } from "./support/results";

const HEIGHTS = { name: "heights.csv", content: "id,unit,height\n1,ft,10\n2,m,4\n3,ft,100\n4,m,7\n" };
const NAMES = { name: "names.csv", content: "id,name\n1,Mast\n2,Shed\n" };

const edges = (page: Page) => page.locator(".react-flow__edge");

async function boxOf(element: Locator) {
  const box = await element.boundingBox();
  if (box === null) {
    throw new Error("It is not shown.");
  }
  return box;
}

async function tabTo(page: Page, target: Locator, key = "Tab") {
  for (let presses = 0; presses < 60 && !(await target.evaluate((element) => element.matches(":focus"))); presses++) {
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

test("a feed is split, converted and put together again", async ({ page }) => {
  await openDesigner(page);
  await dropFiles(page, HEIGHTS);
  await expect(node(page, "heights").getByRole("listitem")).toHaveText(["idinteger", "unittext", "heightinteger"]);
  await expectAccessible(page);

  await palette(page)
    .getByRole("button", { name: "Split" })
    .dragTo(page.locator(".react-flow__pane"), { targetPosition: { x: 660, y: 200 } });
  await expect(node(page, "Split")).toContainText("Connect an input");
  await connect(page, "heights", "Split");
  await inspector(page).getByLabel("Name", { exact: true }).fill("Feet");
  await typeExpression(inspector(page), "Condition", "unit = 'ft'");

  await addNode(page, "Calculate", "To metres");
  await connect(page, "Split", "To metres", "in", "first");
  const first = inspector(page).getByRole("group", { name: "Field 1" });
  await first.getByLabel("Name").fill("height");
  await typeExpression(first, "Expression", "round(hieght * 0.3)");
  await expect(first.getByRole("alert")).toHaveText([/hieght/]);
  await expect(node(page, "To metres")).toContainText("hieght");
  await expectAccessible(page);
  await typeExpression(first, "Expression", "round(height * 0.3)");
  await inspector(page).getByRole("button", { name: "Add field" }).click();
  const second = inspector(page).getByRole("group", { name: "Field 2" });
  await second.getByLabel("Name").fill("unit");
  await typeExpression(second, "Expression", "'m'");

  await addNode(page, "Union");
  await connect(page, "To metres", "Union");
  await connect(page, "Split", "Union", "in_2", "other");
  await expect(port(page, "Union", "in_3")).toBeVisible();
  await run(page);

  await eventually(async () => (await gridRows(page, "id", "unit", "height")).map(String).sort()).toEqual([
    "1,m,3",
    "2,m,4",
    "3,m,30",
    "4,m,7",
  ]);
  await expect(await edgeLabel(page, "Split")).toHaveText("4 rows");
  await expectAccessible(page);

  await (await edgeLabel(page, "To metres")).getByRole("button", { name: "2 rows" }).click();
  await eventually(() => gridRows(page, "id", "height")).toEqual([
    ["1", "10"],
    ["3", "100"],
  ]);

  await page.getByRole("button", { name: "Tidy layout" }).click();
  await settled(page);
  await expect(runStatus(page)).toHaveText("Preview done");
  await typeExpression(inspector(page), "Condition", "unit = 'yd'");
  await expect(runStatus(page)).toContainText("Out of date");
  await expect(results(page)).toContainText("The canvas has changed since these results.");
});

test("records are deduplicated, summed up by window and queried", async ({ page }) => {
  const readings = ["10:00:05,a,1", "10:00:05,a,1", "10:00:30,a,2", "10:00:40,b,5", "10:01:10,a,7"];
  await openDesigner(page);
  await dropFiles(page, {
    name: "readings.csv",
    content: `at,sensor,level\n${readings.map((line) => `2024-05-01 ${line}\n`).join("")}`,
  });
  await inspector(page).getByLabel("Time field").selectOption("at");

  await addNode(page, "Deduplicate");
  await connect(page, "readings", "Deduplicate");
  await inspector(page).getByRole("checkbox", { name: "at", exact: true }).check();
  await expectAccessible(page);

  await addNode(page, "Window");
  await connect(page, "Deduplicate", "Window");
  await inspector(page).getByRole("checkbox", { name: "sensor" }).check();
  await inspector(page).getByLabel("Name", { exact: true }).fill("total");
  await typeExpression(inspector(page), "Expression", "sum(level)");
  await inspector(page).getByLabel("Display Name").fill("minutes");
  await expectAccessible(page);

  await addNode(page, "SQL");
  await connect(page, "minutes", "SQL");
  await typeExpression(inspector(page), "Query", "SELECT sensor, total FROM minutes WHERE sensor = 'a'");
  await selectNode(page, "SQL", { button: "right" });
  await expectAccessible(page);
  await page.getByRole("menuitem", { name: "Run" }).click();

  await expectGrid(page, [
    ["sensor", "total"],
    ["a", "3"],
    ["a", "7"],
  ]);
});

test("nodes are moved, copied, deleted and tidied, and each step can be undone", async ({ page }) => {
  await openDesigner(page);
  await dropFiles(page, HEIGHTS);
  await addNode(page, "Filter");
  await connect(page, "heights", "Filter");
  await typeExpression(inspector(page), "Condition", "height > 8");
  await settled(page);

  const before = await boxOf(node(page, "Filter"));
  await page.mouse.move(before.x + 100, before.y + 20);
  await page.mouse.down();
  await page.mouse.move(before.x + 100, before.y - 130, { steps: 10 });
  await page.mouse.up();
  expect((await boxOf(node(page, "Filter"))).y).toBeLessThan(before.y - 100);
  await toolbarButton(page, "Undo").click();
  await eventually(() => boxOf(node(page, "Filter"))).toEqual(before);

  await selectNode(page, "heights");
  await selectNode(page, "Filter", { button: "right", modifiers: ["Shift"] });
  await page.keyboard.press("ControlOrMeta+c");
  await page.keyboard.press("ControlOrMeta+v");
  await expect(nodeNames(page)).toHaveText(["heights", "Filter", "heights 2", "Filter 2"]);
  await page.keyboard.press("Delete");
  await expect(nodeNames(page)).toHaveText(["heights", "Filter"]);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(edges(page)).toHaveCount(2);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(edges(page)).toHaveCount(1);
  await page.keyboard.press("ControlOrMeta+Shift+z");

  await openBackgroundMenu(page);
  await page.getByRole("menuitem", { name: "Tidy layout" }).click();
  await settled(page);
  await selectNode(page, "Filter 2");
  await run(page);
  await eventually(() => gridRows(page, "id")).toEqual([["1"], ["3"]]);

  await inspector(page).getByLabel("Display Name").press("Backspace");
  await expect(nodeNames(page)).toHaveCount(4);
  await page.getByRole("group", { name: "From heights to Filter, in" }).press("Enter");
  await page.keyboard.press("Delete");
  await expect(edges(page)).toHaveCount(1);
  await expect(node(page, "Filter")).toContainText("Connect an input");
});

test("a canvas is built and run with the keyboard alone", async ({ page }) => {
  await openDesigner(page);
  // The browser takes a moment to start intercepting, which a key press straight afterwards would beat.
  const choosing = page.waitForEvent("filechooser");
  await tabTo(page, palette(page).getByRole("button", { name: "Upload files" }));
  await page.keyboard.press("Enter");
  await (await choosing).setFiles({ name: HEIGHTS.name, mimeType: "text/csv", buffer: Buffer.from(HEIGHTS.content) });
  await expect(node(page, "heights")).toContainText("4 rows");

  await tabTo(page, palette(page).getByRole("button", { name: "Filter" }));
  await page.keyboard.press("Enter");
  await tabTo(page, node(page, "Filter"));
  await settled(page);
  const before = await boxOf(node(page, "Filter"));
  await page.keyboard.press("Shift+ArrowDown");
  await eventually(async () => (await boxOf(node(page, "Filter"))).y).toBeGreaterThan(before.y);

  await tabTo(page, inspector(page).getByLabel("Input in"));
  await page.keyboard.press("ArrowDown");
  await settled(page);
  await page.keyboard.press("Tab");
  await page.keyboard.type("hei");
  await expect(page.getByRole("option", { name: /^height\s*integer/ })).toBeVisible();
  await page.keyboard.type("ght < 8");
  await page.keyboard.press("ControlOrMeta+Enter");

  await eventually(() => gridRows(page, "id")).toEqual([["2"], ["4"]]);
  await expect(runStatus(page)).toHaveText("Preview done");
});

test("a batch is refused on a join's left, until it is played as a stream", async ({ page }) => {
  await openDesigner(page);
  await dropFiles(page, HEIGHTS, NAMES);
  await selectNode(page, "heights");
  await inspector(page).getByLabel("Mode").selectOption("Batch");
  await addNode(page, "Streaming Join");
  await expect(node(page, "heights")).toContainText("Batch");

  await connect(page, "heights", "Streaming Join", "left");
  await expect(port(page, "Streaming Join", "left")).toContainText("The left input must be streaming");
  await expect(edges(page)).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Play as a stream" }).click();
  await expect(node(page, "heights")).toContainText("Streaming");
  await expect(edges(page)).toHaveCount(1);
});

test("a bad upload says why, and the good ones beside it are added", async ({ page, consoleErrors }) => {
  consoleErrors.allow(400);
  await openDesigner(page);
  await dropFiles(
    page,
    { name: "book.xlsx", content: "not a workbook" },
    { name: "<b>names.csv", content: NAMES.content },
  );

  await expect(page.getByRole("alert")).toContainText(/book.xlsx was not added\. .*workbook/);
  await expect(nodeNames(page)).toHaveText(["<b>names"]);
  await expectAccessible(page);
});
