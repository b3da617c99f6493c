// Opens shots, goes through them and compares them.

import { get } from "./api.js";
import { toast } from "./dom.js";
import { canStep, draftOf, revisionOf, step } from "./drafts.js";
import { changed, state } from "./state.js";
import { fit } from "./view.js";

let opening = Promise.resolve();

/** Keys that are typed ahead wait for this, so that they never land on the shot that is being left. */
export const opened = () => opening;

export function open(key) {
  state.key = key;
  history.replaceState(null, "", `/#${encodeURIComponent(state.rows[key].name)}`);
  changed("list");
  opening = load(key);
  return opening;
}

async function load(key) {
  const earlier = revisionOf(key);
  document.body.classList.add("opening");
  const answer = await get(`shots/${key}`).catch((refusal) => refusal);
  if (state.key !== key) return;
  document.body.classList.remove("opening");
  const failed = answer instanceof Error;
  const shot = failed ? null : { ...answer, key, quench: null, draft: draftOf(key, answer.saved, earlier) };
  Object.assign(state, { shot, error: failed ? answer.message : "", selection: null, preview: null });
  changed("shot labels cursor");
  if (failed) return;
  const names = shot.draft.sheet.intervals.map((each) => each.state).sort();
  state.classes = [...new Set([...state.classes, ...names])];
  state.cursor = shot.draft.sheet.time ?? shot.first;
  fit();
  shot.hinted = fetchHints(shot);
}

/** Shows what another tab or program has made of the open shot, unless it is being edited here. */
export async function reread() {
  const { key } = state.shot;
  const earlier = revisionOf(key);
  const answer = await get(`shots/${key}`).catch(() => null); // the next poll reports a failure
  if (answer && !state.preview) draftOf(key, answer.saved, earlier);
}

/** The detected quench and the suggestion follow the shot, which does not wait for them. */
async function fetchHints(shot) {
  try {
    Object.assign(shot, await get(`shots/${shot.key}/hints`));
  } catch (refusal) {
    shot.unjudged = refusal.message;
  }
  changed(shot.suggestion ? "labels scores" : "labels");
}

/** Opens the next shot in the list, or the one before, that passes the test. */
export function advance(direction, wanted = () => true) {
  const place = state.shown.indexOf(state.key);
  const ahead = direction > 0 ? state.shown.slice(place + 1) : state.shown.slice(0, Math.max(0, place)).reverse();
  const key = ahead.find((each) => wanted(state.rows[each]));
  if (key === undefined) toast(direction > 0 ? "There is no such shot further down the list." : "This is the top of the list.");
  else open(key);
}

export const nextUnreviewed = () => advance(1, (row) => !row.reviewed && !row.error);

/** Undoes or redoes, and shows the shot that it happens to. */
export function retrace(direction) {
  if (!canStep(direction)) return toast(`There is nothing to ${direction}.`);
  const key = step(direction);
  if (key !== state.key) open(key);
}

export function compare() {
  state.pinned = state.pinned ? null : state.shot;
  state.aligned &&= Boolean(state.pinned);
  if (state.pinned) toast("Pinned. Open another shot to see the two overlaid.");
  changed("shot");
  fit();
}

export function align() {
  state.aligned = !state.aligned;
  changed("shot");
  fit();
}
