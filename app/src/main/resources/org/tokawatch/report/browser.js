// The shot browser: a panel for the score, and one for each chosen signal, on a shared clock.
"use strict";

const PANEL = 104;
const FIRST_SIGNALS = 4;

function floatsIn(base64) {
  return new Float32Array(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)).buffer);
}

function pointsOf(shot, curve) {
  const times = floatsIn(shot.clocks[curve.clock]);
  return Array.from(floatsIn(curve.values), (value, i) => [times[i], Number.isFinite(value) ? value : null]);
}

// A signal that is slower than the table's rows has a gap after nearly every value.
function isSparse(points) {
  const present = points.filter(([, value]) => value !== null).length;
  const joined = points.filter(([, value], i) => i > 0 && value !== null && points[i - 1][1] !== null).length;
  return joined < present / 2;
}

function shotTitle(shot, run) {
  const warned = run.alarm !== null && shot.disruption !== null;
  const warning = warned ? `, alarm ${shortNumber(1e3 * (shot.disruption - run.alarm))} ms ahead` : "";
  return `Shot ${shot.name}: ${run.outcome}${warning}${shot.cause ? ` (${shot.cause})` : ""}`;
}

function markLines(shot, run, onTop, onScore) {
  const events = [
    ["alarm", run.alarm, "#d55e00", "right"],
    ["quench", shot.disruption, "#1b2430", "left"],
    ["mitigation", shot.mitigation, "#009e73", "left"],
  ];
  const lines = events
    .filter(([, time]) => time !== null)
    .map(([name, time, color, align]) => ({
      xAxis: time,
      lineStyle: { color, type: "solid" },
      label: { show: onTop, formatter: ` ${name} `, color, align },
    }));
  if (onScore) {
    lines.push({
      yAxis: run.threshold,
      lineStyle: { color: "#d55e00" },
      label: { formatter: "threshold", position: "insideStartTop", color: "#d55e00" },
    });
  }
  return { silent: true, symbol: "none", precision: 9, data: lines };
}

// A series for each class, with a box for each stay in it, in the panel under the signals.
function bandSeries(bands, classes, panel) {
  return classes.map((name, state) => ({
    name,
    type: "custom",
    xAxisIndex: panel,
    yAxisIndex: panel,
    color: COLOURS[state % COLOURS.length],
    clip: true,
    progressive: 0,
    tooltip: { show: false },
    encode: { x: [0, 1], y: 2 },
    data: bands.flatMap((band, row) => band.stays.filter((stay) => stay[2] === state).map(([from, to]) => [from, to, row])),
    renderItem: (_, api) => {
      const [left, middle] = api.coord([api.value(0), api.value(2)]);
      const shape = { x: left, y: middle - 16, width: api.coord([api.value(1), 0])[0] - left, height: 32 };
      return { type: "rect", shape, style: { fill: api.visual("color") } };
    },
  }));
}

