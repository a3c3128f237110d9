import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Braid } from "./support/Braid";
import {
  addNode,
  connect,
  dropFiles,
  edgeLabel,
  gridRows,
  inspector,
  node,
  openDesigner,
  port,
  results,
  run,
  runStatus,
  settled,
  toolbarButton,
  typeExpression,
} from "./support/designer";
import { eventually, expect, expectAccessible, test } from "./support/fixtures";
import { BRAID } from "./support/programs";

/** A path refuses records until something listens on it. */
function pushOnceHeard(braid: Braid, path: string, records: unknown) {
  return expect(() => braid.push(path, records)).toPass({ intervals: [100] });
}

async function addFeed(page: Page, braid: Braid, name: string, sample: object) {
  await addNode(page, "Source", name);
  await inspector(page).getByLabel("Read from").selectOption("HTTP push");
  await inspector(page).getByLabel("Path").fill(`/${name}`);
  await inspector(page).getByRole("button", { name: "Test connection" }).click();
  await pushOnceHeard(braid, `/${name}`, sample);
  await expect(node(page, name).getByRole("listitem")).toHaveCount(Object.keys(sample).length);
}

test("a new HTTP pull source only gets, and its test shows its fields", async ({ page }) => {
  const methods = new Set<string | undefined>();
  const service = createServer((request, response) => {
    methods.add(request.method);
    response.end('[{"id": 1, "name": "lathe"}]');
  }).listen(0, "127.0.0.1");
  try {
    await once(service, "listening");
    await openDesigner(page);
    await addNode(page, "Source", "machines");
    await inspector(page).getByLabel("Read from").selectOption("HTTP pull");
    await inspector(page)
      .getByLabel("URL")
      .fill(`http://127.0.0.1:${(service.address() as AddressInfo).port}/`);
    await inspector(page).getByRole("button", { name: "Test connection" }).click();

    await expect(node(page, "machines").getByRole("listitem")).toHaveCount(2);
    expect([...methods]).toEqual(["GET"]);
  } finally {
    service.close();
  }
});

