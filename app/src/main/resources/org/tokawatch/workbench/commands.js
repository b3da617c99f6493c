// Everything that a key or a button does. The help is drawn from this table.

import { nameClass, pickSignals, showTrain } from "./dialogs.js";
import { $, element, span, toast } from "./dom.js";
import * as labelling from "./labelling.js";
import { nextOrder, reverse, search } from "./list.js";
import * as shots from "./shots.js";
import { sheet, state } from "./state.js";
import * as view from "./view.js";

const ALWAYS = true;
const stride = () => Math.max(view.width() / 100, state.shot.step);
const sign = (key) => (/←|↑|PageUp|Home|,|Shift\+G/.test(key) ? -1 : 1);

function paintClass(key) {
  const name = state.classes[key - 1];
  if (name) labelling.paint(name);
  else toast(`There is no class ${key} yet. Press E to name one.`);
}

function done() {
  labelling.review(true);
  shots.nextUnreviewed();
}

/** By group: name, keys, what it does, the action, and whether it works with no shot open. */
const GROUPS = {
  Shots: [
    ["next", "J ↓", "Next shot", () => shots.advance(1), ALWAYS],
    ["previous", "K ↑", "Previous shot", () => shots.advance(-1), ALWAYS],
    ["unreviewed", "N", "Next that is not reviewed", shots.nextUnreviewed, ALWAYS],
    ["search", "/", "Search the list", search, ALWAYS],
    ["order", "O", "Change the order", nextOrder, ALWAYS],
    ["reverse", "Shift+O", "Reverse the order", reverse, ALWAYS],
    ["compare", "P", "Pin, to overlay on other shots", shots.compare],
    ["align", "Shift+P", "Align the two at their ends", shots.align],
    ["signals", "V", "Choose signals", pickSignals, ALWAYS],
    ["scroll", "Shift+↑ Shift+↓", "Scroll the signals", (key) => $("signals").scrollBy(0, 128 * sign(key))],
  ],
  Time: [
    ["move", "← →", "Move the cursor", (key) => view.move(sign(key) * stride())],
    ["extend", "Shift+← Shift+→", "Select", (key) => view.move(sign(key) * stride(), true)],
    ["nudge", "Alt+← Alt+→", "Move by a sample", (key) => view.move(sign(key) * state.shot.step)],
    ["jump", "Home End", "To the start, the end", (key) => view.move(sign(key) * 1e9)],
    ["reach", "Shift+Home Shift+End", "Select to there", (key) => view.move(sign(key) * 1e9, true)],
    ["all", "Ctrl+A", "Select the whole shot", () => view.select(view.record())],
    ["deselect", "Escape", "Select nothing", () => view.point(state.cursor)],
    ["zoomIn", "+ =", "Zoom in", () => view.zoom(0.5)],
    ["zoomOut", "-", "Zoom out", () => view.zoom(2)],
    ["zoom", "Z", "Zoom to the selection", view.zoomToSelection],
    ["fit", "F", "Fit the whole shot", view.fit],
    ["pan", "PageUp PageDown", "Pan", (key) => view.pan(sign(key) / 2)],
  ],
  States: [
    ["paint", "1 2 3 4 5 6 7 8 9", "Give the selection a class", paintClass],
    ["newClass", "E", "Name a class", nameClass],
    ["erase", "0 Delete Backspace", "Erase", labelling.erase],
    ["interval", ", .", "Select the previous, next interval", (key) => view.selectNeighbour(sheet().intervals, sign(key) > 0)],
    ["edge", "[ ]", "Move its start, end to the cursor", (key) => labelling.pullEdge(key === "[" ? "from" : "to")],
  ],
  "How it ended": [
    ["disrupt", "D", "Disrupted at the cursor", labelling.disrupt],
    ["quench", "Q", "Disrupted at the detected quench", labelling.disruptAtQuench],
    ["safe", "S", "Safe", () => labelling.end("safe")],
    ["unknown", "X", "Unknown: clear the label", () => labelling.end("unknown")],
    ["cause", "C", "Type the cause", () => labelling.typeIn("cause")],
    ["intentional", "I", "Intentional, or not", labelling.toggleIntentional],
    ["mitigated", "M", "Mitigated at the cursor, or not", labelling.toggleMitigated],
  ],
  Suggestions: [
    ["accept", "A", "Accept all, or the selection", labelling.accept],
    ["acceptAndGo", "Shift+A", "Accept, and go to the next", async () => (await labelling.accept()) && shots.nextUnreviewed()],
    ["suggested", "G Shift+G", "Select the next, previous", (key) => labelling.selectSuggested(sign(key) > 0)],
  ],
  Review: [
    ["reviewed", "R", "Reviewed, or not", () => labelling.review(!sheet().reviewed)],
    ["done", "Enter", "Reviewed, and go to the next", done],
    ["note", "T", "Type a note", () => labelling.typeIn("note")],
    ["undo", "U Ctrl+Z", "Undo", () => shots.retrace("undo"), ALWAYS],
    ["redo", "Shift+U Ctrl+Shift+Z Ctrl+Y", "Redo", () => shots.retrace("redo"), ALWAYS],
    ["train", "Shift+T", "Show the train command", showTrain, ALWAYS],
    ["help", "?", "Show these keys", () => $("help").showModal(), ALWAYS],
  ],
};

export const commands = Object.entries(GROUPS).flatMap(([group, rows]) =>
  rows.map(([name, keys, text, action, always]) => ({ group, name, keys: keys.split(" "), text, action, always })));

export const keycap = (key) => element("kbd", {}, key.replace("Shift+", "⇧ ").replace("Page", "Pg"));

export function drawHelp() {
  const caps = ({ keys }) => (keys.length > 3 ? [`${keys[0]} … ${keys.at(-1)}`] : keys.slice(0, 2)).map(keycap);
  const line = (command) => element("div", { className: "line" }, span("gap", command.text), ...caps(command));
  $("keys").append(...Object.keys(GROUPS).map((group) =>
    element("section", {}, element("h3", {}, group), ...commands.filter((command) => command.group === group).map(line))));
}
