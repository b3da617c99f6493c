// What is drawn along the time axis beside the signals: intervals, events, the cursor and the axis itself.

import { $, colour, seconds, short } from "./dom.js";
import { at } from "./intervals.js";
import { byModel, classColour, sheet, state, watch } from "./state.js";
import { width } from "./view.js";

const share = (time) => (time - state.view.from) / width();

/** A cleared canvas, in CSS pixels. */
function pen(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.textBaseline = "middle";
  return context;
}

/** The intervals in view, with their left edges and widths. None is thinner than a pixel. */
function boxes(intervals, pixels) {
  return intervals
    .filter((each) => each.to > state.view.from && each.from < state.view.to)
    .map((each) => {
      const left = Math.max(0, share(each.from)) * pixels;
      return [each, left, Math.max(1, Math.min(1, share(each.to)) * pixels - left)];
    });
}

function hatch(context, left, length, height) {
  context.strokeStyle = "#ffffff70";
  context.lineWidth = 2;
  context.beginPath();
  for (let x = left - height; x < left + length; x += 8) {
    context.moveTo(x, height);
    context.lineTo(x + height, 0);
  }
  context.stroke();
}

function drawLane(canvas, intervals, hint) {
  const context = pen(canvas);
  const height = canvas.clientHeight;
  context.font = "12px system-ui";
  context.fillStyle = colour("faint");
  if (intervals.length === 0) context.fillText(hint, 8, height / 2);
  context.font = "600 12px system-ui";
  for (const [interval, left, length] of boxes(intervals, canvas.clientWidth)) {
    context.save();
    context.beginPath();
    context.roundRect(left, 2, length > 4 ? length - 1 : length, height - 4, 3);
    context.fillStyle = classColour(interval.state);
    context.fill();
    if (length > 6) {
      context.clip();
      if (byModel(interval) && !interval.reviewed) hatch(context, left, length, height);
      context.fillStyle = "#0b121a";
      const fits = context.measureText(interval.state).width + 8 < length;
      if (fits || length > 44) context.fillText(fits ? interval.state : `${interval.state.slice(0, Math.floor(length / 9) - 2)}…`, left + 5, height / 2 + 1);
    }
    context.restore();
  }
}

function drawBands() {
  const canvas = $("bands");
  canvas.width = $("marks").clientWidth;
  const context = canvas.getContext("2d");
  for (const [interval, left, length] of boxes(sheet().intervals, canvas.width)) {
    context.fillStyle = classColour(interval.state);
    context.fillRect(left, 0, length, 1);
  }
}

function drawAxis() {
  const context = pen($("axis"));
  const { offsetLeft: gutter, clientWidth: pixels } = $("marks");
  const least = (width() * 80) / pixels;
  const step = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(least))).find((each) => each >= least);
  context.font = "11px system-ui";
  context.fillStyle = colour("faint");
  context.fillText("Time, s", 0, 14);
  context.textAlign = "center";
  for (let tick = Math.ceil(state.view.from / step); tick * step <= state.view.to; tick++) {
    const x = Math.round(gutter + share(tick * step) * pixels);
    context.fillRect(x, 0, 1, 5);
    context.fillText(seconds(tick * step, step).replace(" s", ""), x, 14);
  }
}

function place(id, time) {
  $(id).hidden = typeof time !== "number";
  $(id).style.left = `${100 * share(time)}%`;
}

function drawLabels() {
  drawLane($("states"), sheet().intervals, state.classes.length ? "Drag, then press a class's number." : "To label states, drag and press E.");
  if (!$("suggested-lane").hidden) drawLane($("suggested"), state.shot.suggestion?.intervals ?? [], "");
  drawBands();
  drawAxis();
  place("disruption", sheet().time);
  place("mitigation", sheet().mitigation_time);
  place("alarm", state.shot.suggestion?.alarm_time);
}

function drawCursor() {
  const { cursor, hover, selection, shot } = state;
  place("cursor", cursor);
  place("hover", hover);
  place("selection", selection?.from);
  if (selection) $("selection").style.width = `${(100 * (selection.to - selection.from)) / width()}%`;
  const time = (value) => seconds(value, shot.step);
  const under = at(sheet().intervals, hover ?? cursor);
  $("readout").textContent = [
    selection ? `Selected ${time(selection.from)} to ${time(selection.to)} (${short(1000 * (selection.to - selection.from))} ms)` : `Cursor ${time(cursor)}`,
    hover !== null && `pointer ${time(hover)}`,
    under && `${under.state}: ${under.source}${under.reviewed ? ", reviewed" : ""}`,
  ].filter(Boolean).join("  ·  ");
}

export function start() {
  $("suggested-lane").hidden = !state.session.predicted;
  watch("labels view layout", () => state.shot && drawLabels());
  watch("cursor labels view", () => state.shot && drawCursor());
}
