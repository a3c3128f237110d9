import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { eventually } from "./fixtures";
import { readGrid } from "./results";

/** A file's path, or a name and what is in it. */
export type Dropped = string | { name: string; content: string };

export const palette = (page: Page) => page.getByRole("complementary", { name: "Palette" });
export const inspector = (page: Page) => page.getByRole("complementary", { name: "Inspector" });
export const results = (page: Page) => page.getByRole("region", { name: "Results", exact: true });
export const runStatus = (page: Page) => page.getByRole("status", { name: "Run status" });
export const saveStatus = (page: Page) => page.getByRole("status", { name: "Saving" });
export const toolbarButton = (page: Page, name: string) =>
  page.locator(".designer-toolbar").getByRole("button", { name, exact: true });
export const nodeNames = (page: Page) => page.locator(".node-name");

/** A node on the graph, by its display name. */
export function node(page: Page, name: string): Locator {
  return page.locator(".react-flow__node").and(page.getByRole("group", { name, exact: true }));
}

/** The row of a node that has a port's label, and on a join that side's counts. */
export function port(page: Page, name: string, id: string): Locator {
  return node(page, name).locator(`[data-port="${id}"]`);
}

/** A field in a source's list, which can be dragged. */
export function field(page: Page, source: string, name: string): Locator {
  return node(page, source)
    .getByRole("listitem")
    .filter({ has: page.getByText(name, { exact: true }) });
}

/** What is written on the edge into an input. */
export async function edgeLabel(page: Page, to: string, toPort = "in"): Promise<Locator> {
  return page.locator(`[data-edge="${await node(page, to).getAttribute("data-id")}:${toPort}"]`);
}

/** Waits until every change has been saved and checked, and the graph has been drawn accordingly. */
export async function settled(page: Page): Promise<void> {
  await eventually(() => page.locator(".designer").getAttribute("data-busy")).toBe("false");
  for (let frame = 0; frame < 3; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

export async function openDesigner(page: Page, address = "/"): Promise<void> {
  await page.goto(address);
  await settled(page);
}

/** Drops files on the page, as from a file manager. Each becomes a source that is named without its extension. */
export async function dropFiles(page: Page, ...dropped: Dropped[]): Promise<void> {
  const files = await Promise.all(
    dropped.map(async (file) =>
      typeof file === "string"
        ? { name: basename(file), base64: await readFile(file, "base64") }
        : { name: file.name, base64: Buffer.from(file.content).toString("base64") },
    ),
  );
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const { name, base64 } of files) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    }
    return transfer;
  }, files);
  await page.locator(".graph").dispatchEvent("drop", { dataTransfer });
  await settled(page);
}

/** Adds a node by a click on the palette, which leaves it selected. */
export async function addNode(page: Page, kind: string, name?: string): Promise<void> {
  await palette(page).getByRole("button", { name: kind, exact: true }).click();
  if (name !== undefined) {
    await inspector(page).getByLabel("Display Name").fill(name);
  }
  await settled(page);
}

export async function selectNode(page: Page, name: string, click?: Parameters<Locator["click"]>[0]): Promise<void> {
  await node(page, name).locator(".node-name").click(click);
}

/** Drags from an output to an input. */
export async function connect(page: Page, from: string, to: string, toPort = "in", fromPort = "out"): Promise<void> {
  await settled(page);
  await node(page, from).locator(`.source[data-handleid="${fromPort}"]`).hover();
  await page.mouse.down();
  const box = await node(page, to).locator(`.target[data-handleid="${toPort}"]`).boundingBox();
  if (box === null) {
    throw new Error(`${to} shows no input ${toPort}.`);
  }
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

/** Right-clicks the graph where there is no node. */
export async function openBackgroundMenu(page: Page): Promise<void> {
  await page.locator(".react-flow__pane").click({ button: "right", position: { x: 6, y: 6 } });
}

/** Starts a preview, and waits for its end, or with `running` for its start. */
export async function run(page: Page, until: "done" | "running" = "done"): Promise<void> {
  await toolbarButton(page, "Run").click();
  await settled(page);
  await expect(runStatus(page)).toHaveText(`Preview ${until}`);
}

/** The cells of the rows that the grid has drawn, in the named columns. Use it with `eventually`. */
export async function gridRows(page: Page, ...columns: string[]): Promise<(string | null | undefined)[][]> {
  const [names = [], ...rows] = await readGrid(page);
  return rows.map((cells) => columns.map((column) => cells[names.indexOf(column)]));
}

/** Types into a box for an expression or a query, in place of what it has. */
export async function typeExpression(within: Locator, label: string, text: string): Promise<void> {
  await within.getByRole("textbox", { name: label, exact: true }).fill(text);
}
