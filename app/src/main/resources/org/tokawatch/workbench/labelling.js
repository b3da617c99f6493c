// The edits that keys, buttons and drags make to the open shot.

import { $, toast } from "./dom.js";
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

export const disrupt = () => edit(disruptedAt(state.cursor));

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
  edit({ mitigation_time: sheet().mitigation_time === null ? state.cursor : null });
  const { time, mitigation_time: trigger } = sheet();
  if (time !== null && trigger !== null && trigger >= time) toast("A trigger at or after the disruption does not count as mitigation.");
}

/** Reviewing a shot accepts the intervals that a model gave it. */
export function review(reviewed) {
  edit({ reviewed, intervals: sheet().intervals.map((each) => (byModel(each) ? { ...each, reviewed } : each)) });
}

export function typeIn(id) {
  if ($(id).disabled) toast("Only a disruption has a cause.");
  else $(id).focus();
}

/** Accepts the suggestion, or the selected part of it. Returns whether there was one. */
export async function accept() {
  const { shot } = state;
  await shot.hinted;
  if (state.shot !== shot) return false;
  const { kind, time, source, intervals = [] } = shot.suggestion ?? {};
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
