/* global html, spelled, counted, sum, toneOf, card */
/* exported table */

const PAGE_ROWS = 100;
const PRINTED_ROWS = 2000;
const LONG_CELL_CHARACTERS = 70;
const EVERY_STATUS = -1;

/**
 * One query's rows, a page at a time. Each is its number, the index of its status, the indexes of the cells that differ,
 * and its cells as text, of which the last may be absent.
 */
function table({ about, rows }, title) {
  const view = { status: EVERY_STATUS, found: rows, first: 0 };
  const hasStatuses = about.statuses.some((status) => status.label !== "");
  const search = html("input", { type: "search", placeholder: "Search", "aria-label": "Search the rows" });
  const chips = hasStatuses ? statusChips(about.statuses) : new Map();
  const body = html("tbody", {});
  const position = html("p", { role: "status" });
  const previous = html("button", { type: "button" }, "Previous");
  const next = html("button", { type: "button" }, "Next");
  const grid = html(
    "div",
    { class: "grid", tabindex: 0, role: "group", "aria-label": title },
    html("table", {}, headerOf(about, hasStatuses), body),
  );
  let searchable;

  function show(first, size = PAGE_ROWS) {
    const shown = view.found.slice(first, first + size);
    view.first = first;
    body.replaceChildren(...shown.map((row) => lineOf(row, about, hasStatuses)));
    position.textContent =
      shown.length === 0
        ? "No rows"
        : `${spelled(first + 1)} to ${spelled(first + shown.length)} of ${counted(view.found.length, "row")}`;
    previous.disabled = first === 0;
    next.disabled = first + size >= view.found.length;
    grid.scrollTop = 0;
  }

  function filter() {
    const wanted = search.value.toLowerCase();
    if (wanted !== "") {
      searchable ??= rows.map(([, , , cells]) => cells.join("\n").toLowerCase());
    }
    view.found = rows.filter(
      ([, status], index) =>
        (view.status === EVERY_STATUS || status === view.status) &&
        (wanted === "" || searchable[index].includes(wanted)),
    );
    chips.forEach((chip, status) => chip.setAttribute("aria-pressed", status === view.status));
    show(0);
  }

  chips.forEach((chip, status) =>
    chip.addEventListener("click", () => {
      view.status = status;
      filter();
    }),
  );
  search.addEventListener("input", filter);
  previous.addEventListener("click", () => show(view.first - PAGE_ROWS));
  next.addEventListener("click", () => show(view.first + PAGE_ROWS));
  addEventListener("beforeprint", () => show(view.first, PRINTED_ROWS));
  addEventListener("afterprint", () => show(view.first));
  filter();

  return card(
    title,
    omissions(about).map((sentence) => html("p", { class: "remark warning" }, sentence)),
    html("div", { class: "tools" }, [...chips.values()], search),
    grid,
    html("div", { class: "pager" }, position, previous, next),
  );
}

/** Buttons by the index of their status, with those that need attention first. */
function statusChips(statuses) {
  const chip = (label, tone, count) =>
    html("button", { type: "button", class: `chip ${tone}` }, `${label} `, html("b", {}, spelled(count)));
  const each = [...statuses.entries()]
    .sort(([, a], [, b]) => b.needsAttention - a.needsAttention || a.label.localeCompare(b.label, "en"))
    .map(([index, status]) => [index, chip(nameOf(status), statusTone(status), status.total)]);
  return new Map([[EVERY_STATUS, chip("All", "plain", sum(statuses.map((status) => status.total)))], ...each]);
}

function nameOf({ label }) {
  return label === "no_key" ? "no key" : label || "other";
}

function statusTone({ label }) {
  return toneOf(label.startsWith("only in ") ? "unmatched" : label);
}

function omissions({ statuses, columns, lacksColumns, cutCells, cellCharacters }) {
  const sentences = [];
  const parts = statuses
    .filter(({ kept, total }) => kept < total)
    .map((status) => {
      const which = status.label === "" ? "rows" : `“${nameOf(status)}” rows`;
      return `the first ${spelled(status.kept)} of the ${spelled(status.total)} ${which}`;
    });
  if (parts.length > 0) {
    const leftOut = sum(statuses.map(({ kept, total }) => total - kept));
    sentences.push(
      `To stay quick, this table leaves out ${counted(leftOut, "row")}, which a search will not find: it lists only ` +
        `${parts.join(", and ")}. The totals count them all. For every row, write .csv or .xlsx.`,
    );
  }
  if (lacksColumns) {
    sentences.push(`Only the first ${counted(columns.length, "column")} are listed.`);
  }
  if (cutCells > 0) {
    sentences.push(`Text is cut after ${counted(cellCharacters, "character")} in ${counted(cutCells, "cell")}.`);
  }
  return sentences;
}

function headerOf({ columns, numeric }, hasStatuses) {
  const heading = (name, isNumber) => html("th", { scope: "col", class: isNumber ? "number" : "" }, visible(name));
  const names = columns.map((name, column) => heading(name, numeric[column]));
  return html("thead", {}, html("tr", {}, heading("#", true), hasStatuses && heading("Status", false), names));
}

function lineOf([number, statusIndex, differing, cells], { numeric, statuses }, hasStatuses) {
  const status = statuses[statusIndex];
  const values = numeric.map((isNumber, column) => {
    const text = visible(cells[column] ?? "");
    const content = differing.includes(column) ? html("mark", { title: "Differs between the inputs" }, text) : text;
    const look = text.length > LONG_CELL_CHARACTERS ? "long" : "";
    return html("td", { class: isNumber ? "number" : look }, content);
  });
  return html(
    "tr",
    { class: status.label === "duplicate" ? "duplicate" : "" },
    html("td", { class: "number soft" }, spelled(number)),
    hasStatuses && html("td", {}, html("span", { class: `badge ${statusTone(status)}` }, nameOf(status))),
    values,
  );
}

/** Control characters, and those that reverse the order of text, are spelled out, lest two unlike values look alike. */
function visible(text) {
  return text.replace(
    /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
