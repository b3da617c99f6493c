// Small helpers for the page. Text only ever becomes text nodes, so markup in it shows as text.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const span = (className, ...children) => element("span", { className }, ...children);

/** Shows the text, or hides the element if there is none. */
export function say(id, text) {
  $(id).textContent = text ?? "";
  $(id).hidden = !text;
}

let toastTimer;

export function toast(text) {
  say("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say("toast", ""), 2000 + 45 * text.length);
}

const theme = getComputedStyle(document.documentElement);

export const colour = (name) => theme.getPropertyValue(`--${name}`);

export const clamp = (value, lowest, highest) => Math.min(highest, Math.max(lowest, value));

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** A time in seconds, with enough decimals to tell times that are a step apart. */
export function seconds(time, step = 1e-3) {
  return `${time.toFixed(clamp(Math.ceil(-Math.log10(step) - 1e-6), 0, 9))} s`;
}

export function short(value, digits = 4) {
  const size = Math.abs(value);
  return size !== 0 && (size >= 1e5 || size < 1e-3)
    ? Number(value.toPrecision(digits)).toExponential().replace("e+", "e")
    : String(Number(value.toPrecision(digits)));
}
