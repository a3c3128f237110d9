/* exported html, svg, spelled, counted, share, sum, words, toneOf, outcomesOf, card */

/** Children that are text stay text. Those that are false are left out. */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== false));
  return element;
}

function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

const { format: spelled } = new Intl.NumberFormat("en-US");

function counted(count, noun) {
  return `${spelled(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Rounding never makes it none or all. */
function share(part, whole) {
  if (part === 0 || part === whole) {
    return part === 0 ? "0%" : "100%";
  }
  const percent = (100 * part) / whole;
  if (percent < 0.1 || percent > 99.9) {
    return percent < 0.1 ? "<0.1%" : ">99.9%";
  }
  return `${percent.toFixed(1)}%`;
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** A kind of step, an outcome or a reconcile's status. */
function words(label) {
  return label.replace("asof", "as-of").replace("one_to_one", "one-to-one").replaceAll("_", " ");
}

/** In the order in which they are shown. */
const TONES = new Map([
  ["matched", "good"],
  ["passed", "good"],
  ["mismatch", "warning"],
  ["missing", "accent"],
  ["unmatched", "accent"],
  ["duplicate", "danger"],
  ["no_key", "plain"],
  ["filtered", "plain"],
  ["pending", "plain"],
  ["unread", "plain"],
  ["late", "warning"],
  ["failed", "danger"],
  ["malformed", "danger"],
]);

function toneOf(label) {
  return TONES.get(label) ?? "plain";
}

/** Each outcome or status that any of these counts has, with its total. */
function outcomesOf(counts) {
  return [...TONES.keys()]
    .map((outcome) => [outcome, sum(counts.map((account) => account[outcome] ?? 0))])
    .filter(([, count]) => count > 0);
}
