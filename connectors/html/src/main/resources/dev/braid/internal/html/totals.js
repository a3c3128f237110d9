/* global html, spelled, share, sum, words, toneOf, outcomesOf, card */
/* exported totals */

/** A chart for each step that combines inputs, or failing that, one of what was read. */
function totals(tally, combining) {
  const charts = combining.map((step) => chartOfStep(step, combining.length > 1 ? ` in ${step.name}` : ""));
  const read = Object.entries(tally.sources).map(([name, source]) => inputBar(name, source.read));
  return card("Totals", charts.length > 0 ? charts : chart("Records read", read));
}

function chartOfStep(step, where) {
  if (step.statuses) {
    return chart(`Keys by status${where}`, outcomesOf([step.statuses]).map(outcomeBar));
  }
  if (step.kind.endsWith("join")) {
    return chart(`Records by outcome${where}`, outcomesOf(Object.values(step.inputs)).map(outcomeBar));
  }
  const inputs = Object.entries(step.inputs).map(([alias, account]) => inputBar(alias, account.in));
  return chart(`Records by input${where}`, inputs);
}

function outcomeBar([outcome, count]) {
  return { label: words(outcome), count, tone: toneOf(outcome) };
}

function inputBar(label, count) {
  return { label, count, tone: "accent" };
}

/** It is a table, so that it reads as well as it looks. */
function chart(caption, bars) {
  const whole = sum(bars.map((bar) => bar.count));
  const rows = bars.map(({ label, count, tone }) => {
    const bar = html("div", { class: `bar ${tone}` });
    bar.style.width = count === 0 ? "0" : `max(2px, ${(100 * count) / whole}%)`;
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      html("td", { class: "track" }, html("div", {}, bar)),
      html("td", { class: "number" }, spelled(count)),
      html("td", { class: "number soft" }, share(count, whole)),
    );
  });
  const body = rows.length > 0 ? rows : html("tr", {}, html("td", { class: "soft" }, "None"));
  return html("table", { class: "chart" }, html("caption", {}, caption), html("tbody", {}, body));
}