function drawShot(plot, shot, run, curves, title, classes) {
  const points = curves.map((curve) => pointsOf(shot, curve));
  const times = points.flatMap((each) => (each.length > 0 ? [each[0][0], each.at(-1)[0]] : []));
  const banded = run.bands.length > 0;
  const panels = [...curves.keys(), ...(banded ? [curves.length] : [])];
  const bandAxis = { gridIndex: curves.length, type: "category", inverse: true, data: run.bands.map((band) => band.name) };
  const isScore = (i) => curves[i] === run.score;
  plot.setOption(
    {
      ...plotBasics(),
      title: { text: title, left: 86, textStyle: { fontSize: 12, fontWeight: "normal" } },
      tooltip: { trigger: "axis", renderMode: "richText", valueFormatter: (value) => (value == null ? "" : shortNumber(+value)) },
      legend: { show: banded, data: classes, right: 44, top: 16, itemWidth: 14, itemHeight: 10 },
      axisPointer: { link: [{ xAxisIndex: "all" }] },
      dataZoom: [
        { type: "inside", xAxisIndex: panels, filterMode: "weakFilter", zoomOnMouseWheel: "ctrl" },
        { type: "slider", xAxisIndex: panels, filterMode: "weakFilter", height: 18, bottom: 18, showDataShadow: false, labelFormatter: shortNumber },
      ],
      grid: panels.map((i) => ({ left: 92, right: 48, top: 44 + i * PANEL, height: PANEL - 16, show: true, borderColor: "#dde2e8" })),
      xAxis: panels.map((i) => ({
        gridIndex: i,
        min: Math.min(...times),
        max: Math.max(...times),
        name: i === panels.length - 1 ? "time (s)" : "",
        nameLocation: "middle",
        nameGap: 24,
        axisLine: { show: false },
        axisTick: { show: false },
        axisLabel: { show: i === panels.length - 1, formatter: shortNumber, showMinLabel: false, showMaxLabel: false },
        splitLine: { lineStyle: { color: "#edf0f3" } },
      })),
      yAxis: curves.map((curve, i) => ({
        gridIndex: i,
        scale: true,
        max: isScore(i) ? (range) => (range.max < run.threshold && run.threshold < 1e30 ? run.threshold + 0.25 * Math.abs(run.threshold) : null) : null,
        name: curve.name + (curve.unit ? ` (${curve.unit})` : ""),
        nameLocation: "middle",
        nameGap: 56,
        splitNumber: 2,
        axisLine: { show: false },
        axisLabel: { formatter: shortNumber, hideOverlap: true },
        splitLine: { show: false },
      })).concat(banded ? [bandAxis] : []),
      series: curves.map((curve, i) => ({
        name: curve.name,
        type: "line",
        xAxisIndex: i,
        yAxisIndex: i,
        data: points[i],
        connectNulls: isSparse(points[i]),
        showSymbol: false,
        color: isScore(i) ? COLOURS[0] : GREYS[1],
        lineStyle: { width: isScore(i) ? 2 : 1.2 },
        markLine: markLines(shot, run, i === 0, isScore(i)),
      })).concat(banded ? bandSeries(run.bands, classes, curves.length) : []),
    },
    true,
  );
}

function startBrowser(figure) {
  const { models, classes, outcomes, counts, shots } = JSON.parse(figure.querySelector("script").textContent);
  const [modelList, shotList] = figure.querySelectorAll("select");
  const names = [...new Set(shots.flatMap((shot) => shot.signals.map((signal) => signal.name)))];
  const chosen = new Set(names.slice(0, FIRST_SIGNALS));
  const runOf = (shot) => shot.runs[modelList.selectedIndex];
  const plot = plotIn(figure);

  function show() {
    const shot = shots[shotList.value];
    if (!shot) return;
    const run = runOf(shot);
    const curves = [...(run.score.values ? [run.score] : []), ...shot.signals.filter((signal) => chosen.has(signal.name))];
    figure.querySelector("h3").textContent = `Shot ${shot.name}`;
    const command = figure.querySelector("[data-explain]");
    if (command) command.textContent = `${command.dataset.explain} --shot ${shot.name.split(" ").at(-1)} --out explanation`;
    figure.querySelector(".plot").style.height = `${(curves.length + Math.sign(run.bands.length)) * PANEL + 112}px`;
    plot.resize();
    drawShot(plot, shot, run, curves, `${modelList.value}. ${shotTitle(shot, run)}`, classes);
  }

  function list() {
    const groups = outcomes.map((outcome) => {
      const members = shots.filter((shot) => runOf(shot).outcome === outcome).sort((a, b) => runOf(b).severity - runOf(a).severity);
      const group = document.createElement("optgroup");
      group.label = `${outcome} (${members.length} of ${counts[modelList.selectedIndex][outcomes.indexOf(outcome)]})`;
      group.append(...members.map((shot) => new Option(shot.name, shots.indexOf(shot))));
      return group;
    });
    shotList.replaceChildren(...groups.filter((group) => group.children.length > 0));
    shotList.selectedIndex = 0;
    show();
  }

  for (const name of names) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: chosen.has(name) });
    box.onchange = () => {
      chosen[box.checked ? "add" : "delete"](name);
      show();
    };
    const label = document.createElement("label");
    label.append(box, name);
    figure.querySelector(".signals").append(label);
  }
  modelList.append(...models.map((model) => new Option(model)));
  modelList.hidden = models.length < 2;
  modelList.onchange = list;
  shotList.onchange = show;
  list();
}

document.querySelectorAll("figure.browser").forEach(startBrowser);
