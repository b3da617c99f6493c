// The words around the stage: the title, the classes, the labels, the suggestion and the audit.

import { $, count, element, say, seconds, span } from "./dom.js";
import { canStep, edit } from "./drafts.js";
import { overruled } from "./labelling.js";
import { byModel, classColour, sheet, state, watch } from "./state.js";

const button = (name) => document.querySelector(`[data-do="${name}"]`);
const time = (value) => seconds(value, state.shot.step);
const drawn = {};

/** Replaces an element's children only when what they show has changed, so that clicks and focus survive. */
function fill(id, items, make) {
  const shown = JSON.stringify(items);
  if (drawn[id] !== shown) $(id).replaceChildren(...items.map(make));
  drawn[id] = shown;
}

function drawShot() {
  const { shot, pinned, error, rows } = state;
  const { name } = rows[shot?.key ?? state.key];
  $("title").textContent = /^\d+$/.test(name) ? `Shot ${name}` : name;
  document.title = `${name} · Tokawatch workbench`;
  say("error", error);
  $("stage").hidden = $("palette").hidden = $("readout").hidden = document.querySelector("aside").inert = !shot;
  say("compared", pinned && shot && (pinned.key === shot.key ? "pinned" : `with ${rows[pinned.key].name}${state.aligned ? ", aligned" : ""}`));
  button("compare").ariaPressed = Boolean(pinned);
  button("align").ariaPressed = state.aligned;
  button("align").disabled = !pinned;
}

function classButton(name, place) {
  const dot = span("dot");
  dot.style.background = classColour(name);
  const made = element("button", { title: name }, dot, span("name", name), place < 9 && element("kbd", {}, String(place + 1)));
  made.dataset.class = name;
  return made;
}

function drawFields(beingTypedIn) {
  for (const field of ["cause", "note"]) {
    if ($(field) !== beingTypedIn) $(field).value = sheet()[field];
  }
}

function drawLabels() {
  const labels = sheet();
  $("outcome").className = labels.kind;
  $("outcome").textContent = { disruptive: labels.time !== null && `Disrupted at ${time(labels.time)}`, safe: "Safe", unknown: "Unknown" }[labels.kind];
  $("source").textContent = labels.source || "Not labelled, and so left out of training on disruptions";
  const pressed = { safe: labels.kind === "safe", intentional: labels.intentional, mitigated: labels.mitigation_time !== null, reviewed: labels.reviewed };
  Object.entries(pressed).forEach(([name, on]) => (button(name).ariaPressed = on));
  button("quench").disabled = state.shot.quench === null;
  $("cause").readOnly = labels.kind !== "disruptive";
  drawFields(document.activeElement);
  $("unreviewed").hidden = !labels.intervals.some((each) => byModel(each) && !each.reviewed);
}

function suggestionText({ suggestion, unjudged, quench }) {
  if (!suggestion) return unjudged ?? "Scoring…";
  const { kind, intervals, alarm_time: alarm, uncertainty } = suggestion;
  if (intervals.length > 0) return `${count(intervals.length, "interval")}, ${Math.round(100 * (1 - uncertainty))}% sure on average. G selects the next one: A accepts it, and a class's number corrects it.`;
  if (kind === "safe") return `Safe: there is no alarm.${quench === null ? "" : ` But the current quenches at ${time(quench)}; Q takes that.`}`;
  if (kind === "") return "The predictor was never armed, or lost a signal.";
  return `Disrupted at ${time(suggestion.time)}, ${quench === null ? "where the plasma ends; but no quench is detected" : "the onset of the quench"}. The alarm came at ${time(alarm)}.`;
}

function drawSuggestion() {
  const { suggestion } = state.shot;
  $("suggestion-text").textContent = suggestionText(state.shot);
  const loss = overruled();
  say("overruled", loss && `Accepting it replaces ${loss}.`);
  button("accept").classList.toggle("primary", !loss);
  button("accept").disabled = !(suggestion?.kind || suggestion?.intervals.length);
}

function drawFindings() {
  const own = (state.rows[state.key]?.findings ?? []).map((place) => state.findings[place]).filter(Boolean);
  const all = [...own, ...state.findings.filter((finding) => finding.general)];
  $("audit").hidden = all.length === 0;
  fill("findings", all, ({ kind, text, general }) =>
    element("details", {}, element("summary", {}, general ? `${kind} (all shots)` : span("tag warning", kind)), element("p", {}, text)));
}

export function start() {
  const { name, simulated, predictor } = state.session;
  $("data-name").textContent = name;
  $("simulated").hidden = !simulated;
  $("suggestion").hidden = !predictor;
  $("suggestion").title = `From ${predictor}`;
  $("note").addEventListener("input", () => edit({ note: $("note").value }, "note"));
  $("cause").addEventListener("change", () => edit({ cause: $("cause").value }));
  $("cause").addEventListener("focus", () =>
    fill("causes", [...new Set(state.rows.map((row) => row.cause))].filter(Boolean).sort(), (cause) => new Option(cause)));
  watch("shot", drawShot);
  watch("labels list", () => fill("classes", state.classes, classButton));
  watch("labels", () => state.shot && drawLabels());
  watch("labels cursor", () => state.shot && predictor && drawSuggestion());
  watch("adopted", () => state.shot && drawFields());
  watch("list", drawFindings);
  watch("saving", () => ["undo", "redo"].forEach((direction) => (button(direction).disabled = !canStep(direction))));
}
