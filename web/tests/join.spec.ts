import type { Page } from "@playwright/test";
import { at, feed, openCanvas } from "./support/feeds";
import {
  dropFiles,
  gridRows,
  inspector,
  node,
  openDesigner,
  port,
  results,
  run,
  runStatus,
  selectNode,
  settled,
} from "./support/designer";
import { eventually, expect, expectAccessible, test } from "./support/fixtures";
import { addJoin, addPair, configure, dialog, example, JOIN, press, setWatermarks } from "./support/joining";
import { expectGrid } from "./support/results";

const MATCHED = [
  ["1000101", "Tea", "MARCIA SIDONY"],
  ["1000102", "Coffee", "DAVE THURSTAN"],
  ["1000103", "Scone", "ALEXANDRA GILLIAN"],
  ["1000104", "Water", "HALEY JANNA"],
];

async function ordersAndCustomers(page: Page): Promise<void> {
  await openDesigner(page);
  await dropFiles(page, example("orders-and-customers/orders.csv"), example("orders-and-customers/customers.csv"));
  await addJoin(page, "orders", "customers");
}

const ORDERS = feed("orders", 0, { id: "A", amount: 1, ts: at(0) });
const PAYMENTS = feed("payments", 220, { ref: "A", paid: 1, ts: at(0) });

test("orders join customers as left outer, inner, right outer and full outer", async ({ page }) => {
  await ordersAndCustomers(page);
  await expect(inspector(page).getByRole("radio", { name: "Left outer" })).toBeChecked();
  await addPair(page, "AccountID", "AccountID");
  const rows = async () => (await gridRows(page, "AccountID", "Item", "Name")).sort();
  const lonelyOrder = ["1000105", "Tea", null];
  const lonelyCustomer = ["1000106", null, "HARBOUR CAFE"];

  await run(page);
  await eventually(rows).toEqual([...MATCHED, lonelyOrder]);
  await expectAccessible(page);

  for (const [type, expected] of [
    ["Inner", MATCHED],
    ["Right outer", [...MATCHED, lonelyCustomer]],
    ["Full outer", [...MATCHED, lonelyOrder, lonelyCustomer]],
  ] as const) {
    await inspector(page).getByRole("radio", { name: type }).check();
    await run(page);
    await eventually(rows).toEqual(expected);
    await expect(node(page, JOIN)).toContainText(type);
  }
});

test("unrelated fields get a warning, a likely pair is suggested, and the output is shaped", async ({ page }) => {
  await ordersAndCustomers(page);
  await addPair(page, "Date", "Name");
  await expect(inspector(page)).toContainText("no value in common");

  await press(inspector(page), "Join Fields");
  const fields = dialog(page, "Join Fields");
  await expect(fields.getByRole("group", { name: "Pair 1" })).toContainText("unlike types");
  await expectAccessible(page);
  await fields.getByLabel("Right field").selectOption("");
  await press(fields, "Update");
  await expect(fields.getByRole("alert")).toHaveText("Choose a field on each side.");
  await press(fields, "Remove");
  await fields.getByRole("button", { name: "Use AccountID = AccountID Matches 80% of the left and 80%" }).click();
  await press(fields, "Update");
  await settled(page);

  const output = inspector(page).getByRole("region", { name: "Output Fields" });
  const handle = (name: string) => output.getByRole("button", { name: `Move ${name}` });
  await press(output, "Leave out customers.Address");
  await press(output, "Leave out orders.Date");
  await press(output, "Leave out orders.Item");
  await press(output, "orders.Item");
  await output.getByLabel("Name of customers.Name").fill("Who bought");
  await handle("customers.Name").dragTo(handle("orders.AccountID"));
  await handle("orders.Item").press("ArrowUp");
  await expect(handle("orders.Item")).toBeFocused();
  await inspector(page).getByRole("radio", { name: "Inner" }).check();
  await run(page);
  await expectGrid(page, [["Who bought", "Item", "AccountID"], ...MATCHED.map((row) => row.toReversed())]);
});

