// Starts the page, and keeps the list up to date.

import { get } from "./api.js";
import * as dialogs from "./dialogs.js";
import { $, say } from "./dom.js";
import * as keyboard from "./keyboard.js";
import * as lanes from "./lanes.js";
import * as list from "./list.js";
import * as panel from "./panel.js";
import * as plots from "./plots.js";
import * as pointer from "./pointer.js";
import { takeRow } from "./rows.js";
import * as saving from "./saving.js";
import { open, reread } from "./shots.js";
import { changed, state } from "./state.js";

let seen = 0;

function catchUp({ count, rows, classes, findings, task, problem, notice }) {
  const fillingIn = seen === 0 || state.task !== "";
  const known = [state.classes.length, state.task].join();
  rows.forEach(takeRow);
  Object.assign(state, { classes: [...new Set([...state.classes, ...classes])], findings, task, problem, notice });
  if (rows.some(([key]) => key === state.shot?.key)) reread();
  seen = count;
  if (fillingIn && rows.length > 0) list.arrange();
  else if (rows.length > 0 || known !== [state.classes.length, state.task].join()) changed("list");
}

async function poll() {
  await get("shots", { since: seen }).then(catchUp, (refusal) => {
    state.problem = refusal.message;
    seen = 0; // a workbench that is started again counts afresh
  });
  changed("saving");
  setTimeout(poll, state.task ? 500 : 2000);
}

async function start() {
  history.replaceState(null, "", `/${location.hash}`); // the cookie has the token now
  const [session, news] = await Promise.all([get("session"), get("shots")]);
  state.session = session;
  [dialogs, list, panel, saving, plots, lanes].forEach((part) => part.start());
  catchUp(news);
  const named = () => state.rows.find((row) => encodeURIComponent(row.name) === location.hash.slice(1));
  open((named() ?? state.rows[0]).key);
  addEventListener("hashchange", () => named() && open(named().key));
  keyboard.listen();
  pointer.listen();
  new ResizeObserver(() => changed("layout")).observe($("stage"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => changed("layout"));
  changed("saving");
  setTimeout(poll, 250);
}

start().catch((failure) => say("banner", failure.message));
