// The list of shots: searched, ordered, and drawn only where it is in sight.

import { $, count, element, seconds, span } from "./dom.js";
import { open } from "./shots.js";
import { changed, classColour, state, watch } from "./state.js";

const ROW_PIXELS = 44;

/** Each gives a row its rank, lowest first. Those that need a predictor name the figure that they show. */
const ORDERS = [
  { name: "By shot", rank: (row) => row.key },
  { name: "Unreviewed first", rank: (row) => Number(row.reviewed) },
  { name: "By label", rank: (row) => ["unknown", "disruptive", "safe"].indexOf(row.kind) },
  { name: "By disruption time", rank: (row) => row.time },
  { name: "Most findings first", rank: (row) => (row.error ? -1000 : -row.findings.length) },
  { name: "Most uncertain first", figure: "uncertainty" },
  { name: "Most disagreement first", figure: "disagreement" },
];
let direction = 1;
let followed = null;

const order = () => ORDERS[$("order").selectedIndex];
const findings = (row) => row.findings.map((place) => state.findings[place]?.kind);
const marks = (row) => [row.intentional && "intentional", row.mitigated && "mitigated"].filter(Boolean);

function words(row) {
  const flags = [row.reviewed ? "reviewed" : "unreviewed", row.modelMade && "model-labelled", row.error && "unreadable", row.note && "note", row.findings.length && "finding"];
  return ["", row.name, row.kind, row.cause, row.note, ...row.states, ...marks(row), ...findings(row), ...flags.filter(Boolean)].join(" ").replace(/\s/g, " ").toLowerCase();
}

/** A term is the start of a word, part of a shot's number or a range of numbers. A minus turns it round. */
function test(term) {
  if (term.length > 1 && term.startsWith("-")) {
    const wanted = test(term.slice(1));
    return (row) => !wanted(row);
  }
  const [, lowest, highest] = term.match(/^(\d+)\.\.(\d+)$/) ?? [];
  const number = (row) => Number(row.name.split(" ").at(-1));
  if (lowest) return (row) => number(row) >= Number(lowest) && number(row) <= Number(highest);
  return /^\d+$/.test(term) ? (row) => row.name.includes(term) : (row) => words(row).includes(` ${term}`);
}

/** Edits do not call this, so a shot keeps its place while it is worked on. */
export function arrange() {
  const tests = $("search").value.toLowerCase().split(/\s+/).filter(Boolean).map(test);
  const { figure, rank = (row) => (row[figure] === null ? null : -row[figure]) } = order();
  state.shown = state.rows
    .filter((row) => tests.every((passes) => passes(row)))
    .map((row) => ({ key: row.key, rank: rank(row) }))
    .sort((a, b) => (a.rank === null) - (b.rank === null) || direction * (a.rank - b.rank))
    .map((row) => row.key);
  changed("list");
}

function rearrange() {
  arrange();
  $("list").scrollTop = 0;
}

function reorder() {
  rearrange();
  $("order").blur();
  if (state.shown.length > 0) open(state.shown[0]);
}

export function nextOrder() {
  $("order").selectedIndex = ($("order").selectedIndex + 1) % $("order").length;
  reorder();
}

export function reverse() {
  direction = -direction;
  $("reverse").ariaPressed = direction < 0;
  reorder();
}

export function search() {
  const shut = document.body.classList.contains("browsing") && $("drawer").offsetParent;
  document.body.classList.toggle("browsing", !shut);
  if (!shut) $("search").select();
}

function drawRow(key, place) {
  const row = state.rows[key];
  const figure = row[order().figure];
  const dot = (name) => {
    const made = element("span", { className: "dot", title: name });
    made.style.background = classColour(name);
    return made;
  };
  const label = row.error ? "unreadable" : row.kind === "unknown" && row.states.length > 0 ? "" : row.kind;
  const detail = row.error ? [row.error] : [row.time !== null && seconds(row.time), row.cause, ...marks(row), row.note && `“${row.note}”`];
  const made = element("div", { className: "row", role: "option", ariaSelected: key === state.key },
    element("div", { className: "line" },
      element("b", {}, row.name),
      row.reviewed && element("span", { className: "checked", title: "Reviewed" }, "✓"),
      span("gap"),
      row.modelMade && span("tag model", "model"),
      span(label, label),
      !label && row.states.length > 0 && span("line", ...row.states.slice(0, 9).map(dot))),
    element("div", { className: "line" },
      span("detail gap", detail.filter(Boolean).join(" · ") || row.states.join(", ")),
      row.findings.length > 0 && span("tag warning", row.findings.length > 1 ? count(row.findings.length, "finding") : findings(row)[0]),
      typeof figure === "number" && span("tag model", `${Math.round(100 * figure)}%`)));
  made.dataset.key = key;
  made.style.top = `${place * ROW_PIXELS}px`;
  return made;
}

function drawRows() {
  const first = Math.max(0, Math.floor($("list").scrollTop / ROW_PIXELS) - 5);
  const keys = state.shown.slice(first, first + Math.ceil(innerHeight / ROW_PIXELS) + 10);
  $("rows").replaceChildren(...keys.map((key, i) => drawRow(key, first + i)));
}

function draw() {
  const list = $("list");
  $("rows").style.height = `${state.shown.length * ROW_PIXELS}px`;
  const top = state.shown.indexOf(state.key) * ROW_PIXELS;
  if (followed !== state.key && top >= 0) list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + 2 * ROW_PIXELS - list.clientHeight));
  followed = state.key;
  drawRows();
  const reviewed = state.rows.filter((row) => row.reviewed).length;
  const part = state.shown.length < state.rows.length ? `${state.shown.length.toLocaleString("en")} of ` : "";
  $("tally").textContent = `${part}${count(state.rows.length, "shot")}, ${reviewed.toLocaleString("en")} reviewed`;
  $("task").textContent = state.task;
  $("progress").value = reviewed / state.rows.length;
}

export function start() {
  $("order").append(...ORDERS.filter((each) => !each.figure || state.session.predictor).map((each) => new Option(each.name)));
  $("order").addEventListener("change", reorder);
  $("search").addEventListener("input", rearrange);
  $("search").addEventListener("keydown", (event) => event.key === "Enter" && state.shown.length > 0 && open(state.shown[0]));
  $("list").addEventListener("scroll", drawRows);
  // Rows are redrawn as news comes, so a click could end on another element than it began on. The list itself stays.
  $("list").addEventListener("click", (event) => {
    const key = state.shown[Math.floor((event.clientY - $("rows").getBoundingClientRect().top) / ROW_PIXELS)];
    if (key === undefined) return;
    document.body.classList.remove("browsing");
    open(key);
  });
  watch("list", draw);
}
