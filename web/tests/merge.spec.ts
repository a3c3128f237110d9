import type { Locator, Page } from "@playwright/test";
import type { CanvasNode, MergeSettings } from "../src/api/canvas";
import type { DataFile } from "../src/api/canvases";
import {
  addNode,
  connect,
  dropFiles,
  field,
  gridRows,
  inspector,
  node,
  openBackgroundMenu,
  openDesigner,
  results,
  run,
  selectNode,
} from "./support/designer";
import { at, feed, openCanvas } from "./support/feeds";
import { eventually, expect, expectAccessible, test } from "./support/fixtures";
import { dialog, example, press } from "./support/joining";
import { download, expectGrid, resultsGrid } from "./support/results";

const SUMMARY = ["in_Count", "in_HasData", "in_2_Count", "in_2_HasData", "gridRowColor", "_diff", "_status"];

async function customersAndAccounts(page: Page): Promise<void> {
  await openDesigner(page);
  await dropFiles(
    page,
    example("customers-and-accounts/customers.csv"),
    example("customers-and-accounts/accounts.csv"),
  );
}

async function mergeSelected(page: Page, first: string, second: string): Promise<Locator> {
  await selectNode(page, first);
  await selectNode(page, second, { modifiers: ["Shift"] });
  await openBackgroundMenu(page);
  await page.getByRole("menuitem", { name: "Merge Selected Streams" }).click();
  return dialog(page, "Merge Selected Streams");
}

function dragKey(keys: Locator, source: string, attribute: string, into = source): Promise<void> {
  return keys
    .getByRole("list", { name: `Attributes of ${source}` })
    .getByText(attribute, { exact: true })
    .dragTo(keys.getByRole("group", { name: `Key of ${into}` }));
}

async function expectOnlyRedRow(page: Page, text: string): Promise<void> {
  const red = await resultsGrid(page)
    .getByRole("row")
    .evaluateAll((rows) =>
      rows.flatMap((row) => {
        const [r = 0, g = 0, b = 0] = getComputedStyle(row).backgroundColor.match(/\d+/g)?.map(Number) ?? [];
        return r > Math.max(g, b) + 10 ? [row.textContent] : [];
      }),
    );
  expect(red).toEqual([expect.stringMatching(`Duplicate.*${text}`)]);
}

test("customers and accounts are merged by hand", async ({ page }) => {
  await customersAndAccounts(page);
  await addNode(page, "Merge");
  await connect(page, "customers", "Merge", "in");
  await connect(page, "accounts", "Merge", "in_2");
  const merge = node(page, "Merge");
  await field(page, "customers", "Name").dragTo(merge);
  await field(page, "accounts", "Address").dragTo(merge);

  await merge.hover();
  await press(merge, "Quick Configure Options");
  await press(merge, "Configure Input");
  const keys = dialog(page, "Configure Input");
  await expect(keys.getByRole("button", { name: /^Likely key/ })).toHaveText([/CustomerRef/, /AccountID/]);
  for (const source of ["customers", "accounts"]) {
    await press(keys.getByRole("group", { name: source, exact: true }), "Show the List of Attributes");
  }
  await dragKey(keys, "customers", "CustomerRef", "accounts");
  await expect(keys.getByRole("alert")).toHaveText("CustomerRef is an attribute of another input.");
  await dragKey(keys, "accounts", "AccountID");
  await press(keys, "Save");
  await expect(keys.getByRole("alert")).toHaveText("Choose the key attributes of customers.");
  await expectAccessible(page);
  await dragKey(keys, "customers", "CustomerRef");
  await press(keys, "Save");

  await press(inspector(page), "Add Attribute");
  const adding = dialog(page, "Add Attribute");
  await adding.getByLabel("Name").fill("Customer");
  await adding.getByRole("textbox", { name: "Expression" }).fill("_key");
  await expectAccessible(page);
  await press(adding, "Save");

  await run(page);
  await expectGrid(page, [
    ["Name", "Address", "Customer"],
    ["Rose Cafe", "1 Mill Lane, Leeds", "201"],
    ["Dock Kiosk", "Pier 4, Hull", "202"],
    ["Hill Deli", null, "203"],
    ["Corner Bakery", "30 Fore Street, Exeter", "204"],
    [null, "6 Abbey Green, Bath", "205"],
  ]);
  await expectOnlyRedRow(page, "Dock Kiosk");
  await expectAccessible(page);

  await press(results(page), "Duplicate 1");
  const { bytes } = await download(page, "Download CSV");
  expect(bytes.toString().trim().split(/\r?\n/)).toEqual(["Name,Address,Customer", 'Dock Kiosk,"Pier 4, Hull",202']);
});

