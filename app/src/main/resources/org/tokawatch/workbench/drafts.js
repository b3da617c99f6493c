// Edits show at once, and are saved in order. A draft is a shot's labels here, with the revision that they were made from.

import { send } from "./api.js";
import { toast } from "./dom.js";
import { takeRow } from "./rows.js";
import { changed, state } from "./state.js";

const RETRY_MILLISECONDS = 1500;
const drafts = new Map();
const history = { undo: [], redo: [] };

export const unsaved = () => [...drafts.values()].filter((draft) => draft.sheet !== draft.saved);

export const canStep = (direction) => history[direction].length > 0;

export const revisionOf = (key) => drafts.get(key)?.revision;

/** The draft of a shot that has just been fetched. If its revision has moved on since it was asked for, the answer may be the older. */
export function draftOf(key, fetched, askedAt) {
  const draft = drafts.get(key) ?? { key, problem: "", theirs: null };
  drafts.set(key, draft);
  const settled = draft.sheet === draft.saved && !draft.sending && draft.revision === askedAt;
  if (settled && draft.revision !== fetched.revision) adopt(draft, fetched);
  return draft;
}

/** Steps made from other labels would silently overwrite these, so they are forgotten. */
function adopt(draft, { revision, sheet, row }) {
  Object.assign(draft, { revision, sheet, saved: sheet });
  takeRow(row);
  forget((step) => step.draft === draft);
  changed(draft === state.shot?.draft ? "labels saving list adopted" : "labels saving list");
}

function forget(unwanted) {
  history.undo = history.undo.filter((step) => !unwanted(step));
  history.redo = history.redo.filter((step) => !unwanted(step));
}

/** Changes the open shot's labels. Edits in a row with the same run, such as typing, are undone together. */
export function edit(changes, run = null) {
  const { draft } = state.shot;
  const after = { ...draft.sheet, ...changes };
  if (JSON.stringify(after) === JSON.stringify(draft.sheet)) return;
  const last = history.undo.at(-1);
  if (run && last?.run === run && last.draft === draft) last.after = after;
  else history.undo.push({ draft, before: draft.sheet, after, run });
  history.redo = [];
  show(draft, after);
}

/** Undoes or redoes one edit, and returns its shot's key. */
export function step(direction) {
  const last = history[direction].pop();
  history[direction === "undo" ? "redo" : "undo"].push(last);
  show(last.draft, { ...(direction === "undo" ? last.before : last.after) });
  return last.draft.key;
}

function show(draft, sheet) {
  draft.sheet = sheet;
  changed("labels saving");
  save(draft);
}

async function save(draft) {
  if (draft.sending || draft.theirs || draft.sheet === draft.saved) return;
  const sent = draft.sheet;
  draft.sending = true;
  try {
    const { revision, sheet, row } = await send("PUT", `shots/${draft.key}/labels`, { revision: draft.revision, sheet: sent });
    Object.assign(draft, { revision, saved: sheet, sheet: draft.sheet === sent ? sheet : draft.sheet, problem: "" });
    takeRow(row);
  } catch (refusal) {
    await recover(draft, sent, refusal);
  }
  draft.sending = false;
  changed("labels saving list");
  save(draft);
}

async function recover(draft, sent, { status, message }) {
  draft.problem = "";
  if (status === 409) {
    draft.theirs = JSON.parse(message);
  } else if (status === 422) {
    toast(`Not saved, and taken back. ${message}`);
    const from = history.undo.findIndex((step) => step.after === sent);
    if (from >= 0) forget((step) => step.draft === draft && history.undo.indexOf(step) >= from);
    draft.sheet = draft.saved;
  } else {
    draft.problem = message;
    changed("saving");
    await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
  }
}

/** Ends a conflict, one way or the other. */
export function settle(draft, keepMine) {
  const { theirs, sheet: mine } = draft;
  draft.theirs = null;
  adopt(draft, theirs);
  if (keepMine) {
    history.undo.push({ draft, before: theirs.sheet, after: mine });
    show(draft, mine);
  }
}