test("two live feeds: one record is late, and an unmatched order appears while both run", async ({ page, braid }) => {
  await openCanvas(page, braid, [ORDERS, PAYMENTS]);
  await addJoin(page, "orders", "payments");
  await addPair(page, "id", "ref");
  const timeMatching = inspector(page).getByRole("region", { name: "Time matching" });
  await expect(timeMatching).toContainText("state grows");

  await setWatermarks(page, "ts", { left: "2", right: "5" });
  await expect(timeMatching.getByText("Preset", { exact: true })).toBeVisible();
  await expect(timeMatching.getByRole("combobox")).toHaveValue("within");
  await expect(timeMatching.getByRole("textbox")).toHaveValue("5s");

  await press(inspector(page), "Advanced");
  const advanced = dialog(page, "Advanced");
  const criteria = advanced.getByRole("textbox", { name: "Criteria" });
  await expect(criteria).toBeFocused();
  await criteria.fill("payments.paid >=");
  await expect(advanced.getByRole("alert")).toBeVisible();
  await expectAccessible(page);
  await criteria.pressSequentially(" orders.am");
  await advanced.getByRole("option", { name: "orders.amount" }).click();
  await expect(advanced.getByRole("alert")).toBeHidden();
  await press(advanced, "Save");
  await expect(inspector(page).getByLabel("Advanced criteria")).toHaveValue("payments.paid >= orders.amount");

  await run(page, "running");
  const rows = () => gridRows(page, "id", "amount", "paid");
  await braid.push("/orders", [
    { id: "A", amount: 10, ts: at(0) },
    { id: "B", amount: 20, ts: at(1) },
  ]);
  await braid.push("/payments", [
    { ref: "A", paid: 10, ts: at(2) },
    { ref: "B", paid: 15, ts: at(3) },
  ]);
  await eventually(rows).toEqual([["A", "10", "10"]]);

  await braid.push("/orders", [
    { id: "C", amount: 30, ts: at(30) },
    { id: "D", amount: 40, ts: at(4) },
  ]);
  await braid.push("/payments", { ref: "C", paid: 30, ts: at(31) });
  await eventually(async () => (await rows()).sort()).toEqual([
    ["A", "10", "10"],
    ["B", "20", null],
    ["C", "30", "30"],
  ]);

  await port(page, JOIN, "left").getByRole("button", { name: "1 late" }).click();
  await expect(results(page).getByRole("list", { name: "Late records" })).toContainText('"id":"D"');
  await results(page).getByRole("tab", { name: "Unmatched in orders 1" }).click();
  await results(page).getByRole("button", { name: '"id":"B"' }).click();
  await expect(results(page).getByRole("region", { name: "Why" })).toContainText("A criterion failed");
  await expect(runStatus(page)).toHaveText("Preview running");
});

test("a watermark needs both parts, and a computed field or a clash is refused at the field", async ({
  page,
  braid,
}) => {
  const fields = [{ name: "due", expression: "amount * 2" }];
  const watermarks = { left: { field: "ts", seconds: 9 } };
  await openCanvas(
    page,
    braid,
    [
      ORDERS,
      PAYMENTS,
      { id: "c", type: "calculate", name: "due", x: 280, y: 0, settings: { fields } },
      { id: "o", type: "join", name: "Earlier", x: 560, y: 260, settings: { watermarks } },
      { id: "j", type: "join", name: JOIN, x: 560, y: 0, settings: { fields: [{ left: "id", right: "ref" }] } },
    ],
    [
      { from: "orders", fromPort: "out", to: "c", toPort: "in" },
      { from: "orders", fromPort: "out", to: "o", toPort: "left" },
      { from: "c", fromPort: "out", to: "j", toPort: "left" },
      { from: "payments", fromPort: "out", to: "j", toPort: "right" },
    ],
  );
  await selectNode(page, JOIN);
  await press(inspector(page), "Source Configuration");
  await expectAccessible(page);
  const left = await configure(page, "left");
  const field = left.getByLabel("Watermark Time Field");
  const threshold = left.getByLabel("Watermark Window Threshold");
  await expect(field.getByRole("option")).toHaveText(["None", "ts (datetime)", "due (computed)", /another name/]);

  await threshold.fill("3");
  await press(left, "Save");
  await expect(field).toHaveAccessibleDescription(/A threshold needs a time field/);
  await field.selectOption("due");
  await expect(field).toHaveAccessibleDescription(/due is computed/);
  await expectAccessible(page);
  await field.selectOption("ts");
  await expect(threshold).toHaveAccessibleDescription(/'Earlier' already gives this source/);
  await press(left, "Save");
  await threshold.fill("");
  await press(left, "Save");
  await expect(threshold).toHaveAccessibleDescription(/A time field needs a threshold/);
  await threshold.fill("9");
  await threshold.press("Enter");
  await expect(left).toBeHidden();
  await expect(dialog(page, "Join Sources")).toContainText("ts, waits 9 s");

  await press(dialog(page, "Join Sources"), "Cancel");
  await expect(inspector(page)).not.toContainText("waits");
});