test("customers and accounts are merged in one go, and one click filters to a status", async ({ page }) => {
  await customersAndAccounts(page);
  const keys = await mergeSelected(page, "customers", "accounts");
  await expect(keys.getByRole("button", { name: /^Likely key/ })).toHaveText([/CustomerRef/, /AccountID/]);
  await dragKey(keys, "customers", "CustomerRef");
  await dragKey(keys, "accounts", "AccountID");
  await expectAccessible(page);
  await press(keys, "Save");
  const attributes = dialog(page, "Attributes of the merge");
  await attributes.getByRole("radio", { name: "All attributes" }).check();
  await expectAccessible(page);
  await press(attributes, "Save");

  await run(page);
  await expectGrid(page, [
    ["_key", "Name", "Address", ...SUMMARY],
    ["201", "Rose Cafe", "1 Mill Lane, Leeds", "1", "true", "1", "true", null, "[]", "matched"],
    ["202", "Dock Kiosk", "Pier 4, Hull", "1", "true", "2", "true", "red", "[]", "duplicate"],
    ["203", "Hill Deli", null, "1", "true", "0", "false", null, "[]", "missing"],
    ["204", "Corner Bakery", "30 Fore Street, Exeter", "1", "true", "1", "true", null, "[]", "matched"],
    ["205", null, "6 Abbey Green, Bath", "0", "false", "1", "true", null, "[]", "missing"],
  ]);
  await expectOnlyRedRow(page, "Dock Kiosk");

  await press(results(page), "Missing 2");
  await eventually(() => gridRows(page, "_key")).toEqual([["203"], ["205"]]);
  await expect(resultsGrid(page).getByRole("img", { name: "Its input lacks this key" })).toHaveCount(2);
  await press(node(page, "Merge"), "1 duplicate");
  await eventually(() => gridRows(page, "_key")).toEqual([["202"]]);
  await expect(results(page).getByRole("button", { name: "Duplicate 1" })).toHaveAttribute("aria-pressed", "true");
});

test("keys are chosen by keyboard, and amounts are summed and compared within a tolerance", async ({ page }) => {
  await openDesigner(page);
  await dropFiles(
    page,
    { name: "invoices.csv", content: "ref,amount,note\nA,10.50,x\nB,20.50,y\nC,30.50,z\n" },
    { name: "bank.csv", content: "reference,amount\nA,10.51\nB,15.25\nB,5.25\nC,31.75\n" },
  );
  const keys = await mergeSelected(page, "invoices", "bank");
  await keys.getByRole("button", { name: "Use ref as key" }).press("Enter");
  await keys.getByRole("button", { name: "Use reference as key" }).press("Enter");
  await keys.getByRole("group", { name: "bank", exact: true }).getByLabel("A key may repeat here").press("Space");
  await press(keys, "Save");
  const attributes = dialog(page, "Attributes of the merge");
  await attributes.getByRole("radio", { name: "Some attributes" }).check();
  for (const source of ["invoices", "bank"]) {
    await attributes.getByRole("group", { name: source }).getByLabel("amount").check();
  }
  await press(attributes, "Save");

  await press(inspector(page), "Add Comparison");
  const comparison = inspector(page).getByRole("group", { name: "Comparison 1" });
  await comparison.getByLabel("invoices").selectOption("amount");
  await expect(comparison.getByLabel("bank")).toHaveValue("amount");
  await comparison.getByLabel("Tolerance").fill("0.01");
  await run(page);
  await eventually(() => gridRows(page, "_key", "in_2_amount", "in_2_Count", "note", "_status")).toEqual([
    ["A", "10.51", "1", undefined, "matched"],
    ["B", "15.25", "2", undefined, "matched"],
    ["C", "31.75", "1", undefined, "mismatch"],
  ]);
  const marked = resultsGrid(page).getByRole("cell", { name: "Differs between the inputs" });
  await expect(marked).toHaveText([/^30\.50?$/, "31.75"]);
  await expectAccessible(page);
});

