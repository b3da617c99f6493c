// The edits that keys, buttons and drags make to the open shot.

import { $, count, seconds, toast } from "./dom.js";
import { edit } from "./drafts.js";
import { at, made, replaced, withEdgeMoved, within } from "./intervals.js";
import { byModel, sheet, state } from "./state.js";
import { point, record, selectNeighbour } from "./view.js";

const me = () => state.session.source;

/** The selection; or the interval under the cursor; or, in a gap, what lies between the last interval and the cursor. */
function target() {
  const { intervals } = sheet();
  const from = intervals.findLast((each) => each.to <= state.cursor)?.to ?? record().from;
  return state.selection ?? at(intervals, state.cursor) ?? { from, to: state.cursor };
}

export function paint(name) {
  const range = target();
  if (range.to - range.from < state.shot.step / 2) return toast("Select at least one sample first: drag, or hold Shift and press an arrow.");
  edit({ intervals: replaced(sheet().intervals, range, [made(range, name, me())]) });
  if (state.selection) point(range.to);
}

export function erase() {
  edit({ intervals: replaced(sheet().intervals, target(), []) });
  point(state.cursor);
}

export const edgeMoved = (intervals, edge, time) => ({ intervals: withEdgeMoved(intervals, edge, time, state.shot.step, me()) });

/** Brings the nearest start at or before the cursor, or the nearest end after it, to the cursor. From a gap, it pulls a neighbour in. */
export function pullEdge(side) {
  const { intervals } = sheet();
  const neighbour = side === "from" ? intervals.find((each) => each.from > state.cursor) : intervals.findLast((each) => each.to <= state.cursor);
  const interval = at(intervals, state.cursor) ?? neighbour;
  if (!interval) return toast("There is no interval here to move.");
  if (interval[side] !== state.cursor) edit(edgeMoved(intervals, interval[side], state.cursor));
  point(state.cursor);
}

export const disruptedAt = (time, source = me()) => ({ kind: "disruptive", time, source });

/** A shot opens with the cursor at its start, where nothing can have ended. */
function atCursor(changes) {
  if (state.cursor > state.shot.first) edit(changes);
  else toast("The cursor is at the start of the shot. Click where it happened first.");
}

export const disrupt = () => atCursor(disruptedAt(state.cursor));

export async function disruptAtQuench() {
  const { shot } = state;
  await shot.hinted;
  if (state.shot !== shot) return;
  const { quench, quench_source: source } = shot;
  if (quench === null) return toast("The quench detector finds no disruption in this shot.");
  edit(disruptedAt(quench, source));
  point(quench);
}

const undisrupted = (kind, source = me()) => ({ kind, time: null, cause: "", source });

export const end = (kind) => edit(undisrupted(kind));

export const toggleIntentional = () => edit({ intentional: !sheet().intentional });

export function toggleMitigated() {
  if (sheet().mitigation_time === null) atCursor({ mitigation_time: state.cursor });
  else edit({ mitigation_time: null });
  const { time, mitigation_time: trigger } = sheet();
  if (time !== null && trigger !== null && trigger >= time) toast("A trigger at or after the disruption does not count as mitigation.");
}

/** Reviewing a shot accepts the intervals that a model gave it. */
export function review(reviewed) {
  edit({ reviewed, intervals: sheet().intervals.map((each) => (byModel(each) ? { ...each, reviewed } : each)) });
}

export function typeIn(id) {
  if ($(id).readOnly) toast("Only a disruption has a cause. Press Escape, and then D or Q.");
  $(id).focus(); // even so, or the letters that follow would be taken for commands
}

export async function selectSuggested(forwards) {
  await state.shot.hinted;
  selectNeighbour(state.shot?.suggestion?.intervals ?? [], forwards);
}

/** In words, the labels of a person or the data that accepting the suggestion would change; empty for none. */
export function overruled() {
  const { suggestion, step } = state.shot;
  const labels = sheet();
  if (suggestion?.intervals.length > 0) {
    const theirs = within(labels.intervals, state.selection ?? record()).filter((each) => !byModel(each));
    return theirs.length > 0 ? `${count(theirs.length, "interval")} that no model made` : "";
  }
  const agrees = suggestion?.kind === labels.kind && Math.abs(suggestion.time - labels.time) < step / 2;
  if (!suggestion?.kind || labels.kind === "unknown" || agrees) return "";
  return labels.kind === "safe" ? "the label “safe”" : `the disruption at ${seconds(labels.time, step)}`;
}

/** Accepts the suggestion, or the selected part of it. Returns whether there was one. */
export async function accept() {
  const { shot } = state;
  await shot.hinted;
  if (state.shot !== shot) return false;
  const { kind, time, source, intervals = [] } = shot.suggestion ?? {};
  if (overruled() && !state.selection) toast(`In shot ${state.rows[shot.key].name}, the suggestion replaced ${overruled()}. U undoes that.`);
  if (intervals.length > 0) {
    acceptStates(intervals);
  } else if (kind) {
    edit({ ...(kind === "safe" ? undisrupted(kind, source) : disruptedAt(time, source)), reviewed: true });
  } else {
    toast(state.session.predictor ? "The predictor could not judge this shot." : "Start the workbench with --predictor for suggestions.");
  }
  return intervals.length > 0 || Boolean(kind);
}

function acceptStates(suggested) {
  const range = state.selection ?? { from: -Infinity, to: Infinity };
  const accepted = within(suggested, range).map((each) => ({ ...each, reviewed: true }));
  edit({ intervals: replaced(sheet().intervals, range, accepted), reviewed: sheet().reviewed || !state.selection });
  if (state.selection && !selectNeighbour(suggested, true)) point(range.to);
}