test("Show SQL gives a script that braid run runs with the same rows", async ({
  page,
  context,
  braid,
  consoleErrors,
}) => {
  consoleErrors.allow(400);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openDesigner(page);
  await dropFiles(page, { name: "levels.csv", content: "id,level\n1,10\n2,4\n3,100\n" });
  await addNode(page, "Filter");
  await connect(page, "levels", "Filter");
  await toolbarButton(page, "Show SQL").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Filter");
  await page.keyboard.press("Escape");

  await typeExpression(inspector(page), "Condition", "level > 5");
  await toolbarButton(page, "Show SQL").click();
  await page.getByRole("button", { name: "Copy" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  await expectAccessible(page);

  const script = join(braid.data, "copied.sql");
  await writeFile(script, await page.evaluate(() => navigator.clipboard.readText()));
  const rows = execFileSync(BRAID, ["run", script, "--format", "csv"], { encoding: "utf8", stdio: "pipe" });
  expect(rows.trim().split(/\r?\n/)).toEqual(["id,level", "1,10", "3,100"]);
});

test("a feed is previewed without writing, then deployed, stopped and drained", async ({ page, braid }) => {
  const written = join(braid.data, "totals.jsonl");
  await openDesigner(page);
  await addFeed(page, braid, "levels", { ts: 1_700_000_000_000, level: 1 });
  await inspector(page).getByLabel("Time field").selectOption("ts");
  await expectAccessible(page);
  await addNode(page, "Window");
  await connect(page, "levels", "Window");
  await addNode(page, "Output");
  await connect(page, "Window", "Output");
  await inspector(page).getByLabel("Path").fill("totals.jsonl");
  const [received, sent] = [await edgeLabel(page, "Window"), await edgeLabel(page, "Output")];

  async function pushRecords(count: number, inAll = count) {
    await pushOnceHeard(
      braid,
      "/levels",
      Array.from({ length: count }, (_, level) => ({ ts: 1_700_000_000_000 + level, level })),
    );
    await expect(received).toContainText(`${inAll} rows`);
    await expect(sent).toHaveText("0 rows");
  }

  await run(page, "running");
  await pushRecords(2);
  await toolbarButton(page, "Drain").click();
  await eventually(() => gridRows(page, "records")).toEqual([["2"]]);
  expect(existsSync(written)).toBe(false);

  await toolbarButton(page, "Deploy").click();
  await expect(runStatus(page)).toHaveText("Deployed");
  await pushRecords(3);
  await toolbarButton(page, "Stop").click();
  await expect(runStatus(page)).toHaveText("Deployment stopped");
  await expect(sent).toHaveText("0 rows");

  await toolbarButton(page, "Deploy").click();
  await expect(runStatus(page)).toHaveText("Deployed");
  await page.reload();
  await expect(runStatus(page)).toHaveText("Deployed");
  await pushRecords(4, 7);
  await expectAccessible(page);
  await toolbarButton(page, "Drain").click();
  await expect(runStatus(page)).toHaveText("Deployment drained");
  await expect(sent).toHaveText("1 row");
  expect(JSON.parse(await readFile(written, "utf8"))).toMatchObject({ records: 7 });
});

test("a stopped deployment whose state is of no use is deployed afresh on request", async ({
  page,
  braid,
  consoleErrors,
}) => {
  consoleErrors.allow(409);
  await openDesigner(page);
  await addFeed(page, braid, "levels", { ts: 1_700_000_000_000, level: 1 });
  await inspector(page).getByLabel("Time field").selectOption("ts");
  await addNode(page, "Output");
  await connect(page, "levels", "Output");
  await inspector(page).getByLabel("Path").fill("levels.jsonl");
  await toolbarButton(page, "Deploy").click();
  await toolbarButton(page, "Stop").click();
  await expect(runStatus(page)).toHaveText("Deployment stopped");
  await braid.damageCheckpoints();

  await toolbarButton(page, "Deploy").click();
  await expect(page.getByText("No earlier checkpoint is whole")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Deploy afresh" }).click();

  await expect(runStatus(page)).toHaveText("Deployed");
});

test("a change that held rows do not fit is deployed after a drain, on request", async ({
  page,
  braid,
  consoleErrors,
}) => {
  consoleErrors.allow(409);
  await openDesigner(page);
  await addFeed(page, braid, "levels", { ts: 1_700_000_000_000, level: 1 });
  await inspector(page).getByLabel("Time field").selectOption("ts");
  await addNode(page, "Window");
  await connect(page, "levels", "Window");
  await addNode(page, "Output");
  await connect(page, "Window", "Output");
  await inspector(page).getByLabel("Path").fill("totals.jsonl");
  await toolbarButton(page, "Deploy").click();
  await expect(runStatus(page)).toHaveText("Deployed");
  await pushOnceHeard(braid, "/levels", { ts: 1_700_000_000_000, level: 1 });
  await expect(await edgeLabel(page, "Window")).toContainText("1 row");

  await node(page, "Window").click();
  await inspector(page).getByLabel("Length").fill("7s");
  await toolbarButton(page, "Deploy").click();
  await expect(page.getByText("has changed its window")).toContainText("drain it first");
  await page.getByRole("button", { name: "Drain and deploy" }).click();

  await eventually(() => readFile(join(braid.data, "totals.jsonl"), "utf8").catch(String)).toContain('"records":1');
  await expect(runStatus(page)).toHaveText("Deployed");
});

test("the input that holds time back is marked on its edge", async ({ page, braid }) => {
  const start = 1_700_000_000_000;
  await openDesigner(page);
  for (const name of ["early", "later"]) {
    await addFeed(page, braid, name, { ts: start });
    await inspector(page).getByLabel("Time field").selectOption("ts");
  }
  await addNode(page, "Union");
  await connect(page, "early", "Union");
  await connect(page, "later", "Union", "in_2");
  await inspector(page).getByLabel("In time order").check();
  await run(page, "running");
  const [early, later] = [await edgeLabel(page, "Union"), await edgeLabel(page, "Union", "in_2")];

  await pushOnceHeard(braid, "/early", { ts: start });
  await pushOnceHeard(braid, "/later", { ts: start + 60_000 });
  await expect(later).toHaveText("1 row");
  await expect(early).toContainText("holds time back");
  await braid.push("/early", { ts: start + 120_000 });
  await expect(later).toContainText("holds time back");
  await expect(early).toHaveText("2 rows");
});

test("a join's counts lead to their records, in a panel that can be resized", async ({ page }) => {
  await openDesigner(page);
  await page.getByRole("button", { name: /^Orders and customers/ }).click();
  await expect(node(page, "orders")).toBeVisible();
  await settled(page);
  await run(page);
  const left = port(page, "Streaming Join", "left");
  await expect(left.getByRole("button")).toHaveText(["4 matched", "1 unmatched", "0 late"]);

  await left.getByRole("button", { name: "1 unmatched" }).click();
  await expect(results(page)).toContainText("1000105");
  await expect(results(page)).not.toContainText("Coffee");

  await page.getByRole("separator", { name: "Height of the results" }).hover();
  await page.mouse.down();
  await page.mouse.move(600, 368);
  await page.mouse.up();
  await expect(results(page)).toHaveCSS("height", "400px");
  await page.getByRole("separator", { name: "Height of the results" }).press("ArrowUp");
  await expect(results(page)).toHaveCSS("height", "432px");
});
