// Runs commands from keys and buttons, strictly in the order in which they were pressed.

import { commands, drawHelp, keycap } from "./commands.js";
import { $ } from "./dom.js";
import { paint } from "./labelling.js";
import { opened } from "./shots.js";
import { state } from "./state.js";

const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };
const SKIMMING = ["next", "previous"];
let queue = Promise.resolve();

function run({ name, action, always }, key) {
  queue = queue
    .then(() => SKIMMING.includes(name) || opened())
    .then(() => (always || state.shot) && action(key))
    .catch(reportError);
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
