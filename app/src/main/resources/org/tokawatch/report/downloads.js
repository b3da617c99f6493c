// The buttons that save a figure as SVG or PNG, and a table as CSV.
"use strict";

const SIMULATED = document.body.classList.contains("simulated");

function saveBlob(blob, figure, extension) {
  const title = figure.querySelector("h3").textContent + (SIMULATED ? " simulated" : "");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = title.toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/-$/, "") + "." + extension;
  link.click();
}

function svgOf(figure) {
  const text = new XMLSerializer().serializeToString(figure.querySelector(".plot svg"));
  return new Blob([text], { type: "image/svg+xml" });
}

function savePng(figure) {
  const image = new Image();
  image.onload = () => {
    const canvas = document.createElement("canvas");
    canvas.width = 3 * image.width;
    canvas.height = 3 * image.height;
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((blob) => saveBlob(blob, figure, "png"));
  };
  image.src = URL.createObjectURL(svgOf(figure));
}

// Text that a spreadsheet would run as a formula gets an apostrophe first.
function csvCell(text) {
  const formula = /^[=+\-@\t\r]/.test(text) && Number.isNaN(Number(text));
  return '"' + (formula ? "'" : "") + text.replaceAll('"', '""') + '"';
}

// A cell that has numbers behind it, such as a rate with its counts, gives a column for each.
function csvOf(figure) {
  const [head, ...body] = [...figure.querySelectorAll("tr")].map((row) => [...row.cells]);
  const figuresOf = (cell) => JSON.parse(cell.dataset.figures ?? "[]");
  const columns = head.flatMap((header, i) => {
    const figures = body.map((row) => figuresOf(row[i])).find((each) => each.length > 0);
    if (!figures) return [[header.textContent, ...body.map((row) => row[i].firstChild.textContent)]];
    return figures.map(({ suffix }, k) => [header.textContent + suffix, ...body.map((row) => String(figuresOf(row[i])[k]?.value ?? ""))]);
  });
  const lines = columns[0].map((_, row) => columns.map((column) => column[row]));
  if (SIMULATED) lines.forEach((cells, i) => cells.push(i === 0 ? "data" : "simulated"));
  return new Blob(lines.map((cells) => cells.map(csvCell).join(",") + "\n"), { type: "text/csv" });
}

for (const button of document.querySelectorAll("[data-save]")) {
  const figure = button.closest("figure");
  button.onclick = {
    svg: () => saveBlob(svgOf(figure), figure, "svg"),
    png: () => savePng(figure),
    csv: () => saveBlob(csvOf(figure), figure, "csv"),
  }[button.dataset.save];
}
