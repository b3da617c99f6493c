// Draws each figure from the data beside it.
"use strict";

// Told apart with the common colour-vision deficiencies too.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7b3294", "#8c6d1f"];
const GREYS = ["#9aa3ad", "#39424e"];

function shortNumber(value) {
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-4 && size < 1e5)) return String(Number(value.toPrecision(4)));
  return Number(value.toPrecision(3)).toExponential().replace("+", "");
}

function plotIn(figure) {
  const element = figure.querySelector(".plot");
  const plot = echarts.init(element, null, { renderer: "svg" });
  new ResizeObserver(() => plot.resize()).observe(element);
  return plot;
}

// What every figure has. The mark goes inside it, so that it stays with a saved copy.
function plotBasics() {
  return {
    animation: false,
    backgroundColor: "#fff",
    textStyle: { fontFamily: "sans-serif" },
    graphic: SIMULATED ? [{ type: "text", right: 4, bottom: 2, style: { text: "simulated", fill: "#9a6200" } }] : [],
  };
}

function axisOption(axis, horizontal) {
  const format = axis.scale === "percent" ? (share) => shortNumber(100 * share) + "%" : shortNumber;
  const option = { name: axis.label, nameLocation: "middle", nameGap: horizontal ? 28 : 50, splitLine: { lineStyle: { color: "#edf0f3" } } };
  if (axis.categories.length > 0) return { ...option, type: "category", data: axis.categories, axisLabel: { interval: 0 } };
  const range = axis.scale === "percent" ? { min: 0, max: 1 } : { scale: horizontal || axis.scale === "tight", min: axis.ends[0], max: axis.ends[1] };
  const ends = axis.ends.length > 0 ? { showMinLabel: false, showMaxLabel: false } : {};
  return { ...option, ...range, type: axis.scale === "log" ? "log" : "value", axisLine: { onZero: false }, axisLabel: { formatter: format, ...ends } };
}

// The background of a map, as one image that is stretched over the axes.
function shading(shades) {
  const side = Math.sqrt(shades.length);
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pixels = new ImageData(side, side);
  shades.forEach((shade, i) => pixels.data.set([130, 100, 210, 0.4 * shade], 4 * ((side - 1 - Math.floor(i / side)) * side + (i % side))));
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  const renderItem = ({ coordSys: { x, y, width, height } }) => {
    const stretched = Object.assign(document.createElement("canvas"), { width, height });
    stretched.getContext("2d").drawImage(canvas, 0, 0, width, height);
    return { type: "image", style: { image: stretched.toDataURL(), x, y, width, height } };
  };
  return { type: "custom", silent: true, z: 0, data: [0], encode: { x: -1, y: -1 }, renderItem };
}

function drawChart(figure) {
  const chart = JSON.parse(figure.querySelector("script").textContent);
  if (chart.shades.length > 0 || chart.y.categories.length > 14) figure.querySelector(".plot").style.height = Math.max(440, 17 * chart.y.categories.length + 90) + "px";
  const colours = new Map();
  const used = { plain: 0, dashed: 0 };
  const series = chart.series.filter((each) => each.x.length > 0 || chart.shades.length === 0).map((each) => {
    const dashed = each.mark === "DASHED";
    if (!colours.has(each.name)) {
      colours.set(each.name, dashed ? GREYS[used.dashed++ % GREYS.length] : COLOURS[used.plain++ % COLOURS.length]);
    }
    return {
      name: each.name,
      type: { POINTS: "scatter", DOTS: "scatter", TRAIL: "scatter", BARS: "bar" }[each.mark] ?? "line",
      data: each.x.map((x, i) => [x, each.y[i]]),
      color: each.mark === "TRAIL" ? "#000" : colours.get(each.name),
      showSymbol: each.x.length < 25,
      symbol: "circle",
      symbolSize: each.mark === "POINTS" && each.x.length === 1 ? 10 : ({ DOTS: 2.5, TRAIL: 2.5 }[each.mark] ?? 5),
      lineStyle: dashed ? { type: "dashed", width: 1.5 } : { width: 2 },
      barGap: 0,
    };
  });
  if (chart.x.band.length > 0) {
    const [from, to] = chart.x.band;
    series.push({ type: "line", markArea: { silent: true, itemStyle: { color: "#009e7314" }, data: [[{ xAxis: from }, { xAxis: to }]] } });
  }
  if (chart.shades.length > 0) series.push(shading(chart.shades));
  plotIn(figure).setOption({
    ...plotBasics(),
    legend: { top: 0, itemWidth: 18, itemHeight: 8 },
    tooltip: { trigger: "axis", renderMode: "richText", valueFormatter: (value) => (value == null ? "" : shortNumber(+value)) },
    grid: { left: chart.y.categories.length > 0 ? 132 : 64, right: 24, top: colours.size > 4 ? 54 : 34, bottom: 48 },
    xAxis: { ...axisOption(chart.x, true), minInterval: chart.series.every((each) => each.x.every(Number.isInteger)) ? 1 : undefined },
    yAxis: axisOption(chart.y, false),
    series,
  });
}

document.querySelectorAll("figure.chart").forEach(drawChart);
