// The stretch of time on the stage, the cursor and the selection.

import { clamp } from "./dom.js";
import { changed, state } from "./state.js";

/** The open shot's record. Its last sample lasts a step, like the others. */
export const record = () => ({ from: state.shot.first, to: state.shot.last + state.shot.step });

/** How much later the pinned shot is drawn than it happened. */
export function shift() {
  const end = (shot) => shot.draft.sheet.time ?? shot.last;
  return state.aligned && state.pinned ? end(state.shot) - end(state.pinned) : 0;
}

function whole() {
  const { from, to } = record();
  const other = state.pinned ? [state.pinned.first + shift(), state.pinned.last + shift()] : [];
  const times = [from, to, state.shot.draft.sheet.time ?? to, ...other];
  return { from: Math.min(...times), to: Math.max(...times) };
}

export const width = () => state.view.to - state.view.from;

export function show(from, to) {
  const limits = whole();
  const length = Math.min(Math.max(to - from, state.shot.step / 16), limits.to - limits.from);
  const start = clamp(from, limits.from, limits.to - length);
  state.view = { from: start, to: start + length };
  changed("view");
}

export const fit = () => show(whole().from, whole().to);

export function zoom(factor, about = clamp(state.cursor, state.view.from, state.view.to)) {
  if (factor < 1 && width() * factor < state.shot.step / 16) return;
  show(about - (about - state.view.from) * factor, about + (state.view.to - about) * factor);
}

export const pan = (share) => show(state.view.from + share * width(), state.view.to + share * width());

export function zoomToSelection() {
  const { from, to } = state.selection ?? { from: state.cursor - width() / 20, to: state.cursor + width() / 20 };
  show(from - (to - from) / 10, to + (to - from) / 10);
}

/** A time within the record, with no more decimals than the view can tell apart. */
export function tidy(time) {
  const decimals = clamp(Math.ceil(-Math.log10(Math.min(state.shot.step, width() / 1000)) - 1e-6), 0, 12);
  return clamp(Number(time.toFixed(decimals)), record().from, record().to);
}

/** Puts the cursor at a time and keeps it in sight. With an anchor, what lies between them is selected. */
export function point(time, anchor = time) {
  state.cursor = time;
  state.selection = anchor === time ? null : { from: Math.min(anchor, time), to: Math.max(anchor, time) };
  if (time < state.view.from || time > state.view.to) show(time - width() / 2, time + width() / 2);
  changed("cursor");
}

export function move(distance, selecting) {
  const { selection, view } = state;
  const cursor = selection ? state.cursor : clamp(state.cursor, view.from, view.to); // the wheel may have left it behind
  const time = tidy(cursor + distance);
  const anchor = !selection ? cursor : cursor === selection.from ? selection.to : selection.from;
  point(time, selecting ? anchor : time);
}

export const select = (range) => point(range.from, range.to);

/** Selects the interval after the selection or the cursor, or the one before. */
export function selectNeighbour(intervals, forwards) {
  const { cursor, selection } = state;
  const found = forwards
    ? intervals.find((each) => (selection ? each.from > selection.from : each.to > cursor))
    : intervals.findLast((each) => each.from < (selection?.from ?? cursor));
  if (found) select(found);
  return found;
}
