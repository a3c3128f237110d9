import type { Page } from "@playwright/test";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Braid } from "./support/Braid";
import { eventually, expect, expectAccessible, test } from "./support/fixtures";

const READINGS = 'CREATE STREAM readings () WITH (TYPE="httppush", DATASOURCE="/readings")';
const HOT = { id: "hot", sql: "SELECT * FROM readings WHERE t > 30", actions: [{ nop: {} }] };

async function createHot(braid: Braid, changes: object = {}): Promise<void> {
  await braid.api("POST", "/streams", { sql: READINGS });
  await braid.api("POST", "/rules", { ...HOT, ...changes });
}

async function listen(page: Page): Promise<void> {
  await expect(page.getByRole("status").filter({ hasText: "Listening" })).toBeVisible();
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const marked = (page: Page) => page.locator(".cm-lintRange-error");
const rowsOf = (page: Page, name: string) => page.getByRole("table", { name }).locator("tbody tr");

test("a stream and a rule are made in the page, with mistakes marked in place", async ({
  page,
  braid,
  consoleErrors,
}) => {
  consoleErrors.allow(400);
  consoleErrors.allow(422);
  await page.goto("/#/streams");
  await button(page, "New stream").click();
  await page.getByRole("textbox", { name: "Statement" }).fill(READINGS.replace("DATASOURCE", "\nDATASORCE"));
  await button(page, "Save").click();
  await expect(marked(page)).toHaveText("DATASORCE");
  await expectAccessible(page);
  await button(page, "HTTP").click();
  await button(page, "Save").click();
  await expect(rowsOf(page, "Streams")).toContainText(["httppush /readings"]);
  await expectAccessible(page);

  await page.goto("/#/rules");
  await button(page, "New rule").click();
  await page.getByLabel("Name").fill("hot");
  const query = page.getByRole("textbox", { name: "Query" });
  await query.pressSequentially("SELECT abz(t) AS t FROM read");
  await page.getByRole("option", { name: "readings" }).click();
  await expect(marked(page)).toHaveText("abz");
  await expect(page.getByRole("alert")).toContainText("abs");
  await query.fill("SELECT abs(t) AS t FROM readings ");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(marked(page)).toHaveCount(0);
  await query.press("Tab");
  await expect(page.getByRole("checkbox")).toBeFocused();

  await page.getByLabel("Type").selectOption("memory");
  await button(page, "Create and start").click();
  await expect(page.getByRole("alert")).toContainText("action memory_0");
  await expectAccessible(page);
  await page.getByLabel("Value of topic").fill("out");
  await button(page, "Create and start").click();

  await listen(page);
  await braid.push("/readings", { t: -4 });
  await expect(rowsOf(page, "Output").getByRole("cell")).toHaveText(["1", "4", ""]);
});

test("a rule made over REST shows its counts, rows and rejects, and stops and starts", async ({ page, braid }) => {
  await createHot(braid, { sql: "SELECT id, 100 / t AS share FROM readings WHERE t < 30" });
  await page.goto("/#/rules");
  await page.getByRole("link", { name: "hot" }).click();
  await listen(page);
  await braid.push("/readings", '[{"id":12345678901234567891,"t":4},{"id":"<img src=x>","t":5},{"t":0},{"t":31}]');

  await expect(rowsOf(page, "Output")).toHaveText(["2<img src=x>20", "11234567890123456789125"]);
  const graph = page.getByRole("group", { name: "Steps" });
  await expect(graph.locator(".rule-count")).toHaveText([
    "readings to filter: 4",
    "filter to select: 3",
    "select to nop_0: 2",
  ]);
  await expect(graph).toContainText("1 filtered");
  await expect(page.getByText(/Last error: .*division by zero/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Output" }).press("ArrowRight");
  await expect(rowsOf(page, "Rejects")).toHaveText([/failed.*\{"t":0\}.*division by zero/]);

  await button(page, "Stop").click();
  await expect(button(page, "Start")).toBeVisible();
  expect(await braid.api("GET", "/rules/hot/status")).toMatchObject({ status: "stopped" });
  await page.goto("/#/rules");
  await button(page, "Start").click();
  await expect(rowsOf(page, "Rules")).toContainText(["running"]);
  await expectAccessible(page);
});

test("a rule is drained, and started afresh when its state is of no use", async ({ page, braid, consoleErrors }) => {
  consoleErrors.allow(400);
  await createHot(braid);
  await page.goto("/#/rules/hot");
  await button(page, "Drain").click();
  await expect(button(page, "Start")).toBeEnabled();
  await braid.damageCheckpoints();

  await button(page, "Start").click();
  await expect(button(page, "Start afresh")).toBeVisible();
  await button(page, "Start afresh").click();

  await expect(button(page, "Stop")).toBeVisible();
});

test("an edit that held rows do not fit is saved after a drain, on request", async ({ page, braid, consoleErrors }) => {
  consoleErrors.allow(409);
  const counting = (hours: number) => `SELECT count(*) AS n FROM readings GROUP BY TumblingWindow(hh, ${hours})`;
  await createHot(braid, { sql: counting(1000), actions: [{ file: { path: "counts.jsonl" } }] });
  await braid.push("/readings", { t: 40 });
  await page.goto("/#/rules/hot");
  await button(page, "Edit").click();
  await page.getByRole("textbox", { name: "Query" }).fill(counting(2000));

  await button(page, "Save").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("drain it first");
  await expect(page.getByRole("dialog")).not.toContainText("=true");
  await button(page, "Drain and save").click();

  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await readFile(join(braid.data, "counts.jsonl"), "utf8")).toContain('"n":1');
});

test("an edit keeps secrets and options, and overwrites no other edit", async ({ page, braid }) => {
  const rest = { url: `${braid.pushUrl}/unread`, method: "post", sendSingle: true, headers: { "X-Key": "hush" } };
  await createHot(braid, { actions: [{ rest }], options: { sendError: true }, triggered: false });
  await page.goto("/#/rules/hot");
  await button(page, "Edit").click();
  await page.getByRole("textbox", { name: "Query" }).fill("SELECT * FROM readings WHERE t > 40");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  const exported = await braid.api<{ rules: { hot: string } }>("POST", "/ruleset/export?secrets=true");
  expect(JSON.parse(exported.rules.hot)).toEqual({
    id: "hot",
    sql: "SELECT * FROM readings WHERE t > 40",
    actions: [{ rest }],
    options: { sendError: true },
    triggered: false,
  });

  await button(page, "Edit").click();
  await braid.api("PUT", "/rules/hot", HOT);
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("changed elsewhere");
});

test("a stream is edited, and deleted once no rule reads it", async ({ page, braid, consoleErrors }) => {
  consoleErrors.allow(400);
  // A question about the rule may be under way as it is deleted.
  consoleErrors.allow(404);
  await createHot(braid);
  await page.goto("/#/streams");
  await button(page, "Edit readings").click();
  await expect(page.getByRole("textbox", { name: "Statement" })).toHaveText(READINGS);
  await page.getByRole("textbox", { name: "Statement" }).fill(READINGS.replace("()", "(t float)"));
  await button(page, "Save").click();
  await expect(rowsOf(page, "Streams")).toContainText([/t float\s*hot/]);
  await button(page, "Delete readings").click();
  await button(page, "Delete").click();
  await expect(page.getByRole("alert")).toContainText("used by: hot");

  await page.goto("/#/rules");
  await button(page, "Delete hot").click();
  await button(page, "Delete").click();
  await expect(page.getByText("There are no rules yet")).toBeVisible();
  await page.goto("/#/streams");
  await button(page, "Delete readings").click();
  await button(page, "Delete").click();
  await expect(page.getByText("There are no streams yet")).toBeVisible();
});

test("why explains a rule's misses, and its fix matches them", async ({ page, braid }) => {
  for (const [name, ts] of Object.entries({ a: 1_700_000_000_000, b: 1_700_000_000_012 })) {
    await writeFile(join(braid.data, `${name}.jsonl`), JSON.stringify({ id: 7, ts }));
    const sql = `CREATE STREAM ${name} () WITH (TYPE="file", DATASOURCE="${name}.jsonl", TIMESTAMP="ts")`;
    await braid.api("POST", "/streams", { sql });
  }
  const sql = "SELECT a.id FROM a JOIN b ON a.id = b.id WITHIN 10ms";
  await braid.api("POST", "/rules", { id: "pairs", sql, actions: [{ log: {} }], options: { isEventTime: true } });
  await page.goto("/#/rules/pairs");
  await expect(page.getByRole("group", { name: "Steps" })).toContainText("2 unmatched");

  await page.getByRole("tab", { name: "Why" }).click();
  await button(page, "Ask why").click();
  await expect(page.getByText(/missed by 2 ms/).first()).toBeVisible();
  await expectAccessible(page);
  await button(page, "Edit with this fix").first().click();
  await button(page, "Save").click();
  await expect(page.getByRole("group", { name: "Steps" })).toContainText("2 matched");
  await eventually(() => braid.output).toContain('[{"id":7}]');
});

test("a flood shows only its latest rows, and can be paused", async ({ page, braid }) => {
  await createHot(braid);
  await page.goto("/#/rules/hot");
  await listen(page);
  await braid.push(
    "/readings",
    Array.from({ length: 10_000 }, (_, index) => ({ t: 31 + index })),
  );

  await expect(page.getByText("the latest 100 of 10,000 rows")).toBeVisible();
  await expect(rowsOf(page, "Output")).toHaveCount(100);
  await expect(rowsOf(page, "Output").first().getByRole("cell")).toHaveText(["10000", "10030", ""]);
  await button(page, "Pause").click();
  await braid.push("/readings", { t: 99 });
  await expect(page.getByText("filter to select: 10,001").or(page.getByText("filter to nop_0: 10,001"))).toBeVisible();
  await expect(rowsOf(page, "Output").first()).toContainText("10030");
});

test("a deployed canvas is listed, counted and drained", async ({ page, braid }) => {
  const node = (id: string, type: string, settings: object) => ({ id, type, name: id, x: 0, y: 0, settings });
  const feed = { connector: "httppush", mode: "streaming", properties: { DATASOURCE: "/feed" }, sample: ['{"t":1}'] };
  const { id } = await braid.api<{ id: string }>("POST", "/canvases", {
    format: 1,
    name: "Feed to nowhere",
    nodes: [node("feed", "source", feed), node("end", "output", { connector: "nop" })],
    edges: [{ from: "feed", fromPort: "out", to: "end", toPort: "in" }],
  });
  await braid.api("POST", `/canvases/${id}/deploy`);
  await page.goto("/#/rules");
  await expect(page.getByRole("link", { name: "Feed to nowhere" })).toHaveAttribute("href", `#/canvas/${id}`);
  await braid.push("/feed", [{ t: 1 }, { t: 2 }]);

  await expect(rowsOf(page, "Deployed canvases")).toContainText([/running2/]);
  await button(page, "Drain").click();
  await expect(rowsOf(page, "Deployed canvases")).toContainText([/drained/]);
  await expect(button(page, "Stop")).toBeDisabled();
});

test.describe("with a token", () => {
  test.use({ token: "open-sesame" });

  test("the output is shown, and again after the server restarts", async ({ page, braid }) => {
    await createHot(braid);
    await page.goto("/#/rules/hot");
    await page.getByRole("dialog").getByLabel("Token").fill("open-sesame");
    await page.keyboard.press("Enter");
    await listen(page);
    await braid.push("/readings", { t: 31 });
    await expect(rowsOf(page, "Output")).toHaveCount(1);

    await braid.stop();
    await expect(page.getByRole("alert")).toContainText("cannot be reached");
    await braid.start();
    await listen(page);
    await braid.push("/readings", { t: 32 });
    await expect(rowsOf(page, "Output")).toHaveText(["232", "131"]);
  });
});
