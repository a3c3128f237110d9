import type { Page } from "@playwright/test";
import type { CanvasSummary } from "../src/api/canvases";
import {
  addNode,
  connect,
  dropFiles,
  gridRows,
  inspector,
  nodeNames,
  openDesigner,
  palette,
  run,
  saveStatus,
  selectNode,
  settled,
  typeExpression,
} from "./support/designer";
import { eventually, expect, expectAccessible, test } from "./support/fixtures";

const LEVELS = { name: "levels.csv", content: "id,level\n1,10\n2,4\n3,100\n" };
const NO_CONNECTION = /net::ERR_FAILED/;

/** The page still loads, but nothing that it saves arrives. */
function loseSaves(page: Page) {
  return page.route("**/canvases/*", (route) =>
    route.request().method() === "PUT" ? route.abort() : route.continue(),
  );
}

const addWithoutWaiting = (page: Page, kind: string) =>
  palette(page).getByRole("button", { name: kind, exact: true }).click();

test("a canvas outlives a crash of the server, with the edits that were made meanwhile", async ({ page, braid }) => {
  await openDesigner(page);
  await dropFiles(page, LEVELS);
  await addNode(page, "Filter");
  await connect(page, "levels", "Filter");
  await expect(saveStatus(page)).toHaveText("Saved");

  await braid.stop("SIGKILL");
  await typeExpression(inspector(page), "Condition", "level > 5");
  await expect(saveStatus(page)).toHaveText("Offline");
  await expectAccessible(page);
  await braid.start();
  await expect(saveStatus(page)).toHaveText("Saved");

  await openDesigner(page);
  await run(page);
  await eventually(() => gridRows(page, "id")).toEqual([["1"], ["3"]]);
});

test("unsaved work outlives a reload", async ({ page, braid, consoleErrors }) => {
  consoleErrors.allow(NO_CONNECTION);
  await openDesigner(page);
  await dropFiles(page, LEVELS);
  await loseSaves(page);
  await addWithoutWaiting(page, "Filter");
  await expect(saveStatus(page)).toHaveText("Offline");

  await page.reload();
  await expect(nodeNames(page)).toHaveText(["levels", "Filter"]);
  expect(await braid.api("GET", "/canvases")).toMatchObject([{ nodes: 1 }]);
  await page.unrouteAll();
  await expect(saveStatus(page)).toHaveText("Saved");
  expect(await braid.api("GET", "/canvases")).toMatchObject([{ nodes: 2 }]);
});

test("a second tab follows, and when both have edits neither is overwritten", async ({
  page,
  context,
  braid,
  consoleErrors,
}) => {
  consoleErrors.allow(NO_CONNECTION);
  consoleErrors.allow(409);
  await openDesigner(page);
  await dropFiles(page, LEVELS);
  const second = await context.newPage();
  await openDesigner(second);
  await addNode(page, "Filter");
  await expect(nodeNames(second)).toHaveText(["levels", "Filter"]);

  async function editInBoth(inFirst: string, inSecond: string) {
    await loseSaves(second);
    await addWithoutWaiting(second, inSecond);
    await addNode(page, inFirst);
    await second.unrouteAll();
    await expect(second.getByText("This canvas was changed elsewhere")).toBeVisible();
  }

  await editInBoth("Union", "Split");
  await expectAccessible(second);
  await second.getByRole("button", { name: "Load the other version" }).click();
  await expect(nodeNames(second)).toHaveText(["levels", "Filter", "Union"]);

  await editInBoth("Output", "Window");
  await second.getByRole("button", { name: "Keep mine as a copy" }).click();
  await expect(saveStatus(second)).toHaveText("Saved");
  await Promise.all([page.reload(), second.reload()]);
  await expect(nodeNames(page)).toHaveText(["levels", "Filter", "Union", "Output"]);
  await expect(nodeNames(second)).toHaveText(["levels", "Filter", "Union", "Window"]);
  const names = (await braid.api<CanvasSummary[]>("GET", "/canvases")).map(({ name }) => name);
  expect(names.sort()).toEqual(["Untitled canvas", "Untitled canvas (copy)"]);
});

test("canvases are made from examples, renamed, duplicated, exported, deleted and imported", async ({
  page,
  braid,
  consoleErrors,
}, testInfo) => {
  consoleErrors.allow(400);
  await openDesigner(page);
  await expect(palette(page)).toBeVisible();
  const example = page.getByRole("button", { name: /^Orders and customers/ });
  await expect(example).toBeVisible();
  await expectAccessible(page);
  expect(await braid.api("GET", "/canvases")).toEqual([]);
  await example.click();
  await expect(nodeNames(page)).toHaveCount(3);

  await page.getByRole("link", { name: "Canvases" }).click();
  const list = page.getByRole("list", { name: "Canvases" });
  await list.getByRole("button", { name: "Rename" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("Daily");
  await page.keyboard.press("Enter");
  await expect(list.getByRole("link")).toHaveText(["Daily"]);
  await list.getByRole("button", { name: "Duplicate" }).click();
  await expect(list.getByRole("link")).toHaveText(["Daily (copy)", "Daily"]);
  await page.getByRole("button", { name: "Theme: System" }).click();
  await page.getByRole("button", { name: "Theme: Light" }).click();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expectAccessible(page);

  const downloading = page.waitForEvent("download");
  await list.getByRole("button", { name: "Export" }).last().click();
  const exported = testInfo.outputPath((await downloading).suggestedFilename());
  await (await downloading).saveAs(exported);
  await list.getByRole("button", { name: "Delete" }).last().click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(list.getByRole("link")).toHaveText(["Daily (copy)"]);

  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "list.json", mimeType: "application/json", buffer: Buffer.from("[]") });
  await expect(page.getByRole("alert")).toContainText("list.json was not imported. This is not a canvas");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.locator("input[type=file]").setInputFiles(exported);
  await expect(page.getByLabel("Canvas name")).toHaveValue("Daily");
  await run(page);
  await eventually(() => gridRows(page, "Item")).toEqual([["Tea"], ["Coffee"], ["Scone"], ["Water"], ["Tea"]]);
  await selectNode(page, "orders");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Canvases" }).click();
  await page.getByRole("button", { name: "New canvas" }).click();
  await expect(page.getByText("Drop files here")).toBeVisible();
});

test.describe("with a token", () => {
  test.use({ token: "a-token-for-this-test" });

  test("the page asks until it is right, and remembers it", async ({ page }) => {
    await page.goto("/");
    const dialog = page.getByRole("dialog", { name: "This server needs a token" });
    await dialog.getByLabel("Token").fill("mistyped");
    await page.keyboard.press("Enter");
    await expect(dialog).toContainText("did not accept");
    await expectAccessible(page);
    await dialog.getByLabel("Token").fill("a-token-for-this-test");
    await dialog.getByRole("button", { name: "Continue" }).click();
    await settled(page);
    await dropFiles(page, LEVELS);

    await page.reload();
    await run(page);
    await eventually(() => gridRows(page, "level")).toEqual([["10"], ["4"], ["100"]]);
  });
});
