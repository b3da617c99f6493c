// Choosing signals, naming a class, and the train command.

import { send } from "./api.js";
import { $, element, say, span } from "./dom.js";
import { paint } from "./labelling.js";
import { changed, state } from "./state.js";

const AT_FIRST = 6;
const TELLING = ["ip", "h_alpha", "n_equal_1_mode", "n_e", "p_rad", "wmhd", "li"];

const allSignals = () => state.session.signals.map((signal) => signal.name);
const memory = () => `signals of ${state.session.name}`;

function firstSignals() {
  const known = (names) => names.filter((name) => allSignals().includes(name));
  const remembered = known(JSON.parse(localStorage.getItem(memory()) ?? "[]"));
  return remembered.length > 0 ? remembered : [...new Set(known([...TELLING, ...allSignals()]))].slice(0, AT_FIRST);
}

function switchSignal(name) {
  state.signals = state.signals.includes(name) ? state.signals.filter((each) => each !== name) : [...state.signals, name];
  localStorage.setItem(memory(), JSON.stringify(state.signals));
  changed("layout");
}

function drawChoices() {
  const wanted = $("signal-search").value.toLowerCase();
  const rank = ({ name }) => Number(!name.toLowerCase().startsWith(wanted));
  $("choices").replaceChildren(...state.session.signals
    .filter(({ name, meaning }) => `${name} ${meaning}`.toLowerCase().includes(wanted))
    .sort((a, b) => rank(a) - rank(b))
    .map(({ name, unit, meaning }) => element("label", { className: "line" },
      element("input", { type: "checkbox", checked: state.signals.includes(name), onchange: () => switchSignal(name) }),
      element("b", {}, name), span("unknown gap", unit), element("small", {}, meaning))));
}

export function pickSignals() {
  $("signal-search").value = "";
  drawChoices();
  $("picker").showModal();
}

export function nameClass() {
  $("class-name").value = "";
  say("class-problem", "");
  $("class-names").replaceChildren(...state.classes.map((name) => new Option(name)));
  $("namer").showModal();
}

async function addClass() {
  try {
    const { name } = await send("POST", "classes", { name: $("class-name").value });
    state.classes = [...new Set([...state.classes, name])];
    $("namer").close();
    changed("labels");
    if (state.selection) paint(name);
  } catch (refusal) {
    say("class-problem", refusal.message);
  }
}

export const showTrain = () => $("train").showModal();

export function start() {
  const { labels, train, notes } = state.session;
  state.signals = firstSignals();
  $("label-file").textContent = labels;
  $("train-disruptions").textContent = train.disruptions;
  $("train-states").textContent = train.states;
  $("notes").append(...notes.map((note) => element("p", { className: "caution" }, note)));
  $("signal-search").addEventListener("input", drawChoices);
  $("signal-search").addEventListener("keydown", (event) => event.key === "Enter" && $("choices").querySelector("input")?.click());
  $("class-add").addEventListener("click", addClass);
  $("class-name").addEventListener("keydown", (event) => event.key === "Enter" && addClass());
  // A closed dialog's field would keep the focus for a moment, and swallow the next key.
  document.querySelectorAll("dialog").forEach((dialog) => dialog.addEventListener("toggle", () => dialog.open || dialog.querySelector(":focus")?.blur()));
}
