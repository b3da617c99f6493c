// The mouse and fingers on the stage.

import { $ } from "./dom.js";
import { edit } from "./drafts.js";
import { at } from "./intervals.js";
import { disruptedAt, edgeMoved } from "./labelling.js";
import { changed, sheet, state } from "./state.js";
import { fit, pan, point, select, tidy, width, zoom } from "./view.js";

const REACH_PIXELS = 5;
const stage = $("stage");
let drag = null;

function timeAt(event) {
  const box = $("marks").getBoundingClientRect();
  return state.view.from + ((event.clientX - box.left) / box.width) * width();
}

const reach = () => (REACH_PIXELS * width()) / $("marks").clientWidth;

/** What can be dragged from under the pointer: a function from its new time to the changes. */
function handleAt(event) {
  const distance = (time) => Math.abs(time - timeAt(event));
  const { intervals, time, mitigation_time: trigger } = sheet();
  if (event.target === $("states")) {
    const edge = intervals.flatMap((each) => [each.from, each.to]).reduce((a, b) => (distance(a) <= distance(b) ? a : b), Infinity);
    return distance(edge) <= reach() ? (to) => edgeMoved(intervals, edge, to) : null;
  }
  if (time !== null && distance(time) <= reach()) return disruptedAt;
  return trigger !== null && distance(trigger) <= reach() ? (to) => ({ mitigation_time: to }) : null;
}

function press(event) {
  if (!state.shot || event.button !== 0 || event.clientX > $("marks").getBoundingClientRect().right) return;
  drag = { lane: event.target, handle: handleAt(event), anchor: event.shiftKey ? state.cursor : tidy(timeAt(event)), x: event.clientX, moved: event.shiftKey };
  stage.setPointerCapture(event.pointerId);
}

const inView = (event) => tidy(Math.min(state.view.to, Math.max(state.view.from, timeAt(event))));

function move(event) {
  if (!state.shot) return;
  state.hover = timeAt(event);
  changed("cursor");
  if (!drag) return stage.classList.toggle("grabbing", Boolean(handleAt(event)));
  drag.moved ||= Math.abs(event.clientX - drag.x) > 2;
  if (!drag.moved) return;
  if (drag.handle) {
    state.preview = { ...state.shot.draft.sheet, ...drag.handle(inView(event)) };
    changed("labels");
  }
  point(inView(event), drag.handle ? inView(event) : drag.anchor);
}

function release(event) {
  if (!drag) return;
  const { lane, handle, anchor, moved } = drag;
  abandon();
  if (moved) return handle ? edit(handle(inView(event))) : point(inView(event), anchor);
  const intervals = { states: sheet().intervals, suggested: state.shot.suggestion?.intervals }[lane.id];
  const clicked = at(intervals ?? [], anchor);
  if (clicked) select(clicked);
  else point(anchor);
}

function abandon() {
  drag = state.preview = null;
  changed("labels");
}

/** Over the gutter the wheel is left to scroll the signals. */
function wheel(event) {
  if (!state.shot || timeAt(event) < state.view.from) return;
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(((event.deltaX || event.deltaY) * pixels) / 1000);
  else zoom(Math.exp((event.deltaY * pixels) / 400), timeAt(event));
}

export function listen() {
  stage.addEventListener("pointerdown", press);
  stage.addEventListener("pointermove", move);
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", abandon);
  stage.addEventListener("pointerleave", () => {
    state.hover = null;
    changed("cursor");
  });
  stage.addEventListener("dblclick", () => state.shot && fit());
  stage.addEventListener("wheel", wheel, { passive: false });
}
