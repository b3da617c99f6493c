// Runs commands from keys and buttons, strictly in the order in which they were pressed.

import { commands, drawHelp, keycap } from "./commands.js";
import { $ } from "./dom.js";
import { paint } from "./labelling.js";
import { opened } from "./shots.js";
import { state } from "./state.js";

const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };
const SKIMMING = ["next", "previous"];
const TYPING = ["search", "signals", "newClass", "cause", "note"];
let queue = Promise.resolve();
let typedAhead = null; // keys that are meant for a field which is still waiting its turn

function run({ name, action, always }, key) {
  queue = queue
    .then(() => SKIMMING.includes(name) || opened())
    .then(() => (always || state.shot) && action(key))
    .catch(reportError);
  if (TYPING.includes(name)) {
    typedAhead = [];
    queue = queue.then(typeOut);
  }
}

/** Gives the waiting keys to the field. With no field they are dropped, as they were never commands. */
function typeOut() {
  const keys = typedAhead ?? [];
  const field = document.activeElement;
  typedAhead = null;
  for (const key of keys) {
    if (field !== document.activeElement || !field.matches("input, textarea")) return;
    if (key.length === 1) document.execCommand("insertText", false, key);
    else if (key === "Backspace") document.execCommand("delete");
    else if (key === "Enter" || key === "Escape") field.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }
}

/** Shift and AltGr are part of a sign such as ? or [, and not a modifier of it. */
function keyName(event) {
  const key = ARROWS[event.key] ?? event.key;
  const isSign = /^[^a-z]$/i.test(event.key);
  const control = event.metaKey || (event.ctrlKey && !(isSign && event.altKey));
  const modifiers = [control && "Ctrl+", event.altKey && !isSign && "Alt+", event.shiftKey && !isSign && "Shift+"];
  return modifiers.filter(Boolean).join("") + (key.length === 1 ? key.toUpperCase() : key);
}

function onKey(event) {
  if (event.defaultPrevented || event.isComposing || event.target.closest("dialog") || document.querySelector("dialog[open]")) return;
  const key = keyName(event);
  if (typedAhead && !key.startsWith("Ctrl+")) {
    if (event.key.length === 1) event.preventDefault();
    typedAhead.push(event.key);
    return;
  }
  if (event.target.matches("input, textarea, select")) {
    if (key === "Escape" || key === "Enter") {
      event.preventDefault();
      event.target.blur();
      document.body.classList.remove("browsing");
    }
    return;
  }
  if (key === "Enter" && event.target.matches("button, summary")) return;
  const command = commands.find((each) => each.keys.includes(key));
  if (command && !state.preview) {
    event.preventDefault();
    run(command, key);
  }
}

function onClick(event) {
  const button = event.target.closest("button");
  if (!button) return;
  // A clicked button must not keep the focus, or Enter would press it again.
  if (event.detail > 0) button.blur();
  const command = commands.find((each) => each.name === button.dataset.do);
  if (command) run(command, command.keys[0]);
  if ("class" in button.dataset) run({ action: paint }, button.dataset.class);
  if ("close" in button.dataset) button.closest("dialog").close();
}

export function listen() {
  for (const button of document.querySelectorAll("button[data-do]")) {
    const command = commands.find((each) => each.name === button.dataset.do);
    button.title = `${command.text} (${command.keys[0]})`;
    if ("key" in button.dataset) button.append(keycap(command.keys[0]));
  }
  drawHelp();
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  $("help").addEventListener("keydown", (event) => event.key === "?" && $("help").close());
}
