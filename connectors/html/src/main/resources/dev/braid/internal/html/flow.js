/* global html, svg, spelled, counted, sum, words, toneOf, outcomesOf, card */
/* exported flow */

const FLOW = { width: 560, labelWidth: 165, barWidth: 8, bandsHeight: 96, gap: 20, thinnest: 2, longestName: 15 };

/** A picture for each step at which records part ways, in the order in which they met them. */
function flow(tally, combining) {
  const pictures = tally.steps
    .filter((step) => combining.includes(step) || Object.values(step.inputs).some(hasLosses))
    .map((step) =>
      picture(`Records in ${step.name} (${words(step.kind)}), which gave ${counted(step.out, "row")}`, step.inputs),
    );
  const sources = Object.entries(tally.sources).map(([name, { read, ...setAside }]) => [
    name,
    { ...setAside, in: read, passed: read - sum(Object.values(setAside)) },
  ]);
  if (pictures.length === 0 || sources.some(([, account]) => hasLosses(account))) {
    pictures.unshift(picture("Reading", Object.fromEntries(sources)));
  }
  const hasMisses = tally.steps.some(
    (step) => step.kind.endsWith("join") && Object.values(step.inputs).some((account) => account.unmatched > 0),
  );
  const advice =
    "Unmatched records are among the rows only if an outer join kept them. “braid why” says why they missed.";
  return card("Where the records went", pictures, hasMisses && html("p", { class: "soft" }, advice));
}

function hasLosses(account) {
  return (account.passed ?? 0) < account.in;
}

/** Bands that run from each input to each outcome, as wide as their counts. */
function picture(caption, accounts) {
  const inputs = Object.entries(accounts).map(([label, account]) => ({ label, count: account.in, account, bands: [] }));
  const outcomes = outcomesOf(Object.values(accounts)).map(([key, count]) => ({
    key,
    label: words(key),
    count,
    bands: [],
  }));
  const whole = sum(inputs.map((input) => input.count));
  for (const input of inputs) {
    for (const outcome of outcomes.filter(({ key }) => input.account[key] > 0)) {
      const count = input.account[outcome.key];
      const band = {
        tone: toneOf(outcome.key),
        text: `${input.label}: ${spelled(count)} ${outcome.label}`,
        width: Math.max(FLOW.thinnest, (FLOW.bandsHeight * count) / whole),
      };
      input.bands.push(band);
      outcome.bands.push(band);
    }
  }
  const height = Math.max(heightOf(inputs), heightOf(outcomes));
  stack(inputs, height, "from");
  stack(outcomes, height, "to");

  const bands = inputs.flatMap((input) => input.bands);
  const description = bands.map((band) => band.text).join(", ") || "No records";
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${FLOW.width} ${height}`, role: "img", "aria-label": description },
    bands.map(drawBand),
    inputs.map((input) => drawEnd(input, "plain", true)),
    outcomes.map((outcome) => drawEnd(outcome, toneOf(outcome.key), false)),
  );
  return html("figure", {}, html("figcaption", {}, caption), drawing);
}

function heightOf(ends) {
  return sum(ends.flatMap((end) => end.bands.map((band) => band.width))) + FLOW.gap * ends.length;
}

/** Centres one side's ends, and notes under `side` where each band meets them. */
function stack(ends, height, side) {
  let y = (height - heightOf(ends) + FLOW.gap) / 2;
  for (const end of ends) {
    end.top = y;
    for (const band of end.bands) {
      band[side] = y;
      y += band.width;
    }
    end.height = y - end.top;
    y += FLOW.gap;
  }
}

function drawBand({ from, to, width, tone, text }) {
  const left = FLOW.labelWidth + FLOW.barWidth;
  const right = FLOW.width - left;
  const middle = FLOW.width / 2;
  const top = `M${left} ${from} C${middle} ${from} ${middle} ${to} ${right} ${to}`;
  const bottom = `v${width} C${middle} ${to + width} ${middle} ${from + width} ${left} ${from + width}`;
  return svg("path", { class: `band ${tone}`, d: `${top} ${bottom} Z` }, svg("title", {}, text));
}

function drawEnd({ label, count, top, height }, tone, isInput) {
  const x = isInput ? FLOW.labelWidth : FLOW.width - FLOW.labelWidth - FLOW.barWidth;
  const letters = [...label];
  const name = letters.length > FLOW.longestName ? `${letters.slice(0, FLOW.longestName - 1).join("")}…` : label;
  return svg(
    "g",
    {},
    svg("title", {}, label),
    svg("rect", { class: tone, x, y: top, width: FLOW.barWidth, height }),
    svg(
      "text",
      { x: isInput ? x - 8 : x + FLOW.barWidth + 8, y: top + height / 2, "text-anchor": isInput ? "end" : "start" },
      `${name} `,
      svg("tspan", {}, spelled(count)),
    ),
  );
}
