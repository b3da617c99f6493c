// The stacked signals and the predictor's scores. The server thins each to the pixels in view.

import { get } from "./api.js";
import { $, colour, element, short, span, toast } from "./dom.js";
import { changed, classColour, state, watch } from "./state.js";
import uPlot from "./uPlot.esm.js";
import { shift } from "./view.js";

const LOWEST_PLOT = 64;
const SCORE_PLOT = 96;
let plots = [];
let built = "";
let fetching = false;
let stale = false;

const other = () => (state.pinned && state.pinned.key !== state.shot.key ? state.pinned : null);

/** Enough digits to tell neighbouring ticks apart. */
function tickLabels(ticks) {
  const labels = (digits) => ticks.map((tick) => short(tick, digits));
  return labels([3, 4, 5].find((digits) => new Set(labels(digits)).size === ticks.length) ?? 6);
}

function makePlot(parent, name, unit, height, lines, range) {
  const values = lines.map((line) => Object.assign(span("value"), { line }));
  values.forEach((value) => (value.style.color = value.line.stroke));
  const caption = span("caption", element("b", {}, name), unit && span("unit", ` ${unit}`), ...values);
  const box = parent.appendChild(element("div", { className: "plot" }, caption));
  box.style.height = `${height}px`;
  const gutter = $("marks").offsetLeft;
  const plot = { name, values, curves: [], factor: 1, isScores: parent === $("scores") };
  plot.chart = new uPlot({
    width: gutter + $("marks").clientWidth,
    height,
    padding: [18, 0, 6, 0],
    cursor: { show: false },
    legend: { show: false },
    scales: { x: { time: false, range: () => [state.view.from, state.view.to] }, y: range ? { range } : {} },
    axes: [
      { show: false },
      { size: gutter, gap: 4, space: Math.max(16, height / 8), font: "10px system-ui", stroke: colour("faint"), ticks: { show: false }, grid: { stroke: colour("rule"), width: 0.5 }, values: (_, ticks) => tickLabels(ticks.map((tick) => tick * plot.factor)) },
    ],
    series: [{}, ...lines.map((line) => ({ width: 1.25, points: { size: 4, space: 10, fill: line.stroke }, ...line }))],
  }, [[], ...lines.map(() => [])], box);
  return plot;
}

function build() {
  const { predictor, threshold, signals } = state.session;
  const layout = JSON.stringify([state.signals, Boolean(other()), $("stage").clientWidth, $("stage").clientHeight, colour("ink")]);
  if (layout === built) return;
  built = layout;
  plots.forEach((plot) => plot.chart.destroy());
  $("signals").replaceChildren();
  $("scores").replaceChildren();
  plots = [];
  if (predictor) {
    const lines = threshold === null
      ? state.classes.slice(0, state.session.predicted).map((name) => ({ label: name, stroke: classColour(name) }))
      : [{ stroke: colour("model") }, { stroke: colour("faint"), dash: [4, 4], width: 1, points: { show: false }, label: "threshold" }];
    plots.push(makePlot($("scores"), threshold === null ? "probability" : "score", "", SCORE_PLOT, lines, [0, Math.max(1, threshold)]));
  }
  const height = Math.max(LOWEST_PLOT, Math.floor(($("signals").clientHeight - 1) / state.signals.length));
  const lines = [{ stroke: colour("accent") }, ...(other() ? [{ stroke: colour("other") }] : [])];
  for (const name of state.signals) {
    plots.push(makePlot($("signals"), name, signals.find((signal) => signal.name === name).unit, height, lines));
  }
}

/** Puts what has been fetched on the present view, which is instant; finer detail follows. */
function draw() {
  const nothing = [[state.view.from, state.view.to], [undefined, undefined]];
  for (const plot of plots) {
    const { chart, values, curves } = plot;
    // uPlot has no ticks for numbers as large as a density, so each plot is in a power of ten of its own.
    const largest = curves.flatMap((curve) => curve?.values ?? []).reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    plot.factor = plot.isScores || largest === 0 ? 1 : 10 ** Math.floor(Math.log10(largest));
    const table = (curve) => (curve?.times.length ? [curve.times, curve.values.map((value) => value && value / plot.factor)] : nothing);
    const tables = values.map((_, i) => table(curves[i]));
    chart.setData(tables.length > 1 ? uPlot.join(tables) : tables[0]);
  }
}

function curvesOf(shot, what, later, names = []) {
  const { from, to } = state.view;
  const pixels = Math.round($("marks").clientWidth * Math.min(2, devicePixelRatio));
  return get(`shots/${shot.key}/${what}`, [["from", from - later], ["to", to - later], ["pixels", pixels], ...names.map((name) => ["name", name])])
    .then((curves) => curves.map((curve) => ({ ...curve, times: curve.times.map((time) => time + later) })));
}

async function fetchSignals(shot) {
  const wanted = plots.filter((plot) => !plot.isScores);
  const both = await Promise.all([curvesOf(shot, "signals", 0, state.signals), other() ? curvesOf(other(), "signals", shift(), state.signals) : []]);
  if (state.shot !== shot) return;
  wanted.forEach((plot) => (plot.curves = both.map((curves) => curves.find((curve) => curve.name === plot.name))));
  draw();
}

async function fetchScores(shot) {
  const plot = plots.find((each) => each.isScores);
  if (!plot || !shot.suggestion) return;
  const curves = await curvesOf(shot, "scores", 0);
  if (state.shot !== shot) return;
  const { threshold } = state.session;
  plot.curves = threshold === null ? curves : [...curves, { times: [state.view.from, state.view.to], values: [threshold, threshold] }];
  draw();
}

/** One request is under way at a time, and the next is for the newest view. */
async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  $("stage").ariaBusy = true;
  while (stale && state.shot) {
    stale = false;
    await Promise.all([fetchSignals(state.shot), fetchScores(state.shot)]).catch((refusal) => toast(refusal.message));
  }
  fetching = false;
  $("stage").ariaBusy = false;
  changed("cursor");
}

/** Each caption gives the nearest point to the pointer, or else to the cursor. */
function drawValues() {
  const time = state.hover ?? state.cursor;
  for (const { values, curves } of plots) {
    values.forEach((text, i) => {
      const { times = [], values: points = [] } = curves[i] ?? {};
      const next = times.findIndex((each) => each >= time);
      const value = next > 0 && time - times[next - 1] < times[next] - time ? points[next - 1] : next > 0 || times[0] === time ? points[next] : null;
      const figure = typeof value === "number" ? short(text.line.label ? Number(value.toFixed(3)) : value) : "";
      const absent = curves.length > 0 && !text.line.label && !points.some((each) => each !== null);
      text.textContent = [text.line.label, absent ? "no values" : figure].filter(Boolean).join(" ");
    });
  }
}

export function start() {
  let drawn = null;
  watch("shot view layout scores", () => {
    if (!state.shot) return;
    build();
    if (drawn !== state.shot) plots.forEach((plot) => (plot.curves = []));
    drawn = state.shot;
    draw();
    refresh();
  });
  watch("cursor", drawValues);
}