test("the fields of feeds that have no sample are typed", async ({ page, braid }) => {
  await openCanvas(page, braid, [feed("orders", 0), feed("payments", 220)]);
  await addJoin(page, "orders", "payments");
  await press(inspector(page), "Join Fields");
  const fields = dialog(page, "Join Fields");
  await press(fields, "Add Field");
  await fields.getByLabel("Left field").fill("id");
  await fields.getByLabel("Right field").fill("ref");
  await fields.getByRole("switch", { name: "Loose" }).check();
  await press(fields, "Update");

  await run(page, "running");
  await braid.push("/orders", { id: "ab7", amount: 10 });
  await braid.push("/payments", { ref: " AB7", paid: 9 });
  await eventually(() => gridRows(page, "id", "amount", "paid")).toEqual([["ab7", "10", "9"]]);
});

test("a miss is explained on a timeline, and its fix matches it", async ({ page }) => {
  await openDesigner(page);
  await dropFiles(page, example("two-sensors/stream1.jsonl"), example("two-sensors/stream2.jsonl"));
  await addJoin(page, "stream1", "stream2");
  await setWatermarks(page, "ts", { left: "1", right: "1" });
  await inspector(page).getByRole("textbox", { name: "Within" }).fill("1ms");
  await run(page);
  const humidities = async () => (await gridRows(page, "humidity")).flat().filter((cell) => cell !== null);

  await eventually(humidities).toEqual(["79.66", "80.5"]);
  await results(page).getByRole("tab", { name: "Unmatched in stream1 8" }).click();
  await results(page).getByRole("button", { name: "stream1.jsonl:3" }).click();
  const why = results(page).getByRole("region", { name: "Why" });
  await expect(why.getByRole("status")).toContainText("Too far apart in time");
  await expect(why.getByRole("figure")).toContainText(/stream2.jsonl:3\s*2 ms after/);
  await expect(why.getByRole("figure")).toContainText("from 1 ms before to 1 ms after");
  await expect(why.getByRole("list", { name: "Near misses" })).toContainText("75.79");
  await expectAccessible(page);

  await press(why, "Apply fix");
  await expect(inspector(page).getByRole("textbox", { name: "Within" })).toHaveValue("2ms");
  await eventually(humidities).toHaveLength(10);
  await expect(results(page).getByRole("tab")).toHaveText(["Rows 10"]);
});

test("the reason for a miss shows every space of a key", async ({ page }) => {
  await openDesigner(page);
  await dropFiles(
    page,
    { name: "invoices.csv", content: "ref,amount\nA1 ,10\n" },
    { name: "bank.csv", content: "ref,paid\nA1   ,10\n" },
  );
  await addJoin(page, "invoices", "bank");
  await addPair(page, "ref", "ref");
  await run(page);

  await results(page).getByRole("tab", { name: "Unmatched in invoices 1" }).click();
  await results(page).getByRole("button", { name: "invoices.csv:2" }).click();

  // Only the text as it is drawn tells: toContainText would fold the spaces itself.
  const reason = results(page).getByRole("region", { name: "Why" }).getByRole("status");
  await eventually(() => reason.innerText()).toContain('its key is "A1   " and not "A1 "');
});

test("each time matching picks its own partners", async ({ page }) => {
  await openDesigner(page);
  await dropFiles(
    page,
    { name: "trades.csv", content: `trade,ts\nT,${at(8)}\n` },
    { name: "quotes.csv", content: `quote,ts\nold,${at(1)}\nlast,${at(4)}\nnext,${at(11)}\nfar,${at(40)}\n` },
  );
  await addJoin(page, "trades", "quotes");
  await setWatermarks(page, "ts", { left: "0", right: "0" });

  for (const [kind, quotes] of [
    ["As-of", ["last"]],
    ["Nearest", ["next"]],
    ["The same window", ["last", "old"]],
    ["Within a duration", ["last", "next", "old"]],
  ] as const) {
    await inspector(page).getByRole("combobox", { name: "Time matching" }).selectOption({ label: kind });
    await run(page);
    await eventually(async () => (await gridRows(page, "quote")).flat().sort()).toEqual(quotes);
  }
});