test("a computed amount is summed too, or a warning says that it is not", async ({ page, braid }) => {
  const file = async (name: string, y: number, content: string): Promise<CanvasNode> => {
    const { path } = await braid.api<DataFile>("POST", `/files?name=${name}.csv`, content);
    return { id: name, type: "source", name, x: 0, y, settings: { properties: { DATASOURCE: path } } };
  };
  const inEuros = (id: string, y: number): CanvasNode => {
    const fields = [{ name: "euros", expression: "cents / 100" }];
    return { id, type: "calculate", name: id, x: 280, y, settings: { fields } };
  };
  const settings: MergeSettings = {
    inputs: { in: { key: ["ref"] }, in_2: { key: ["ref"], many: true } },
    compare: [{ fields: { in: "amount", in_2: "euros" } }],
    allAttributes: true,
  };
  await openCanvas(
    page,
    braid,
    [
      await file("invoices", 0, "ref,amount,cents\nB,20.50,2050\n"),
      await file("bank", 220, "ref,cents\nB,1525\nB,525\n"),
      inEuros("due", 0),
      inEuros("paid", 220),
      { id: "merge", type: "merge", name: "Merge", x: 560, y: 100, settings },
    ],
    [
      { from: "invoices", fromPort: "out", to: "due", toPort: "in" },
      { from: "bank", fromPort: "out", to: "paid", toPort: "in" },
      { from: "due", fromPort: "out", to: "merge", toPort: "in" },
      { from: "paid", fromPort: "out", to: "merge", toPort: "in_2" },
    ],
  );
  await selectNode(page, "Merge");
  await run(page);
  await eventually(() => gridRows(page, "_key", "_status")).toEqual([["B", "matched"]]);

  const comparison = inspector(page).getByRole("group", { name: "Comparison 1" });
  await expect(comparison).not.toContainText("not the sum");
  await comparison.getByLabel("due").selectOption("euros");
  await expect(comparison).toContainText("not the sum");
});

test("feeds are merged within a duration", async ({ page, braid }) => {
  const timed = { TIMESTAMP: "ts", WATERMARK: "0s" };
  await openCanvas(page, braid, [feed("sent", 0, undefined, timed), feed("received", 220, undefined, timed)]);
  const keys = await mergeSelected(page, "sent", "received");
  for (const typed of await keys.getByRole("textbox").all()) {
    await typed.fill("id");
    await typed.press("Enter");
  }
  await press(keys, "Save");
  await press(dialog(page, "Attributes of the merge"), "Save");
  const within = inspector(page).getByLabel("Within");
  await expect(within).toHaveAccessibleDescription(/A feed never ends/);
  await within.fill("5s");

  await run(page, "running");
  await braid.push("/sent", [
    { id: "A", ts: at(0) },
    { id: "B", ts: at(1) },
    { id: "Z", ts: at(50) },
  ]);
  await braid.push("/received", [
    { id: "A", ts: at(3) },
    { id: "Z", ts: at(50) },
  ]);
  await eventually(() => gridRows(page, "_key", "_status")).toEqual([
    ["A", "matched"],
    ["B", "missing"],
  ]);
});
